// CodeMirror, with colours, errors, completion and help from the engine.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type Diagnostic, linter, lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import type { Tooltip } from "@codemirror/view";
import { minimalSetup } from "codemirror";
import { make, say } from "./dom.js";
import type { Engine } from "./engine.js";
import type { Methods } from "./messages.js";

/** An answer that takes longer is given up, so that one heavy line does not hold up the later ones. */
const PATIENCE_MS = 10_000;

const setColours = StateEffect.define<DecorationSet>();
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setColours))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export interface Listeners {
  onEdit(text: string): void;
  onRun(): void;
}

export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly engine: Engine,
    private readonly listeners: Listeners,
  ) {
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Shows another script, with no history of the last one. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions() }));
    void this.paint();
  }

  /** An edit that Undo takes back. */
  replaceAll(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  type(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text));
    this.view.focus();
  }

  goToLine(line: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).from }, scrollIntoView: true });
    this.view.focus();
  }

  async format(): Promise<void> {
    const text = this.text;
    const formatted = await this.ask("formatted", text);
    if (formatted === undefined) say("Only a script without syntax errors can be laid out.");
    else if (text === this.text) this.replaceAll(formatted);
  }

  private extensions(): Extension {
    const key = (name: string, action: () => unknown) => ({ key: name, run: () => (action(), true) });
    return [
      Prec.highest(keymap.of([key("Mod-Enter", this.listeners.onRun), key("F1", () => this.sayHelp())])),
      minimalSetup,
      lineNumbers(),
      keymap.of(lintKeymap),
      colours,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Script" }),
      linter((view) => this.faults(view), { delay: 300 }),
      autocompletion({ override: [(context) => this.completions(context)] }),
      hoverTooltip((_, position) => this.help(position)),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        this.listeners.onEdit(this.text);
        void this.paint();
      }),
    ];
  }

  /** The engine's answer, unless it was given up. */
  private async ask<Name extends keyof Methods>(method: Name, ...parameters: Parameters<Methods[Name]>) {
    const timer = setTimeout(() => this.engine.restart("stopped"), PATIENCE_MS);
    const answer = await this.engine.call(method, ...parameters).catch(() => undefined);
    clearTimeout(timer);
    return answer;
  }

  private async paint(): Promise<void> {
    const { doc } = this.view.state;
    const stretches = await this.ask("highlights", doc.toString());
    if (!stretches || doc !== this.view.state.doc) return;
    const marks = stretches.map(([from, to, role]) => Decoration.mark({ class: `role-${role}` }).range(from, to));
    this.view.dispatch({ effects: setColours.of(Decoration.set(marks)) });
  }

  private async faults({ state: { doc } }: EditorView): Promise<Diagnostic[]> {
    const faults = (await this.ask("faults", doc.toString())) ?? [];
    return faults.map(({ line, from, to, message }) => {
      const start = doc.line(Math.min(line, doc.lines)).from;
      const within = (column: number) => Math.min(start + column, doc.length);
      return { from: within(from), to: within(to), severity: "error", message };
    });
  }

  private async completions(context: CompletionContext): Promise<CompletionResult | null> {
    // An unasked list after a short symbol would take the Enter that was meant to end the line.
    if (!context.explicit && !context.matchBefore(/\\[a-z]*|[a-z]{3,}/)) return null;
    const found = await this.ask("completions", context.state.doc.toString(), context.pos);
    if (!found) return null;
    const typed = context.state.sliceDoc(found.from, context.pos);
    if (!context.explicit && found.options.some(({ apply }) => apply === typed)) return null;
    const options = found.options.map(({ label, apply, info }) => ({ label, apply, info: info ?? undefined }));
    return { from: found.from, options, filter: false };
  }

  private async help(position: number): Promise<Tooltip | null> {
    const passages = await this.ask("help", this.text, position);
    if (!passages?.length) return null;
    const parts = passages.map(({ kind, text }) => make(kind === "code" ? "pre" : "p", {}, text));
    return { pos: position, create: () => ({ dom: make("div", { className: "help" }, ...parts) }) };
  }

  /** The help of a hover, for those who use no mouse. */
  private async sayHelp(): Promise<void> {
    const passages = (await this.ask("help", this.text, this.view.state.selection.main.head)) ?? [];
    say(passages.map(({ text }) => text).join("\n") || "There is no help on what is at the cursor.");
  }
}
