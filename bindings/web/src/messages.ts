// What the page and its workers say to each other. The engine's side is in ../engine/src/.

/** Contents by path. */
export type Files = Map<string, Uint8Array>;

/** The files that a script sees, and its own path among them. */
export interface Project {
  script: string;
  files: Files;
}

/** What a running script reports. */
export type RunEvent =
  | { kind: "result"; text: string; html: string; line: number; failed: boolean }
  | { kind: "note"; text: string }
  | { kind: "error"; text: string; line: number | null };

export interface Fault {
  line: number;
  from: number;
  to: number;
  message: string;
}

export interface Completions {
  from: number;
  options: { label: string; apply: string; info: string | null }[];
}

export interface Passage {
  kind: "code" | "prose";
  text: string;
}

/** What a worker can be asked. */
export interface Methods {
  open(project: Project): void;
  /** Gives the files that the script saved. */
  run(text: string): Files;
  faults(text: string): Fault[];
  completions(text: string, cursor: number): Completions;
  help(text: string, cursor: number): Passage[];
  formatted(text: string): string | undefined;
  highlights(text: string): [from: number, to: number, role: string][];
  signs(): [name: string, sign: string][];
}

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "call"; id: number; method: keyof Methods; parameters: unknown[] };

export type FromWorker =
  | { kind: "answer"; id: number; value: unknown }
  | { kind: "event"; event: RunEvent }
  | { kind: "crash" };
