//! Help on statements, operators and notation. Built-ins have theirs in their own table.

use crate::builtins;

pub struct Topic {
    /// What `:help` finds it by, separated by spaces. The first is the one that lists show.
    pub names: &'static str,
    pub usage: &'static str,
    pub help: &'static str,
    /// A script that stands alone; the tests run it.
    pub example: &'static str,
}

const fn topic(names: &'static str, usage: &'static str, help: &'static str, example: &'static str) -> Topic {
    Topic { names, usage, help, example }
}

pub const GROUPS: [(&str, &[Topic]); 3] =
    [("Statements", STATEMENTS), ("Operators", OPERATORS), ("Notation", NOTATION)];

/// How something is written, what it does, and an example.
pub struct Help {
    pub usage: String,
    pub text: &'static str,
    pub example: &'static str,
}

/// The help on a built-in, statement, operator or piece of notation.
pub fn find(name: &str) -> Option<Help> {
    if let Some(builtin) = builtins::find(name) {
        return Some(Help { usage: builtin.usage(), text: builtin.help, example: builtin.example });
    }
    let topic = topics().find(|topic| topic.names.split(' ').any(|each| each == name))?;
    Some(Help { usage: topic.usage.to_owned(), text: topic.help, example: topic.example })
}

/// Every name that [`find`] knows.
pub fn names() -> impl Iterator<Item = &'static str> {
    topics().flat_map(|topic| topic.names.split(' ')).chain(builtins::all().map(|builtin| builtin.name))
}

fn topics() -> impl Iterator<Item = &'static Topic> {
    GROUPS.into_iter().flat_map(|(_, topics)| topics)
}

const STATEMENTS: &[Topic] = &[
    topic(
        "alphabet",
        "alphabet NAME = {a b c}",
        "Declares symbols, and makes them the current alphabet. `symbols(\"words.txt\")` takes them from a file.",
        "alphabet cv = {p t a i}; generate(<# [] a #>, upto = 2)",
    ),
    topic(
        "features",
        "features NAME = { SYMBOL: LABELS; … }",
        "Declares symbols with labels, a row for each, and makes them the current alphabet. `table(\"features.tsv\")` reads them from a file.",
        "features sounds = { m: +nasal +voice; b: -nasal +voice; p: -nasal -voice }; [+voice]",
    ),
    topic(
        "use stress letters dna arpabet plain_arpabet",
        "use NAME",
        "Makes an earlier alphabet the current one, or a built-in: `stress`, `letters`, `dna`, `arpabet` or `plain_arpabet`.",
        "use dna; [+purine]",
    ),
    topic(
        "class",
        "class NAME = SLOT + SLOT - SLOT",
        "Names a set of symbols, which then serves as a slot. As a value, a class is written `class {a b}`.",
        "use letters; class V = {a e i o u}; class C = [] - V; \"strap\" |= <C C C>",
    ),
    topic(
        "signature successor precedence boundaries",
        "signature NAME = { RELATION, … } on SLOT",
        "Says which model a word gets and what a learner sees: `successor`, `precedence`, `boundaries`, and `symbols`, `features` or single labels. Entries such as `parent/2` describe structures of your own.",
        "use stress; signature far = { precedence, features }; model(\"LH́L\", far)",
    ),
    topic(
        "structure over",
        "structure NAME over SIGNATURE = { RELATION(x, y), … }",
        "Declares elements and the relations among them. Without `over`, the relations are those of words. As a formula, a structure says that it is a sub-structure.",
        "use letters; structure both = { a(x), b(y) }; \"cba\" |= both",
    ),
    topic(
        "formula",
        "formula NAME = EXPRESSION",
        "Names a formula: patterns or structures joined by `not`, `and`, `or`, `implies` and `iff`. Reports use the name.",
        "use stress; formula one = <[stress]> and not <[stress] .. [stress]>; \"ĹLH́\" |= one",
    ),
    topic(
        "pattern",
        "pattern NAME = <…>",
        "Names a pattern, which then serves inside other patterns and in rules. Its indices and variables are its own.",
        "use letters; class V = {a e i o u}; pattern Rhyme = <V !V*>; \"trust\" |= <r Rhyme #>",
    ),
    topic(
        "rule -> / ∅ leftward rightward",
        "rule NAME = A -> B / C _ D",
        "Names a function that rewrites A as B between C and D, everywhere at once. Each may be a sequence, `{p t} -> {b d}` pairs symbols off, and commas separate several environments. `∅` or `()` inserts or deletes, `on SLOT` reads the context on a tier, and `rightward` or `leftward` lets the rule feed itself.",
        "use letters; rule devoice = d -> t / _ #; devoice(\"rad\")",
    ),
    topic(
        "weights lengths",
        "weights NAME = { WEIGHT: FORMULA; … }",
        "Names a weighted grammar, for `penalty`, `probability` and `score`. A ban is violated wherever a match ends, and any other formula once if it is false. A negative weight rewards. A learned grammar also has a row of `lengths`.",
        "use letters; weights g = { 2.5: not <# b n>; -0.8: not <s t> }; penalty(g, \"bnist\")",
    ),
    topic(
        "node",
        "node NAME = { FEATURE … }",
        "Names several features of the current table, so that one variable, as in `αplace`, stands for them all.",
        "features f = ipa(\"i e u o\"); node height = {high low}; \"iu\" |= <[αheight] [αheight]>",
    ),
    topic("let", "let NAME = EXPRESSION", "Names any value.", "use letters; let data = {\"ab\", \"ba\"}; size(data)"),
    topic(
        "learn from",
        "learn NAME = LEARNER from DATA",
        "Runs a learner, prints what it learned and names it. The learners are `cnpl`, `cnl`, `propositional`, `cnf` and `constraints` for formulas, `maxent` for weighted grammars, and `sosfia` and `rules` for functions.",
        "use stress; learn g = cnpl(signature { precedence, features }, k = 2) from {\"LLĹ\", \"H́HL\", \"H́\", \"LH́\"}",
    ),
    topic(
        "check against",
        "check FORMULA against DATA",
        "Reports how a formula or function fares on data, and fails if an item is not as the data marks it.",
        "use letters; check not <# b n> against {\"blick\", *\"bnick\"}",
    ),
    topic(
        "assert",
        "assert EXPRESSION",
        "Fails, with the reason, unless the expression is true. Otherwise it prints nothing.",
        "use letters; assert <a b> |= <a .. b>",
    ),
    topic(
        "import",
        "import \"FILE\"",
        "Runs a script once, quietly, and keeps its names. A path is relative to the file that names it.",
        "use letters; save(not <# b n>, \"import-example.cnpl\"); import \"import-example.cnpl\"",
    ),
];

