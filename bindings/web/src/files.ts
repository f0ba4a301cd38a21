// The user's own files, which the browser keeps between visits.

import { createStore, del, entries, set } from "idb-keyval";
import { button, download, make, say } from "./dom.js";
import type { Files } from "./messages.js";

const store = createStore("cnpl", "files");

export class OwnFiles {
  readonly files: Files = new Map();

  constructor(
    private readonly list: HTMLElement,
    private readonly onChange: () => void,
  ) {}

  async load(): Promise<void> {
    try {
      for (const [name, contents] of await entries<string, Uint8Array>(store)) this.files.set(name, contents);
    } catch {
      say("This browser keeps no files for this page.");
    }
    this.show();
  }

  async addAll(chosen: File[]): Promise<void> {
    for (const file of chosen) {
      const contents = await file.arrayBuffer().catch(() => undefined);
      if (contents) await this.add(file.name.normalize(), new Uint8Array(contents));
      else say(`${file.name} cannot be read. If it is a folder, add the files in it.`);
    }
  }

  async add(name: string, contents: Uint8Array): Promise<void> {
    if (this.files.has(name) && !confirm(`Replace ${name}?`)) return;
    this.files.set(name, contents);
    this.show();
    this.onChange();
    try {
      await set(name, contents, store);
      say(`Added ${name}. A script reads it as "${name}".`);
    } catch {
      say(`Added ${name}, but the browser will not keep it past this visit.`);
    }
  }

  private async remove(name: string): Promise<void> {
    this.files.delete(name);
    this.show();
    this.onChange();
    // A browser that keeps no files has none to forget.
    await del(name, store).catch(() => undefined);
  }

  private show(): void {
    const rows = [...this.files].map(([name, contents]) => {
      const get = button(name, () => download(name, contents), `Download ${name}`);
      return make("li", {}, get, button("×", () => void this.remove(name), `Remove ${name}`));
    });
    this.list.replaceChildren(...rows);
  }
}
