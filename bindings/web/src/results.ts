// The pane that shows what a run yields.

import { button, download, make } from "./dom.js";
import type { Files, RunEvent } from "./messages.js";

export interface Actions {
  goToLine(line: number): void;
  /** Adds a saved file to the user's own. */
  keep(name: string, contents: Uint8Array): void;
}

export class Results {
  constructor(
    private readonly pane: HTMLElement,
    private readonly actions: Actions,
  ) {}

  clear(): void {
    this.pane.replaceChildren();
  }

  add(event: RunEvent): void {
    const body = make("div", { className: "body" });
    // The engine escapes users' text, and the page's policy lets no markup run or load anything.
    if (event.kind === "result") body.innerHTML = event.html;
    else body.append(make("pre", {}, event.text));
    const line = event.kind === "note" ? null : event.line;
    const link = line === null ? "" : button(String(line), () => this.actions.goToLine(line), `Go to line ${line}`);
    const className = event.kind === "result" && event.failed ? "result failed" : event.kind;
    this.pane.append(make("article", { className }, make("div", { className: "line" }, link), body));
  }

  addSaved(files: Files): void {
    for (const [path, contents] of files) {
      const name = path.slice(path.lastIndexOf("/") + 1);
      const get = button(`Download ${name}`, () => download(name, contents));
      const keep = button("Add to my files", () => this.actions.keep(name, contents), `Add ${name} to my files`);
      this.pane.append(make("p", { className: "saved" }, get, keep));
    }
  }
}
