// The page's end of a worker. A worker that is stopped or crashes is replaced by a fresh one.

import type { FromWorker, Methods, Project, RunEvent, ToWorker } from "./messages.js";

/** Why a call got no answer. */
export class Unanswered extends Error {
  constructor(readonly reason: "stopped" | "crashed") {
    super(reason);
  }
}

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Unanswered): void;
}

export class Engine {
  onEvent: (event: RunEvent) => void = () => undefined;
  private worker: Worker;
  private project: Project | undefined;
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly workerAddress: string,
  ) {
    this.worker = this.newWorker();
  }

  open(project: Project): void {
    this.project = project;
    this.send({ kind: "call", id: 0, method: "open", parameters: [project] });
  }

  call<Name extends keyof Methods>(method: Name, ...parameters: Parameters<Methods[Name]>) {
    const id = ++this.lastId;
    this.send({ kind: "call", id, method, parameters });
    return new Promise<ReturnType<Methods[Name]>>((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** Ends whatever the worker is doing. */
  restart(reason: Unanswered["reason"]): void {
    this.worker.terminate();
    for (const { reject } of this.waiting.values()) reject(new Unanswered(reason));
    this.waiting.clear();
    this.worker = this.newWorker();
    if (this.project) this.open(this.project);
  }

  private send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private newWorker(): Worker {
    const worker = new Worker(this.workerAddress);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = () => this.receive({ kind: "crash" });
    worker.postMessage({ kind: "start", module: this.module } satisfies ToWorker);
    return worker;
  }

  private receive(message: FromWorker): void {
    if (message.kind === "event") {
      this.onEvent(message.event);
    } else if (message.kind === "answer") {
      this.waiting.get(message.id)?.resolve(message.value);
      this.waiting.delete(message.id);
    } else if (this.waiting.size > 0) {
      // With nobody waiting, a worker that cannot even start would be replaced for ever.
      this.restart("crashed");
    }
  }
}
