//! Satisfaction by the definition, with the facts that decide it.

use super::atom::Atom;
use super::conjunct::{Conjunct, PartKey};
use super::first_matches::first_matches;
use super::sentence::Witness;
use super::subject::Subject;
use super::tree::{Formula, Node};
use crate::alphabet::Slot;
use crate::{Result, Watch};
use rustc_hash::{FxHashMap, FxHashSet};

/// Compiling a formula's bans is quicker than looking for each once searches have read this many symbols,
/// and there have been more than a few.
const MANY_SYMBOLS: usize = 4_000_000;
const FEW_SEARCHES: usize = 8;

/// One atom or constant that helped to decide a verdict.
#[derive(Clone, Debug)]
pub struct Fact {
    /// The atom with its name and tier; `positive` tells whether the formula wants it.
    pub atom: Conjunct,
    /// Where it is, if it is there: positions as [`super::Locator`] counts them, or a structure's elements.
    pub found: Option<Vec<usize>>,
    /// For a sentence, the values that witness its `exists` or break its `forall`.
    pub witnesses: Vec<Witness>,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub holds: bool,
    /// If it fails, every broken ban and missing requirement; if it holds, what was enough.
    pub facts: Vec<Fact>,
}

/// A node's operands, each with the sign that it has there.
fn signed_operands(part: &Conjunct) -> Vec<Conjunct> {
    if let Node::Implies(premise, conclusion) = part.core.node() {
        return vec![part.below(premise).negated(), part.below(conclusion)];
    }
    part.core.node().operands().map(|operand| part.below(operand)).collect()
}

/// Judges one subject by a formula and its parts, and looks for each atom once.
pub struct Judge<'a> {
    subject: Subject<'a>,
    formula: &'a Formula,
    watch: &'a Watch,
    /// For each part judged so far, as [`Fact::found`].
    found: FxHashMap<PartKey, Option<Vec<usize>>>,
    searches: usize,
}

impl<'a> Judge<'a> {
    pub fn new(subject: Subject<'a>, formula: &'a Formula, watch: &'a Watch) -> Result<Self> {
        subject.domain().join(formula.domain())?;
        Ok(Self { subject, formula, watch, found: FxHashMap::default(), searches: 0 })
    }

    /// Whether the subject satisfies the formula or a part of it, and why.
    /// The part must outlive the judge, whose keys are the addresses of its nodes.
    pub fn judge(&mut self, part: &'a Formula) -> Result<Judgement> {
        let whole = Conjunct::whole(part);
        Ok(Judgement { holds: self.holds(&whole)?, facts: self.facts(whole)? })
    }

    /// After some searches in a long word, finds all the formula's bans in one pass.
    fn locate(&mut self, atom: &Atom, tier: Option<&Slot>) -> Result<Option<Vec<usize>>> {
        self.searches += 1;
        if let Subject::Word(alphabet, word) = self.subject
            && self.searches == FEW_SEARCHES.max(MANY_SYMBOLS / word.len().max(1))
        {
            let mut bans = self.formula.conjuncts();
            bans.retain(|part| part.banned_pattern().is_some());
            let matches = first_matches(&bans, alphabet, word, self.watch)?;
            self.found.extend(bans.iter().map(Conjunct::key).zip(matches));
        }
        atom.find(self.subject, tier, self.watch)
    }

    /// Whether the part, with its sign, is true of the subject.
    fn holds(&mut self, part: &Conjunct) -> Result<bool> {
        let key = part.key();
        if let Some(found) = self.found.get(&key) {
            return Ok(found.is_some() == part.positive);
        }
        self.watch.check()?;
        let operands = signed_operands(&Conjunct { positive: true, ..part.clone() });
        let truths = operands.iter().map(|operand| self.holds(operand)).collect::<Result<Vec<bool>>>()?;
        let found = match part.core.node() {
            Node::Atom(atom) => self.locate(atom, part.tier.as_ref())?,
            Node::Constant(value) => value.then(Vec::new),
            Node::Or(_) | Node::Implies(..) => truths.contains(&true).then(Vec::new),
            Node::Iff(..) => (truths.first() == truths.last()).then(Vec::new),
            Node::And(_) | Node::Not(_) | Node::On(..) | Node::Named(..) => (!truths.contains(&false)).then(Vec::new),
        };
        let holds = found.is_some() == part.positive;
        self.found.insert(key, found);
        Ok(holds)
    }

    /// The atoms reached through the operands that agree with their parent's verdict.
    fn facts(&mut self, whole: Conjunct) -> Result<Vec<Fact>> {
        let mut facts = Vec::new();
        let mut pending = vec![whole];
        let mut seen = FxHashSet::default();
        while let Some(part) = pending.pop() {
            if !seen.insert(part.key()) {
                continue;
            }
            let holds = self.holds(&part)?;
            let operands = signed_operands(&part);
            if operands.is_empty() {
                let found = self.found.get(&part.key()).cloned().flatten();
                let witnesses =
                    part.core.as_atom().map(|atom| atom.witnesses(self.subject, part.tier.as_ref(), self.watch));
                facts.push(Fact { found, witnesses: witnesses.transpose()?.unwrap_or_default(), atom: part });
                continue;
            }
            for operand in operands.into_iter().rev() {
                if self.holds(&operand)? == holds {
                    pending.push(operand);
                } else if matches!(part.core.node(), Node::Iff(..)) {
                    pending.push(operand.negated());
                }
            }
        }
        Ok(facts)
    }
}

impl<'a> Subject<'a> {
    pub fn satisfies(self, formula: &Formula, watch: &'a Watch) -> Result<bool> {
        Judge::new(self, formula, watch)?.holds(&Conjunct::whole(formula))
    }

    /// Whether the subject satisfies the formula, and why.
    pub fn judge(self, formula: &Formula, watch: &'a Watch) -> Result<Judgement> {
        Judge::new(self, formula, watch)?.judge(formula)
    }
}
