// The page: it joins the editor, the results, the files and two engines.
//
// One engine runs scripts, and Stop replaces it. The other answers the editor, also while a script runs.

import { button, byId, say } from "./dom.js";
import { Editor } from "./editor.js";
import { type Engine, Unanswered } from "./engine.js";
import { OwnFiles } from "./files.js";
import { exampleFiles, exampleScripts, type Library, showTutorial, tutorialScripts } from "./library.js";
import type { Files } from "./messages.js";
import { Results } from "./results.js";
import {
  changedLinks,
  draftOf,
  lastOpened,
  linked,
  linkTo,
  OWN,
  rememberOpened,
  saveDraft,
  type Script,
  scriptsAmong,
  watchDrafts,
} from "./scripts.js";

const CRASHED =
  "The run ended, most likely because it needed more memory than a browser gives. Your script and files are safe. " +
  "Try a smaller job, or the cnpl command.";

export class Playground {
  private readonly menu = byId("scripts", HTMLSelectElement);
  private readonly stopButton = byId("stop", HTMLButtonElement);
  private readonly shipped: Script[];
  private readonly examples: Files;
  private readonly editor: Editor;
  private readonly results: Results;
  private readonly own: OwnFiles;
  private script = OWN;
  private runs = 0;

  constructor(
    private readonly runner: Engine,
    private readonly assistant: Engine,
    library: Library,
  ) {
    this.shipped = [...exampleScripts(library), ...tutorialScripts(library)];
    this.examples = exampleFiles(library);
    this.editor = new Editor(byId("editor", HTMLDivElement), assistant, {
      onEdit: (text) => saveDraft(this.script, text),
      onRun: () => void this.run(),
    });
    this.own = new OwnFiles(byId("files", HTMLUListElement), () => {
      this.showMenu();
      this.openProject();
    });
    this.results = new Results(byId("results", HTMLElement), {
      goToLine: (line) => this.editor.goToLine(line),
      keep: (name, contents) => void this.own.add(name, contents),
    });
    runner.onEvent = (event) => this.results.add(event);
    showTutorial(library, byId("tutorial-text", HTMLDivElement), (script) => this.openAndRun(script));
  }

  async start(): Promise<void> {
    say("Ready.");
    await this.own.load();
    this.connectControls();
    this.connectFiles();
    const isLink = location.hash !== "";
    const fromLink = linked(location.hash);
    const last = this.scripts().find(({ key }) => key === lastOpened()) ?? OWN;
    this.open(fromLink ?? last);
    // A draft may be the very script that had to be stopped, so it waits for Run.
    if (fromLink || (!isLink && this.editor.text === last.original)) void this.run();
    const signs = await this.assistant.call("signs").catch(() => []);
    this.showKeys(new Map(signs.map(([name, sign]) => [sign, name])));
  }

  private connectControls(): void {
    const on = (id: string, action: () => unknown) => (byId(id, HTMLButtonElement).onclick = action);
    on("run", () => this.run());
    on("stop", () => this.runner.restart("stopped"));
    on("format", () => this.editor.format());
    on("reset", () => {
      if (confirm("Discard your changes to this script?")) this.editor.replaceAll(this.script.original);
    });
    on("share", () => this.share());
    this.menu.onchange = () => {
      const chosen = this.scripts().find(({ key }) => key === this.menu.value) ?? OWN;
      // The user's own scripts may be long jobs.
      if (this.shipped.includes(chosen)) this.openAndRun(chosen);
      else this.open(chosen);
    };
    // Otherwise the next key in this tab would overwrite what was written in another.
    watchDrafts((key) => {
      if (key === this.script.key) this.editor.replaceAll(draftOf(this.script));
    });
    onhashchange = () => {
      const fromLink = linked(location.hash);
      if (fromLink) this.openAndRun(fromLink);
    };
  }

  private connectFiles(): void {
    const chooser = byId("chooser", HTMLInputElement);
    byId("add", HTMLButtonElement).onclick = () => chooser.click();
    chooser.onchange = async () => {
      await this.own.addAll([...(chooser.files ?? [])]);
      chooser.value = "";
    };
    addEventListener("dragover", (event) => event.preventDefault());
    const onDrop = (event: DragEvent) => {
      const dropped = [...(event.dataTransfer?.files ?? [])];
      if (dropped.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      void this.own.addAll(dropped);
    };
    // This listener comes before the editor's, which would paste the file's text.
    addEventListener("drop", onDrop, { capture: true });
  }

  private showKeys(names: Map<string, string>): void {
    const keys = [...names].map(([sign, name]) => {
      const face = /^\p{M}/u.test(sign) ? `◌${sign}` : sign;
      return Object.assign(button(face, () => this.editor.type(sign), name), { title: `\\${name}` });
    });
    byId("keys", HTMLDivElement).replaceChildren(...keys);
  }

  private scripts(): Script[] {
    const all = [OWN, ...scriptsAmong(this.own.files), ...changedLinks(), ...this.shipped];
    return all.some(({ key }) => key === this.script.key) ? all : [this.script, ...all];
  }

  private showMenu(): void {
    this.menu.replaceChildren(...this.scripts().map(({ key, title }) => new Option(title, key)));
    this.menu.value = this.script.key;
  }

  private open(script: Script): void {
    this.script = script;
    this.showMenu();
    // A reload opens what the address holds, or else the last script.
    const isLinked = script.key.startsWith("#");
    history.replaceState(null, "", isLinked ? script.key : location.pathname + location.search);
    if (!isLinked) rememberOpened(script);
    if (!this.stopButton.disabled) this.runner.restart("stopped");
    this.results.clear();
    this.openProject();
    this.editor.open(draftOf(script));
  }

  private openAndRun(script: Script): void {
    this.open(script);
    void this.run();
  }

  /** The user's files lie beside whichever script is open. */
  private openProject(): void {
    const folder = this.script.path.slice(0, this.script.path.lastIndexOf("/") + 1);
    const files = new Map(this.examples);
    for (const [name, contents] of this.own.files) files.set(folder + name, contents);
    for (const engine of [this.runner, this.assistant]) engine.open({ script: this.script.path, files });
  }

  private async run(): Promise<void> {
    const thisRun = ++this.runs;
    if (!this.stopButton.disabled) this.runner.restart("stopped");
    this.results.clear();
    this.stopButton.disabled = false;
    say("Running…");
    const ending = await this.runner.call("run", this.editor.text).catch((error: Unanswered) => error);
    if (thisRun !== this.runs) return;
    this.stopButton.disabled = true;
    if (!(ending instanceof Unanswered)) {
      this.results.addSaved(ending);
      say("Done.");
    } else if (ending.reason === "crashed") {
      this.results.add({ kind: "error", text: CRASHED, line: null });
      say("The run ended early.");
    } else {
      say("Stopped. A run that is stopped keeps none of the files that it saved.");
    }
  }

  private async share(): Promise<void> {
    const link = linkTo(this.script, this.editor.text);
    const caveat = this.own.files.size > 0 ? " It holds the script, but none of your files." : "";
    try {
      await navigator.clipboard.writeText(link);
      say(`The link is copied.${caveat}`);
    } catch {
      prompt(`Copy this link.${caveat}`, link);
    }
  }
}
