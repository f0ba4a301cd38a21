//! Formulas, and structures as first-order sentences, in LaTeX's mathematics.

use super::patterns::{chain, pattern, set, slot, text};
use super::sentence::ClaimWriter;
use super::text::escaped;
use crate::formula::sentence::{Claim, Predicate};
use crate::formula::{Atom, Formula, Node};
use crate::phrase::grouped;
use crate::structure::Structure;
use crate::{Error, ErrorKind, Result};

/// A formula with more literals than this is no formula for a paper.
const MOST_LITERALS: u64 = 10_000;
/// A formula with more literals than this gets a line for each operand.
const ON_ONE_LINE: u64 = 3;
/// Past this many, the inequalities of a structure's sentence are abbreviated.
const MOST_INEQUALITIES: usize = 500;

/// Lines of mathematics, set flush left, each of which breaks by itself where it is too long.
pub fn lines(lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines.into_iter().map(|line| format!("  \\hangindent=3em ${line}$\\par\n")).collect();
    format!(
        "\\begin{{flushleft}}\\setlength{{\\parskip}}{{3pt}}\\setlength{{\\lineskip}}{{3pt}}\\binoppenalty=0\n{lines}\\end{{flushleft}}\n"
    )
}

const CLAIMS: ClaimWriter<'static> = ClaimWriter { slot: &slot, operand: &operand };

/// The sentence that holds of just the structures which have this one as a sub-structure.
pub fn sentence(structure: &Structure) -> String {
    let written = Claim::of_structure(structure, MOST_INEQUALITIES).and_then(|(claim, has_inequalities)| {
        CLAIMS.claim(&claim, if has_inequalities { "" } else { " \\land \\bigwedge_{i \\neq j} {x_i \\neq x_j}" })
    });
    // A structure's relations all go together, and it holds no automaton, so nothing here fails.
    written.unwrap_or_default()
}

/// A predicate's definition, and those of the predicates that it uses.
pub fn predicate(predicate: &Predicate) -> Result<String> {
    let others = CLAIMS.definitions(std::iter::once(&predicate.body))?;
    Ok(lines([CLAIMS.definition(predicate)?].into_iter().chain(others)))
}

#[deny(clippy::wildcard_enum_match_arm)]
fn atom(atom: &Atom) -> Result<String> {
    match atom {
        Atom::Pattern(slots) => Ok(chain(slots)),
        Atom::Regular(regular) => Ok(pattern(regular.items())),
        Atom::Structure(shape) => Ok(shape.as_pattern().map_or_else(|| sentence(shape), |slots| chain(&slots))),
        Atom::Sentence(logic) => CLAIMS.claim(logic.claim(), ""),
        Atom::Automaton(..) => Err(Error::new("this formula holds an automaton, which has no notation in logic")
            .with_help("save it as `.svg` or `.dot`, or save the automaton by itself as `.tex`")),
    }
}

/// The sign between a node's operands, if it has several.
fn connective(node: &Node) -> Option<&'static str> {
    match node {
        Node::And(_) => Some("\\land"),
        Node::Or(_) => Some("\\lor"),
        Node::Implies(..) => Some("\\rightarrow"),
        Node::Iff(..) => Some("\\leftrightarrow"),
        Node::Constant(_) | Node::Atom(_) | Node::Not(_) | Node::On(..) | Node::Named(..) => None,
    }
}

/// A formula as an operand. Readers of a paper know no order of connectives, so each gets brackets.
fn operand(formula: &Formula) -> Result<String> {
    if let Some(name) = formula.unnamed().as_atom().and_then(Atom::as_regular).and_then(|regular| regular.name()) {
        return Ok(text(name));
    }
    let node = formula.unnamed().node();
    let is_compound = connective(node).is_some() || matches!(node, Node::On(..));
    expression(formula).map(|inner| if is_compound { format!("({inner})") } else { inner })
}

fn expression(formula: &Formula) -> Result<String> {
    Ok(match formula.node() {
        Node::Constant(truth) => if *truth { "\\top" } else { "\\bot" }.to_owned(),
        Node::Atom(leaf) => atom(leaf)?,
        Node::Named(_, inner) => expression(inner)?,
        Node::Not(inner) => format!("\\neg {}", operand(inner)?),
        Node::On(inner, tier) => {
            format!("{} \\mathrel{{\\text{{on}}}} {}", operand(inner)?, set(tier))
        }
        node @ (Node::And(_) | Node::Or(_) | Node::Implies(..) | Node::Iff(..)) => {
            let operands: Vec<String> = node.operands().map(operand).collect::<Result<_>>()?;
            operands.join(&format!(" {} ", connective(node).unwrap_or_default()))
        }
    })
}

/// Whether the formula, written out, has no more than `budget` atoms. Constants count, as names can double them too.
fn fits(formula: &Formula, budget: &mut u64) -> bool {
    let mut operands = formula.node().operands().peekable();
    if operands.peek().is_some() {
        return operands.all(|operand| fits(operand, budget));
    }
    budget.checked_sub(1).map(|left| *budget = left).is_some()
}

fn expect_short(whole: &Formula) -> Result<()> {
    let mut budget = MOST_LITERALS;
    if !fits(whole, &mut budget) {
        let message = format!("a formula in LaTeX has at most {} literals", grouped(MOST_LITERALS));
        return Err(Error::of_kind(ErrorKind::Limit, message).with_help("save a part of it, or save it as `.cnpl`"));
    }
    Ok(())
}

/// A formula as one piece of mathematics, without its name.
pub fn inline(whole: &Formula) -> Result<String> {
    expect_short(whole)?;
    expression(whole)
}

/// A formula after its name. A long one has a line for each operand, with that one's name beside it.
pub fn formula(whole: &Formula) -> Result<String> {
    expect_short(whole)?;
    let definitions = CLAIMS.definitions(whole.atoms().filter_map(Atom::as_sentence).map(|logic| logic.claim()))?;
    let name = whole.name().map(|name| format!("\\textit{{{}}} =", escaped(name)));
    let node = whole.unnamed().node();
    let has_names = node.operands().any(|part| part.name().is_some());
    let Some(sign) = connective(node).filter(|_| has_names || whole.literal_count() > ON_ONE_LINE) else {
        return Ok(lines(
            [format!("{} {}", name.unwrap_or_default(), expression(whole)?)].into_iter().chain(definitions),
        ));
    };
    let line = |(index, part): (usize, &Formula)| {
        let sign = if index == 0 { format!("\\phantom{{{sign}}}") } else { format!("{{{sign}}}") };
        let remark = part.name().map(|name| format!(" \\quad\\allowbreak (\\textit{{{}}})", escaped(name)));
        Ok(format!("\\quad {sign}\\; {}{}", operand(part)?, remark.unwrap_or_default()))
    };
    Ok(lines(
        name.into_iter().chain(node.operands().enumerate().map(line).collect::<Result<Vec<_>>>()?).chain(definitions),
    ))
}
