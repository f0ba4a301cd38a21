// The examples and the tutorial, which `build` gathers from the repository into one file.

import { button } from "./dom.js";
import type { Files } from "./messages.js";
import type { Script } from "./scripts.js";

export interface Library {
  /** Everything in examples/, by path. */
  examples: Record<string, string>;
  /** As HTML, with an empty element of the class `step` after each block of code. */
  tutorial: string;
  /** For each such block, the script that ends with it. */
  steps: string[];
}

export function exampleFiles({ examples }: Library): Files {
  return new Map(Object.entries(examples).map(([path, text]) => [path, new TextEncoder().encode(text)]));
}

export function exampleScripts({ examples }: Library): Script[] {
  const scripts = Object.entries(examples).filter(([path]) => path.endsWith(".cnpl"));
  const title = (path: string) => path.replace(/^examples\/|\.cnpl$/g, "");
  return scripts.map(([path, original]) => ({ key: path, title: title(path), path, original }));
}

export function tutorialScripts({ steps }: Library): Script[] {
  return steps.map((original, index) => {
    const title = `Tutorial, block ${index + 1}`;
    return { key: title, title, path: "docs/tutorial.cnpl", original };
  });
}

export function showTutorial(library: Library, pane: HTMLElement, run: (script: Script) => void): void {
  pane.innerHTML = library.tutorial;
  const places = pane.querySelectorAll(".step");
  tutorialScripts(library).forEach((script, index) => {
    places[index]?.append(button("Run up to here", () => run(script)));
  });
}
