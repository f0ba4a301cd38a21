//! What `rules()` says of its result.

use super::{Datum, few, figures, percent};
use crate::alphabet::Corpus;
use crate::learn::rules;
use crate::phrase::{aligned, counted, grouped, indented};
use crate::report::marked::abridged;
use crate::value::source;
use serde::Serialize;
use std::fmt;

/// How many exceptions the text shows.
pub(super) const SHOWN: usize = 10;

pub(super) fn marked(f: &mut fmt::Formatter<'_>, verb: &str, data: &[Datum]) -> fmt::Result {
    if data.is_empty() { Ok(()) } else { write!(f, "\n{verb}, though marked ill-formed: {}", few(data)) }
}

#[derive(Serialize)]
pub struct RulesReport {
    pub pairs: usize,
    pub right: usize,
    /// How many would be right if nothing were changed.
    pub unchanged: usize,
    pub too_little_data: bool,
    /// Whether the search stopped at the limit on its steps.
    pub cut_short: bool,
    pub rules: Vec<RuleRow>,
    pub exceptions: Vec<Miss>,
    /// Marked ill-formed, but produced.
    pub wrongly_accepted: Vec<Datum>,
}

#[derive(Serialize)]
pub struct RuleRow {
    pub rule: String,
    /// How many pairs it changes, and how many of those come out right.
    pub applies: usize,
    pub right: usize,
}

#[derive(Serialize)]
pub struct Miss {
    #[serde(flatten)]
    pub pair: Datum,
    /// What the rules give instead, if anything.
    pub gives: Option<String>,
}

impl RulesReport {
    pub fn of(learned: &rules::Learned, corpus: &Corpus) -> Self {
        let row = |it: &rules::Support| RuleRow { rule: source::rule(&it.rule), applies: it.applies, right: it.right };
        let miss = |&index: &usize| Miss {
            pair: Datum::at(corpus, index),
            gives: learned.function.apply(corpus.get(index).word).ok().map(|it| abridged(corpus.alphabet(), &it)),
        };
        let pairs = corpus.well_formed().count();
        Self {
            pairs,
            right: pairs - learned.exceptions.len(),
            unchanged: learned.unchanged,
            too_little_data: learned.too_little_data,
            cut_short: learned.cut_short,
            rules: learned.support.iter().map(row).collect(),
            exceptions: learned.exceptions.iter().map(miss).collect(),
            wrongly_accepted: Datum::all(corpus, &learned.wrongly_accepted),
        }
    }
}

impl fmt::Display for RulesReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {}: ", counted(self.rules.len(), "rule"), counted(self.pairs, "pair"))?;
        let [right, unchanged] = [self.right, self.unchanged].map(|part| percent(part, self.pairs));
        write!(f, "{} right ({right}); changing nothing gets {unchanged}", grouped(self.right))?;
        if self.too_little_data {
            f.write_str("\ntoo little data: with so few pairs, rules may be missing, too narrow or too wide")?;
        }
        if self.rules.is_empty() && !self.exceptions.is_empty() {
            f.write_str("\nno rule: none explains enough of the differences to be worth stating")?;
        }
        if self.cut_short {
            f.write_str("\nthe search stopped at its limit; with `--limit 10` it may explain more of the exceptions")?;
        }
        if !self.rules.is_empty() {
            let header = ["changes", "right", "rule"].map(str::to_owned).to_vec();
            let rows = self.rules.iter().map(|row| vec![grouped(row.applies), grouped(row.right), row.rule.clone()]);
            write!(f, "\n{}", figures([header].into_iter().chain(rows).collect()))?;
        }
        if !self.exceptions.is_empty() {
            let row = |miss: &Miss| {
                let gives = miss.gives.as_deref().map_or_else(|| "no output".to_owned(), source::text);
                vec![
                    miss.pair.to_string(),
                    format!("the rules give {gives}"),
                    miss.pair.place.clone().unwrap_or_default(),
                ]
            };
            let rows: Vec<_> = self.exceptions.iter().take(SHOWN).map(row).collect();
            write!(f, "\n{}:\n{}", counted(self.exceptions.len(), "exception"), indented(aligned(&rows, "  "), "  "))?;
            if let Some(more) = self.exceptions.len().checked_sub(SHOWN).filter(|&more| more > 0) {
                write!(f, "\n  and {} more; `rejected(f, pairs)` gives them all", grouped(more))?;
            }
        }
        marked(f, "produced", &self.wrongly_accepted)
    }
}