const OPERATORS: &[Topic] = &[
    topic("not ¬", "not F", "Holds where F does not.", "use letters; \"bnick\" |= not <# b n>"),
    topic("and ∧", "F and G", "Holds where both do.", "use letters; \"ab\" |= <a> and not <b a>"),
    topic("or ∨", "F or G", "Holds where at least one does.", "use letters; \"ab\" |= <a #> or <b #>"),
    topic(
        "implies →",
        "F implies G",
        "Holds unless F does and G does not. It groups to the right.",
        "use letters; \"quiz\" |= <q> implies <q u>",
    ),
    topic("iff ↔", "F iff G", "Holds where both do or neither does.", "use letters; \"cd\" |= <a> iff <b>"),
    topic(
        "exists ∃",
        "exists x, y: F, or exists x (F)",
        "Some symbols of the word, or elements of the structure, make F true. A variable that starts with a capital is a set. After `:` it reaches as far as it can.",
        "use letters; \"cab\" |= exists x, y: a(x) and x ◁ y",
    ),
    topic(
        "forall ∀",
        "forall x, y: F, or forall x (F)",
        "Every symbol of the word, or element of the structure, makes F true. The reason names those that do not.",
        "use letters; \"aba\" |= forall x: a(x) implies exists y: x < y and b(y)",
    ),
    topic(
        "on tier",
        "F on SLOT",
        "F holds of the word with all other symbols removed. A signature or a rule can be on a tier too.",
        "use letters; \"kitab\" |= <i a> on {a i u}",
    ),
    topic(
        "then",
        "R then S",
        "One function after another.",
        "use letters; rule both = a -> b then b -> c / _ #; both(\"aa\")",
    ),
    topic(
        "|= |/= ⊨ ⊭",
        "WORD |= F, or F |= G",
        "Whether a word or structure satisfies a formula, or whether every word of one formula satisfies another. `|/=` is its opposite. The reason is printed below the answer.",
        "use letters; <a .. b> |= <a b>",
    ),
    topic(
        "== != ≠",
        "X == Y",
        "Whether two values are equal; `!=` is its opposite. Formulas and functions are compared exactly, over all words.",
        "use letters; (<a> and <b>) == (<a .. b> or <b .. a>)",
    ),
    topic(
        "<= >= ⊑ ≤ ≥",
        "X <= Y",
        "Sub-structure between structures, subset between collections, and order between numbers.",
        "use letters; <a b> <= model(\"cab\")",
    ),
    topic(
        "+ -",
        "X + Y, X - Y",
        "Union and difference of collections or classes; sum and difference of numbers.",
        "use letters; {\"a\", \"b\"} + {\"c\"} - {\"a\"}",
    ),
];

