import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { drop, repository, results, run, script, site, status, visit, write } from "./browser.js";

const link = (text) => `#code=${encodeURIComponent(text)}`;

test("the first script runs at once, with marks and a picture, and nothing leaves the site", async (t) => {
  const page = await visit(t);
  assert.deepEqual(await page.locator("#results mark").allInnerTexts(), ["H", "H́"]);
  assert.equal(await page.locator("#results svg").count(), 1);
  const requested = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(requested.filter((address) => !address.includes(site.slice(0, -1))), []);
});

test("a step of the tutorial runs on its data", async (t) => {
  const page = await visit(t);
  await page.getByText("Tutorial", { exact: true }).click();
  await page.getByRole("button", { name: "Run up to here" }).first().click();
  await page.locator("#stop:disabled").waitFor();
  assert.equal((await results(page))[0].trim(), "602");
});

test("dropped files are read, saved ones download, and both script and files survive a reload", async (t) => {
  const page = await visit(t);
  await drop(page, "list.txt", "pata\r\ntaki\r\n");
  await drop(page, "book.xlsx", readFileSync(join(repository, "tests/suite/files/data/merged.xlsx")));
  const text = 'table("book.xlsx"); use letters; save(accepted(<k>, words("list.txt")), "kept.txt")';
  assert.match((await run(page, text))[0], /voice/);
  await page.reload();
  await page.getByRole("button", { name: "Remove list.txt" }).waitFor();
  await page.locator(".cm-content", { hasText: text }).waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download kept.txt" }).click();
  assert.equal(readFileSync(await (await downloading).path(), "utf8"), "taki\n");
});

test("Stop ends a long run, and the next one works", async (t) => {
  const page = await visit(t);
  await write(page, `use dna; 1\n${"size(generate(true, upto = 10))\n".repeat(200)}`);
  await page.keyboard.press("Control+Enter");
  await page.locator("#results article").first().waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await status(page, "Stopped.");
  assert.deepEqual((await run(page, "1 + 1")).map((text) => text.trim()), ["2"]);
});

test("a crash gives a message and a fresh worker, and loses nothing", async (t) => {
  const page = await visit(t);
  const failOnResult = () => {
    globalThis.tellPage = () => {
      throw new RangeError("out of memory");
    };
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(failOnResult)));
  assert.match((await run(page, "1 + 2"))[0], /Your script and files are safe/);
  assert.equal((await script(page)).trim(), "1 + 2");
  assert.equal((await run(page, "1 + 2"))[0].trim(), "3");
});

test("a link runs its script and leaves the visitor's own alone, and Share makes one", async (t) => {
  const page = await visit(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
  await run(page, "40 + 2 // ŋ & 100%");
  await page.getByRole("button", { name: "Share" }).click();
  await status(page, "copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), site + link("40 + 2 // ŋ & 100%"));
  await page.goto(site + link("6 + 1"));
  await page.locator("#results .body", { hasText: "7" }).waitFor();
  await write(page, "changed");
  await page.goto(site);
  await page.locator(".cm-content", { hasText: "40 + 2" }).waitFor();
  await page.locator("#scripts").selectOption({ label: "Shared: 6 + 1" });
  await page.locator(".cm-content", { hasText: "changed" }).waitFor();
});

test("a second tab follows the first, and a dropped script opens from the menu", async (t) => {
  const page = await visit(t);
  const other = await page.context().newPage();
  await other.goto(site);
  await status(other, "Done.");
  await write(page, "5 + 5");
  await other.locator(".cm-content", { hasText: "5 + 5" }).waitFor();
  await drop(page, "homework.cnpl", "8 + 1");
  await page.locator("#scripts").selectOption({ label: "homework.cnpl" });
  assert.equal((await script(page)).trim(), "8 + 1");
});

test("users' text stays text", async (t) => {
  const markup = "<img src=x>";
  const page = await visit(t, link(`"${markup}"; alphabet odd = {\`<i>\`}; <\`<i>\`>; odd; words("${markup}")`));
  await drop(page, `${markup}.txt`, "a");
  assert.equal(await page.locator("#results img, #results i, #files img").count(), 0);
  assert.ok((await results(page))[0].includes(markup));
});

test("the editor colours, finds errors, completes and explains, by keyboard and on a phone", async (t) => {
  const page = await visit(t, "", { viewport: { width: 360, height: 640 } });
  await write(page, "use letters\nsizee(1)\nsize");
  await page.locator(".role-keyword", { hasText: "use" }).waitFor();
  await page.locator(".cm-lintRange-error", { hasText: "sizee" }).waitFor();
  await page.keyboard.press("F1");
  await status(page, "size(x)");
  await page.keyboard.type(' "\\schwa');
  await page.getByRole("option", { name: "\\schwa" }).click();
  assert.match(await script(page), /"ə/);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("the page of a check sorts and searches", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "cnpl-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "bans.cnpl"), "use letters; formula f = not <q>");
  writeFileSync(join(folder, "list.txt"), "taki\npata\nmanu\n");
  const cnpl = process.env.CNPL ?? join(repository, "target/release/cnpl");
  execFileSync(cnpl, ["check", "--html", "page.html", "bans.cnpl", "f", "list.txt"], { cwd: folder });
  const page = await visit(t);
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
  const words = async () => (await page.locator("#rows td.word").allInnerTexts()).map((text) => text.replaceAll(" ", ""));
  await page.locator("#rows").getByRole("button", { name: "Word" }).click();
  assert.deepEqual(await words(), ["manu", "pata", "taki"]);
  await page.getByLabel("Search").fill("ta#");
  assert.deepEqual(await words(), ["pata"]);
});
