// A worker: the engine on a thread of its own, which the page can end at any time.

import { highlights, initSync, Project, signs } from "../target/engine/cnpl_engine.js";
import type * as messages from "./messages.js";

let opened: messages.Project = { script: "", files: new Map() };
/** The editor's questions change no file, so they share one project. */
let forEditing: Project | undefined;

function send(message: messages.FromWorker): void {
  postMessage(message);
}

function newProject(): Project {
  const project = new Project(opened.script);
  for (const [path, contents] of opened.files) project.add(path, contents);
  return project;
}

function editing(): Project {
  return (forEditing ??= newProject());
}

function run(text: string): messages.Files {
  const project = newProject();
  const saved: messages.Files = new Map();
  for (const path of project.run(text)) saved.set(path, project.contents(path) ?? new Uint8Array());
  project.free();
  return saved;
}

const methods: messages.Methods = {
  open(project) {
    opened = project;
    forEditing?.free();
    forEditing = undefined;
  },
  run,
  faults: (text) => JSON.parse(editing().faults(text)),
  completions: (text, cursor) => JSON.parse(editing().completions(text, cursor)),
  help: (text, cursor) => JSON.parse(editing().help(text, cursor)),
  formatted: (text) => editing().formatted(text),
  highlights: (text) => JSON.parse(highlights(text)),
  signs: () => JSON.parse(signs()),
};

// The engine calls this by name while a script runs.
Object.assign(globalThis, { tellPage: (event: string) => send({ kind: "event", event: JSON.parse(event) }) });

onmessage = ({ data }: MessageEvent<messages.ToWorker>) => {
  try {
    if (data.kind === "start") {
      initSync({ module: data.module });
    } else {
      send({ kind: "answer", id: data.id, value: Reflect.apply(methods[data.method], methods, data.parameters) });
    }
  } catch {
    // The engine ran out of memory or stack, and its state cannot be trusted.
    send({ kind: "crash" });
  }
};
