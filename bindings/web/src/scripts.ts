// The scripts that can be opened: the user's own, the examples, the tutorial's steps, and one from a link.
//
// Each has a *draft* of its own, so opening one never destroys the work on another.

import { say } from "./dom.js";
import type { Files } from "./messages.js";

export interface Script {
  /** What its draft is stored under. */
  key: string;
  title: string;
  /** Its paths are relative to this one. */
  path: string;
  original: string;
}

const DRAFT = "cnpl draft ";
const LAST_OPENED = "cnpl last opened";
const LINK = "#code=";

export const OWN: Script = {
  key: "own",
  title: "My script",
  path: "script.cnpl",
  original: `// Stress the leftmost heavy syllable, otherwise the rightmost syllable.
use stress
formula lhor = <[stress]> and not <[heavy] .. [stress]> and not <[light stress] .. []>

"LHH́" |= lhor
lhor
`,
};

function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function store(key: string, text: string | null): void {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    say("This browser keeps nothing more for this page, so copy your script before you leave.");
  }
}

export function draftOf(script: Script): string {
  return stored(DRAFT + script.key) ?? script.original;
}

export function saveDraft(script: Script, text: string): void {
  store(DRAFT + script.key, text === script.original ? null : text);
}

/** Calls back when another tab changes a draft. */
export function watchDrafts(onChange: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(DRAFT)) onChange(key.slice(DRAFT.length));
  });
}

/** The scripts from links that the user has changed. */
export function changedLinks(): Script[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT + LINK));
    return keys.flatMap((key) => linked(key.slice(DRAFT.length)) ?? []);
  } catch {
    return [];
  }
}

/** The scripts among the user's files. */
export function scriptsAmong(files: Files): Script[] {
  const scripts = [...files].filter(([name]) => name.endsWith(".cnpl"));
  return scripts.map(([name, contents]) => {
    const original = new TextDecoder().decode(contents);
    // A file that is added anew starts without the draft of its earlier text.
    return { key: `file ${name} ${original}`, title: name, path: name, original };
  });
}

export function lastOpened(): string | null {
  return stored(LAST_OPENED);
}

export function rememberOpened(script: Script): void {
  store(LAST_OPENED, script.key);
}

/** The script in an address's fragment, if it holds one. */
export function linked(fragment: string): Script | undefined {
  if (!fragment.startsWith(LINK)) return undefined;
  const fields = fragment.slice(LINK.length).split("&path=");
  try {
    const [original = "", path = OWN.path] = fields.map(decodeURIComponent);
    return { key: fragment, title: `Shared: ${original.slice(0, 30)}`, path, original };
  } catch {
    say("This link is damaged, perhaps cut short. Ask for it again.");
    return undefined;
  }
}

/** A link holds the script's path too, unless that is the usual one, so that an example still finds its data. */
export function linkTo(script: Script, text: string): string {
  const path = script.path === OWN.path ? "" : `&path=${encodeURIComponent(script.path)}`;
  return new URL(LINK + encodeURIComponent(text) + path, location.href).href;
}
