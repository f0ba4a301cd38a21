// Loads the engine and the examples, and starts the page.

import { XzReadableStream } from "xz-decompress";
import { say } from "./dom.js";
import { Engine } from "./engine.js";
import { Playground } from "./playground.js";

async function fetched(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} is missing`);
  return response;
}

/** The engine is stored as xz, which is a third smaller than a server's gzip would make it. */
async function engineModule(): Promise<WebAssembly.Module> {
  const packed = await (await fetched("engine.wasm.xz")).blob();
  const unpacked = new XzReadableStream(packed.stream());
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/** A worker made from memory falls under the page's policy, and needs no network when Stop replaces it. */
async function workerAddress(): Promise<string> {
  const script = await (await fetched("worker.js")).text();
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

try {
  const library = fetched("library.json").then((response) => response.json());
  const [module, address, contents] = await Promise.all([engineModule(), workerAddress(), library]);
  await new Playground(new Engine(module, address), new Engine(module, address), contents).start();
} catch (error) {
  say(`The playground could not start (${String(error)}). It needs a web server and a recent browser.`);
}
