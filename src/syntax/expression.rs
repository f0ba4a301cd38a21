//! Building expressions: operators, calls and collections.

use super::grammar::{Pair, Parts, Rule, name, signed, span_of, spanned};
use super::source::{Source, Span, Spanned};
use super::tree::{Argument, Comparator, Connective, Expression, Form, Item, WeightRow};
use super::{expected, sentence, slot};
use crate::Result;
use crate::watch::MAX_NESTING;

/// Skips the levels of precedence that hold nothing but the next one.
fn innermost(mut pair: Pair<'_>) -> Pair<'_> {
    use Rule::{
        conjunction, disjunction, equivalence, expression, implication, negation, rewrites, sequence, steps, sum, term,
    };
    let levels = [
        expression,
        sequence,
        equivalence,
        implication,
        disjunction,
        conjunction,
        negation,
        sum,
        term,
        rewrites,
        steps,
        Rule::claim,
        Rule::claim_implication,
        Rule::claim_disjunction,
        Rule::claim_conjunction,
        Rule::claim_negation,
        Rule::claim_term,
    ];
    while levels.contains(&pair.as_rule()) {
        let mut parts = pair.clone().into_inner();
        match (parts.next(), parts.next()) {
            (Some(only), None) => pair = only,
            _ => break,
        }
    }
    pair
}

/// The tier that ends an operand of a connective, outside any brackets.
fn trailing_tier(operand: Pair<'_>) -> Option<Pair<'_>> {
    let operand = innermost(operand);
    let last = operand.clone().into_inner().next_back()?;
    match operand.as_rule() {
        Rule::negation | Rule::claim_negation => trailing_tier(last),
        Rule::term | Rule::claim_term => (last.as_rule() == Rule::tier).then_some(last),
        _ => None,
    }
}

/// The `not` with which an expression starts, outside any brackets.
fn leading_not(expression: &Pair<'_>) -> Option<Span> {
    let start = span_of(expression).start;
    let first_parts = std::iter::successors(Some(expression.clone()), |pair| pair.clone().into_inner().next());
    let mut at_start = first_parts.take_while(|pair| span_of(pair).start == start);
    at_start.find(|pair| pair.as_rule() == Rule::not).map(|not| span_of(&not))
}

impl Source {
    pub(super) fn expression(&self, pair: Pair<'_>) -> Result<Expression> {
        self.nested(pair, 0)
    }

    /// `depth` counts the `not`s, tiers and calls around the pair; the grammar counts brackets.
    fn nested(&self, pair: Pair<'_>, depth: usize) -> Result<Expression> {
        let pair = innermost(pair);
        let span = span_of(&pair);
        let node = match pair.as_rule() {
            Rule::group | Rule::claim_group => {
                return Ok(Spanned { span, ..self.nested(Parts::of(pair).required()?, depth)? });
            }
            Rule::negation | Rule::claim_negation => return self.negation(pair, depth),
            Rule::term | Rule::claim_term => return self.term(pair, depth),
            Rule::expression => self.comparison(pair, depth)?,
            Rule::sequence | Rule::rewrites | Rule::steps => self.connection(Connective::Then, pair, depth)?,
            Rule::equivalence | Rule::claim => self.connection(Connective::Iff, pair, depth)?,
            Rule::implication | Rule::claim_implication => self.connection(Connective::Implies, pair, depth)?,
            Rule::disjunction | Rule::claim_disjunction => self.connection(Connective::Or, pair, depth)?,
            Rule::conjunction | Rule::claim_conjunction => self.connection(Connective::And, pair, depth)?,
            Rule::quantified | Rule::predicate | Rule::infix | Rule::applied => {
                sentence::logic(pair, |body| self.nested(body, depth))?
            }
            Rule::sum => Form::Sum(signed(pair, |term| self.nested(term, depth))?),
            Rule::collection => {
                Form::Collection(Parts::of(pair).map(|item| self.item(item, depth)).collect::<Result<_>>()?)
            }
            Rule::weight_rows => {
                Form::Weights(Parts::of(pair).map(|row| self.weight_row(row, depth)).collect::<Result<_>>()?)
            }
            _ => self.literal(pair)?,
        };
        Ok(Spanned { node, span })
    }

    fn deeper(&self, depth: usize, levels: usize, span: &Span) -> Result<usize> {
        if depth + levels > MAX_NESTING { Err(expected::too_deep().at(self.place(span))) } else { Ok(depth + levels) }
    }

    fn negation(&self, pair: Pair<'_>, depth: usize) -> Result<Expression> {
        let span = span_of(&pair);
        let mut parts = Parts::of(pair);
        let starts: Vec<usize> =
            std::iter::from_fn(|| parts.optional(Rule::not)).map(|not| span_of(&not).start).collect();
        let operand = self.nested(parts.required()?, self.deeper(depth, starts.len(), &span)?)?;
        let negated = |inner, &start| Spanned { node: Form::Not(Box::new(inner)), span: start..span.end };
        Ok(starts.iter().rev().fold(operand, negated))
    }

    fn term(&self, pair: Pair<'_>, depth: usize) -> Result<Expression> {
        let span = span_of(&pair);
        let depth = self.deeper(depth, pair.clone().into_inner().len() - 1, &span)?;
        let mut parts = Parts::of(pair);
        let mut term = self.nested(parts.required()?, depth)?;
        for suffix in parts {
            let span = span.start..span_of(&suffix).end;
            let node = if suffix.as_rule() == Rule::tier {
                Form::On(Box::new(term), slot::tier(suffix)?)
            } else {
                let arguments =
                    Parts::of(suffix).map(|argument| self.argument(argument, depth)).collect::<Result<_>>()?;
                Form::Call { callee: Box::new(term), arguments }
            };
            term = Spanned { node, span };
        }
        Ok(term)
    }

    fn argument(&self, pair: Pair<'_>, depth: usize) -> Result<Argument> {
        let mut parts = Parts::of(pair);
        let option = parts.optional(Rule::option).map(|option| {
            // The match goes on past the name, through any space and comments to the `=`.
            let written = name(&option).node;
            spanned(&option, written.chars().take_while(|&letter| pest::unicode::XID_CONTINUE(letter)).collect())
        });
        Ok(Argument { option, value: self.nested(parts.required()?, depth)? })
    }

    fn weight_row(&self, pair: Pair<'_>, depth: usize) -> Result<WeightRow> {
        let mut parts = Parts::of(pair);
        let head = parts.required()?;
        let digits = (head.as_rule() == Rule::weight).then(|| head.as_str().to_owned());
        parts.optional(Rule::weight_colon);
        Ok(WeightRow { weight: spanned(&head, digits), value: self.nested(parts.required()?, depth)? })
    }

    fn item(&self, pair: Pair<'_>, depth: usize) -> Result<Item> {
        let mut parts = Parts::of(pair);
        let ill_formed = parts.optional(Rule::star).is_some();
        let value = self.nested(parts.required()?, depth)?;
        // Between two texts, `→` can only be a pair's arrow.
        if let Form::Connect(Connective::Implies, sides) = &value.node
            && let [input @ Spanned { node: Form::Text(_), .. }, output] = &sides[..]
        {
            return Ok(Item { ill_formed, value: input.clone(), output: Some(output.clone()) });
        }
        Ok(Item { ill_formed, value, output: parts.next().map(|output| self.nested(output, depth)).transpose()? })
    }

    fn connection(&self, connective: Connective, pair: Pair<'_>, depth: usize) -> Result<Form> {
        let whole = span_of(&pair);
        let operands = Parts::of(pair).step_by(2).map(|operand| {
            if let Some(tier) = trailing_tier(operand.clone()).filter(|_| connective != Connective::Then) {
                return Err(self.unclear_tier(&whole, &span_of(&operand), &span_of(&tier)));
            }
            self.nested(operand, depth)
        });
        Ok(Form::Connect(connective, operands.collect::<Result<_>>()?))
    }

    fn unclear_tier(&self, whole: &Span, operand: &Span, tier: &Span) -> crate::Error {
        let piece = |span: Span| expected::abridged(self.slice(&span));
        let before = piece(whole.start..operand.start);
        let body = piece(operand.start..tier.start);
        let on = piece(tier.clone());
        let after = piece(operand.end..whole.end);
        let all = format!("({before} {body} {after}").replace("( ", "(");
        let one = format!("{before} ({body} {on}) {after}");
        let help = format!("for all of it write `{}) {on}`; for one operand, `{}`", all.trim_end(), one.trim());
        self.error(tier, "this tier could cover one operand or all of them", help)
    }

    fn comparison(&self, pair: Pair<'_>, depth: usize) -> Result<Form> {
        let whole = span_of(&pair);
        let mut parts = Parts::of(pair);
        let (left, sign, right) = (parts.required()?, parts.required()?, parts.required()?);
        if let Some(second) = parts.next() {
            return Err(self.error(
                &span_of(&second),
                "comparisons do not chain",
                "join two with `and`: `(a <= b) and (b <= c)`",
            ));
        }
        if let Some(not) = leading_not(&left) {
            let left_end = span_of(&left).end;
            let body = expected::abridged(self.slice(&(not.end..left_end)));
            let rest = expected::abridged(self.slice(&(left_end..whole.end)));
            let help = format!("write `not ({body} {rest})` or `(not {body}) {rest}`");
            return Err(self.error(&not, "this `not` could negate the comparison or its left side", help));
        }
        let comparator = match sign.as_str() {
            "|=" | "⊨" => Comparator::Satisfies,
            "|/=" | "⊭" | "⊨\u{338}" => Comparator::NotSatisfies,
            "==" => Comparator::Equal,
            "<=" | "⊑" | "≤" => Comparator::AtMost,
            ">=" | "≥" => Comparator::AtLeast,
            _ => Comparator::NotEqual,
        };
        Ok(Form::Compare(comparator, Box::new([self.nested(left, depth)?, self.nested(right, depth)?])))
    }
}
