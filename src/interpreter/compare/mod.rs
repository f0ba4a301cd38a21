//! Comparisons. Each gives a truth value with its reason.
//!
//! This file chooses the comparison from the sign and the kinds of the two sides; the others make them.

mod functions;
mod inclusion;
mod languages;
mod sides;
mod structures;

use super::evaluate::Evaluator;
use crate::Result;
use crate::alphabet::canonical;
use crate::syntax::tree::{Comparator, Expression};
use crate::value::{Context, Value, Word, source};
use sides::{Sides, Verdict, Ways};

/// A side that is written with more characters is called the left or the right side.
const LONGEST_TITLE: usize = 40;

impl Evaluator<'_> {
    pub(super) fn comparison(&self, comparator: Comparator, written: &[Expression; 2]) -> Result<Value> {
        let values = [self.value(&written[0])?, self.value(&written[1])?];
        let mut sides = Sides {
            values: [values[0].plain(), values[1].plain()],
            titles: [self.title(&written[0], "the left side"), self.title(&written[1], "the right side")],
            context: self.scope.context.clone(),
        };
        // Tables are the one kind that compares across alphabets.
        if !matches!(sides.values, [Value::Alphabet(_), Value::Alphabet(_)]) {
            sides.context = sides.context.meeting(&values)?;
        }
        if comparator == Comparator::AtLeast {
            sides.values.reverse();
            sides.titles.reverse();
        }
        let (holds, reason) = match comparator {
            Comparator::Satisfies | Comparator::NotSatisfies => satisfaction(&sides)?,
            Comparator::Equal | Comparator::NotEqual => equality(&sides)?,
            Comparator::AtMost | Comparator::AtLeast => order(&sides)?,
        };
        let is_negated = matches!(comparator, Comparator::NotSatisfies | Comparator::NotEqual);
        Ok(Value::from(holds != is_negated).because(reason))
    }

    fn title(&self, side: &Expression, if_long: &str) -> String {
        let text = self.scope.source.slice(&side.span);
        let is_short = text.chars().count() <= LONGEST_TITLE && !text.contains('\n');
        if is_short { format!("`{text}`") } else { if_long.to_owned() }
    }
}

fn satisfaction(sides: &Sides<'_>) -> Result<Verdict> {
    match sides.values[0] {
        Value::Text(_) | Value::Word(_) => languages::word_satisfies(sides),
        Value::Structure(structure) => languages::structure_satisfies(sides, structure),
        Value::Formula(_) => languages::compare(sides, Ways::LeftInRight),
        Value::Function(function) => functions::outputs_satisfy(sides, function),
        _ => {
            let help =
                "a word, structure, formula or function stands on the left; for many words use `check f against data`";
            Err(sides.mismatch("|=", help))
        }
    }
}

fn equality(sides: &Sides<'_>) -> Result<Verdict> {
    match sides.values {
        [Value::Number(left), Value::Number(right)] => Ok(sides.plainly(left == right)),
        [Value::Text(left), Value::Text(right)] => {
            Ok(sides.plainly(canonical(left) == canonical(right) || spell_one_word(sides)))
        }
        [Value::Text(_) | Value::Word(_), Value::Text(_) | Value::Word(_)] => {
            let [left, right] = sides.both::<Word>()?;
            Ok(sides.plainly(left.symbols == right.symbols))
        }
        [left, right] if let Some((left, right)) = left.as_truth().zip(right.as_truth()) => {
            Ok(sides.plainly(left == right))
        }
        [Value::Structure(left), Value::Structure(right)] => structures::same(sides, left, right),
        [Value::Formula(_) | Value::Structure(_), Value::Formula(_) | Value::Structure(_)] => {
            languages::compare(sides, Ways::Both)
        }
        [Value::Class(left), Value::Class(right)] => inclusion::of_classes(sides, [left, right], Ways::Both),
        [Value::Collection(left), Value::Collection(right)] => {
            inclusion::of_collections(sides, [left, right], Ways::Both)
        }
        [Value::Function(left), Value::Function(right)] => functions::same(sides, [left, right]),
        [Value::Alphabet(left), Value::Alphabet(right)] => inclusion::of_tables(sides, [left, right]),
        [left @ Value::Signature(_), right @ Value::Signature(_)] => {
            Ok(sides.plainly(source::value(left) == source::value(right)))
        }
        _ => {
            let help =
                "both sides must be of one kind; a set of symbols is `class {a b}`, and `\"ab\" |= f` tests a word";
            Err(sides.mismatch("==", help))
        }
    }
}

/// Whether two texts are the same word, as `"ta"` and `"t a"` are. Texts that are no words are not.
fn spell_one_word(sides: &Sides<'_>) -> bool {
    let context = Context { watch: sides.context.watch.quiet(), ..sides.context.clone() };
    let quiet = Sides { values: sides.values, titles: Default::default(), context };
    quiet.both::<Word>().is_ok_and(|[left, right]| left.symbols == right.symbols)
}

fn order(sides: &Sides<'_>) -> Result<Verdict> {
    match sides.values {
        [Value::Number(left), Value::Number(right)] => Ok(sides.plainly(left <= right)),
        [Value::Class(left), Value::Class(right)] => inclusion::of_classes(sides, [left, right], Ways::LeftInRight),
        [Value::Collection(left), Value::Collection(right)] => {
            inclusion::of_collections(sides, [left, right], Ways::LeftInRight)
        }
        [left, right] if let Some((part, whole)) = left.as_structure().zip(right.as_structure()) => {
            structures::embeds(sides, &part, &whole, 0)
        }
        _ => {
            let help = "it orders numbers, collections, classes, structures, and patterns that are plain chains of slots; \
                        `f |= g` is entailment, `model(\"ab\")` a word's structure";
            Err(sides.mismatch("<=", help))
        }
    }
}
