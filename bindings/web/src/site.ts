// The last step of `build`, run by Node: puts the page, the examples and the manual in dist/.

import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { Marked, type Token, type Tokens } from "marked";
import type { Library } from "./library.js";

const REPOSITORY = "../..";

function read(path: string): string {
  return readFileSync(`${REPOSITORY}/${path}`, "utf8");
}

function filesIn(folder: string): string[] {
  const paths = readdirSync(`${REPOSITORY}/${folder}`, { recursive: true, encoding: "utf8" });
  const inRepository = paths.map((path) => `${folder}/${path.replaceAll("\\", "/")}`);
  return inRepository.filter((path) => statSync(`${REPOSITORY}/${path}`).isFile()).sort();
}

function pageFor(markdownPath: string): string {
  return markdownPath.replace(/\.md(?=$|#)/, ".html");
}

/** Headings get the anchors that the manual's links expect, and those links lead to pages. */
function toHtml(markdown: string): string {
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === "link" && !token.href.includes("://")) token.href = pageFor(token.href);
    },
    renderer: {
      heading({ depth, text, tokens }) {
        const anchor = text.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
        return `<h${depth} id="${anchor}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
    },
  });
  return marked.parse(markdown, { async: false });
}

function writeManualPage(path: string): void {
  const root = "../".repeat(path.split("/").length - 1);
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>cnpl manual</title><link rel="stylesheet" href="${root}style.css">`;
  const body = `<body class="manual">${toHtml(read(path))}</body>`;
  writeFileSync(`dist/${pageFor(path)}`, `<!doctype html><html lang="en"><head>${head}</head>${body}</html>\n`);
}

function library(): Library {
  const markdown = read("docs/tutorial.md");
  const isScript = (token: Token): token is Tokens.Code => token.type === "code" && /^cnpl/.test(token.lang);
  const steps: string[] = [];
  let soFar = "";
  for (const { text, lang } of new Marked().lexer(markdown).filter(isScript)) {
    steps.push(`${soFar}${text}\n`);
    // A block that is meant to fail is no part of the later steps.
    if (lang === "cnpl") soFar += `${text}\n\n`;
  }
  const tutorial = toHtml(markdown)
    .replaceAll(/<pre><code class="language-cnpl">[^]*?<\/pre>/g, '$&<p class="step"></p>')
    .replaceAll(/<a href="(?!\w+:)/g, '<a target="_blank" href="docs/')
    .replaceAll(/ id="[^"]*"/g, "");
  const shipped = filesIn("examples").filter((path) => !path.endsWith(".ipynb"));
  return { examples: Object.fromEntries(shipped.map((path) => [path, read(path)])), tutorial, steps };
}

mkdirSync("dist", { recursive: true });
for (const file of ["index.html", "style.css"]) cpSync(`src/${file}`, `dist/${file}`);
for (const path of ["docs", "examples", "LICENSE"]) cpSync(`${REPOSITORY}/${path}`, `dist/${path}`, { recursive: true });
["README.md", "CHANGELOG.md", ...filesIn("docs").filter((path) => path.endsWith(".md"))].forEach(writeManualPage);
writeFileSync("dist/library.json", JSON.stringify(library()));
