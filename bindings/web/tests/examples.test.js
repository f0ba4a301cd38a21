// The engine prints, for every example, the snapshot that the command is held to.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { initSync, Project } from "../target/engine/cnpl_engine.js";

const read = (path) => readFileSync(new URL(path, import.meta.url));
initSync({ module: read("../target/engine/cnpl_engine_bg.wasm") });
const examples = Object.entries(JSON.parse(read("../dist/library.json")).examples);
const files = examples.map(([path, text]) => [path.replace("examples/", ""), text]);

for (const [script, text] of files.filter(([path]) => path.endsWith(".cnpl"))) {
  test(script, () => {
    const events = [];
    globalThis.tellPage = (event) => events.push(JSON.parse(event));
    const project = new Project(script);
    for (const [path, contents] of files) project.add(path, Buffer.from(contents));
    project.run(text);
    // The command's notes go to standard error, which a snapshot has last.
    events.sort((one, other) => (one.kind === "note") - (other.kind === "note"));
    const name = script.replace(".cnpl", "").replaceAll("/", "-");
    const snapshot = read(`../../../tests/suite/snapshots/${name}.snap`).toString().replace(/^---\n[^]*?\n---\n/, "");
    assert.equal(events.map((event) => event.text).join("\n").trim(), snapshot.trim());
  });
}