const NOTATION: &[Topic] = &[
    topic(
        "patterns <> .. # ⋊ ⋉",
        "<SLOT SLOT .. SLOT>",
        "A chain of slots. `<a b>` is b right after a, and `<a .. b>` is b anywhere after a. `#` is the word's start when first and its end when last.",
        "use letters; \"spin\" |= <# s .. n #>",
    ),
    topic(
        "option repetition choice () C* C0",
        "(s t), C*, (C V)*, {C C, C #}",
        "In a pattern or rule: that sequence or nothing; any number of a slot, also written `C0`; any number of a sequence; one of the sequences that the commas separate.",
        "use letters; class V = {a e i o u}; \"strap\" |= <# (s) !V* V {p, t s} #>",
    ),
    topic(
        "index indices C1",
        "C1, C₁, [+nasal]₁, [V₁ +long]",
        "A slot with an index from 1 to 9. Slots with the same index match the same symbol, and a rule's result can copy it.",
        "use letters; \"hello\" |= <[]1 []1>",
    ),
    topic(
        "variable variables α",
        "[αvoice], [-αvoice], [αplace]",
        "A Greek letter stands for one sign throughout a pattern or rule, and `-α` for its opposite. Before a node it stands for all the node's features at once.",
        "features f = ipa(\"p b t d a\"); \"apda\" |= <[-sonorant αvoice] [-sonorant -αvoice]>",
    ),
    topic(
        "except",
        "A -> B / C _ D except E _ F",
        "The rule does not apply where the environment after `except` holds.",
        "use letters; (t -> s / _ i except s _)(\"tisti\")",
    ),
    topic(
        "optional",
        "A -> B / C _ D optional",
        "The rule may apply or not at each match, and a call gives all its outputs.",
        "use letters; (t -> d / a _ a optional)(\"atata\")",
    ),
    topic(
        "slot slots bundle [] ! `",
        "a, [+nasal -voice], [V +high], [], {p t k}, !SLOT",
        "A symbol or class; every symbol with these labels; the members of a class that have them; any symbol; any of these slots; any symbol but these. A symbol with punctuation stands in backticks.",
        "use dna; generate(<# [+purine] !{A C} #>, upto = 2)",
    ),
    topic(
        "sentence sentences predicate atom ◁ < in ∈ ∉",
        "a(x), +voice(x), x ◁ y, x < y, x = y, x in X",
        "The atoms of a sentence: x has a symbol, class or label; y is right after x, or anywhere after it; they are one element; a set has x. `formula NAME(x) = …` declares a predicate, and a signature's relations are atoms too.",
        "use stress; formula first(x) = not exists y: y < x; \"ĹLH\" |= forall x: stress(x) iff first(x)",
    ),
    topic(
        "word string \"",
        "\"abc\", or \"a b c\"",
        "A string is cut into symbols, longest first, when it is used as a word. With spaces, each piece is one symbol. `\"\"` is the empty word.",
        "alphabet sounds = {t s ts a}; size(\"tsa\"); size(\"t s a\")",
    ),
    topic(
        "data collection {} *",
        "{\"ab\", *\"ba\"}, or {\"in\" -> \"out\"}",
        "A collection of words, pairs, patterns or structures. `*` marks an item as ill-formed. `words` and `pairs` read collections from files.",
        "use letters; bad({\"blick\", *\"bnick\"})",
    ),
];
