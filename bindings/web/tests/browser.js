// The built site on a local server, and a real browser. `CHROMIUM` names the browser if it is not on the path.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));
const dist = join(repository, "bindings/web/dist");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = join(dist, pathname === "/" ? "index.html" : pathname);
  const contents = await readFile(file).catch(() => undefined);
  response.writeHead(contents ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
  response.end(contents);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
server.unref();
export const site = `http://127.0.0.1:${server.address().port}/`;

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** A new visitor's page, once the first script has run. */
export async function visit(test, fragment = "", options = {}) {
  const context = await browser.newContext(options);
  test.after(() => context.close());
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  await page.goto(site + fragment);
  await status(page, "Done.");
  return page;
}

export const status = (page, text) => page.locator("#status", { hasText: text }).waitFor();
export const results = (page) => page.locator("#results .body").allInnerTexts();
export const script = (page) => page.locator(".cm-content").innerText();

export async function write(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export async function run(page, text) {
  await write(page, text);
  await page.keyboard.press("Control+Enter");
  await page.locator("#stop:disabled").waitFor();
  return results(page);
}

/** Drops a file on the editor, as a drag from the desktop would. */
export async function drop(page, name, contents) {
  const make = ([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  };
  const dataTransfer = await page.evaluateHandle(make, [name, [...Buffer.from(contents)]]);
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await status(page, `Added ${name}`);
}
