// The TextMate grammar, as VS Code's own engine reads it. `.ci/run` installs the two packages and runs this.
const assert = require("node:assert");
const fs = require("node:fs");
const path = require("node:path");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const project = path.join(__dirname, "..");

async function loadGrammar() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(fs.readFileSync(path.join(project, "grammar/cnpl.tmLanguage.json"))),
  });
  return registry.loadGrammar("source.cnpl");
}

// The innermost scope of a text's last token, and whether anything is still open after it.
function ending(grammar, text) {
  let line = { ruleStack: textmate.INITIAL };
  for (const each of text.split("\n")) line = grammar.tokenizeLine(each, line.ruleStack);
  return { scope: line.tokens.at(-1).scopes.at(-1), isOpen: line.ruleStack.depth > 1 };
}

const WHOLE = ["rule r = a -> b / _ [+x]*", "rule r = a -> b / _ c optional", "pattern P = <(a b)*>", "rule r = a -> b", "rule r = lengthen", "rule r = a -> n=", "  then a -> b", "class C = a", "class C = a-"];
const UNFINISHED = ["rule r = a -> b / _ c,", "rule r = a -> b except", "rule r =", "rule r = a ->", "rule r = a -> b /", "rule r = f then", "  then", "class C =", "class C = a +"];
const COMMENTS = ["", " // c", " // /a/", " // <a>", " // and then", " // =", " // -", " //", " // c\n// /a/", "\n"];

loadGrammar().then((grammar) => {
  for (const comment of COMMENTS) {
    for (const start of WHOLE) {
      const text = `${start}${comment}\nx`;
      assert.deepEqual(ending(grammar, text), { scope: "variable.other.cnpl", isOpen: false }, text);
    }
    for (const start of UNFINISHED) {
      const text = `${start}${comment}\nx`;
      assert.deepEqual(ending(grammar, text), { scope: "constant.other.symbol.cnpl", isOpen: false }, text);
    }
  }
  for (const sentence of ["exists x, y: x < y", "∃x, y (x<y ∧ a(x))", "formula p(x, y) = x < y and <a b>", "not <a b>"]) {
    assert.ok(!ending(grammar, sentence).isOpen, sentence);
  }
  assert.equal(ending(grammar, "f and <a").scope, "constant.other.symbol.cnpl");
  const examples = path.join(project, "examples");
  for (const name of fs.readdirSync(examples, { recursive: true }).filter((name) => name.endsWith(".cnpl"))) {
    assert.ok(!ending(grammar, fs.readFileSync(path.join(examples, name), "utf8")).isOpen, name);
  }
});
