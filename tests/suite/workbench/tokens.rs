//! The lexer for colour and completion, against the grammar.

use super::scripts_in;
use crate::command::project;
use cnpl::syntax::tokens::{Kind, Lexer};
use cnpl::syntax::{Parser, Rule};
use pest::Parser as _;
use pest::iterators::Pair;
use std::ops::Range;

const ODD_CORNERS: &str = r#"
features f = { `a:`: +long -`b c`, round; r\: 0long // comment
  n=: αx }
alphabet x = {a b t͡ʃ @ a.b `,` ```a`}
class V = [-back, +`b c`] - {i e}
  + !a
signature s = { parent/2, `a/b`/1 }
signature t = { successor, boundaries, +long } on V
structure u over s = { parent(1, y); spare }
structure v over { r/1 } = { r(x) }
formula g = (<# a .. !{b [round]} ⋉> on !V) ∧ ¬structure over s { parent(x, y) }
  or true
rule r = ∅ -> i / {C #} _ [αback] on V rightward
  then other then a → b
let class = class {a b}; let over = "a \" \\ // b"
let h = a -> b / c _
learn l = cnl(signature { precedence, symbols }, k = 2, by = features) from {"a" -> "b", *"c"}
check l against take(words("w.txt", column = -1), 2.5 - 1)
a -> b / _ #
pattern P = <# (s t) [V₁ +long]1 {C C, C #}* (C V)* [{a i} αback] C0>
rule s = ŋ p -> m / _ i, i _ []* except s .. _ optional
  then (C) V1 -> {b ∅} / _ C,
    C _
(C) a -> b
(f then a -> b / _ c) on !-
(t͡ʃ -> [+long])("a") == { a: +x }
weights w = { 2.5: not <a b> on V
  -1: f; lengths: {1 -> 2} }
weights; size(weights { 0: lengths }) -1
formula p(x, Y) = ∃y: x<y and +voice(y) or {a b}(x) and !a(y) and `a:`(x) and x in Y and <a b>
  and forall z (z != x); let exists = in
import "x.cnpl"; use x
assert size(alphabet {a b}) <= 2
"#;

/// The stretches to which the grammar gives a kind of token.
fn expected(pair: Pair<'_, Rule>, found: &mut Vec<(Range<usize>, Kind)>) {
    let kind = match pair.as_rule() {
        Rule::text => Kind::Text,
        Rule::number | Rule::weight | Rule::constant => Kind::Number,
        Rule::name => Kind::Name,
        Rule::word | Rule::relation => Kind::Word,
        Rule::label => Kind::Label,
        Rule::comparator
        | Rule::plus_or_minus
        | Rule::arrow
        | Rule::suffix
        | Rule::focus
        | Rule::gap
        | Rule::boundary => Kind::Operator,
        Rule::lengths | Rule::from | Rule::against | Rule::then | Rule::direction | Rule::except | Rule::optional => {
            Kind::Keyword
        }
        Rule::not | Rule::and | Rule::or | Rule::implies | Rule::iff | Rule::quantifier if pair.as_str().is_ascii() => {
            Kind::Keyword
        }
        Rule::not | Rule::and | Rule::or | Rule::implies | Rule::iff | Rule::quantifier => Kind::Operator,
        _ => return pair.into_inner().for_each(|part| expected(part, found)),
    };
    found.push((pair.as_span().start()..pair.as_span().end(), kind));
}

/// Where the lexer and the grammar differ on a script.
fn disagreements(script: &str) -> Vec<String> {
    let mut stretches = Vec::new();
    Parser::parse(Rule::script, script).unwrap().for_each(|statement| expected(statement, &mut stretches));
    let mut lexer = Lexer::default();
    let tokens = lexer.read(script);
    assert!(!lexer.is_inside_brackets(), "{script}");
    let differs = |(span, kind): (Range<usize>, Kind)| {
        let token = tokens.iter().find(|token| token.span.contains(&span.start)).unwrap();
        // Only the names in force tell a rule's name from a symbol, so in a rule both are words.
        let kind = if kind == Kind::Name && token.setting.takes_words() { Kind::Word } else { kind };
        let line = script[..span.end].rsplit('\n').next().unwrap();
        (token.span != span || token.kind != kind).then(|| format!("{line}: {kind:?} at {span:?}, not {token:?}"))
    };
    stretches.into_iter().filter_map(differs).collect()
}

#[test]
fn the_lexer_agrees_with_the_grammar() {
    let read = |path| std::fs::read_to_string(path).unwrap();
    let mut scripts: Vec<String> = scripts_in(&project().join("examples")).into_iter().map(read).collect();
    let pages = std::fs::read_dir(project().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.is_file()).map(read) {
        let snippets = page.split("```cnpl\n").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        scripts.extend(snippets.filter(|snippet| Parser::parse(Rule::script, snippet).is_ok()).map(str::to_owned));
    }
    scripts.extend(cnpl::builtins::all().map(|builtin| builtin.example.to_owned()));
    scripts.push(ODD_CORNERS.to_owned());
    assert!(scripts.len() > 100);
    let found: Vec<String> = scripts.iter().flat_map(|script| disagreements(script)).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}
