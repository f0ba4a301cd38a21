// The scripts that can be opened: the user's own, the examples, the tutorial's steps, and one from a link.
//
// Each has a *draft* of its own, so opening one never destroys the work on another.

import { say } from "./dom.js";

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
    return { key: fragment, title: "Shared script", path, original };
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
