//! Whether a language is in one class.

use super::summary::{Row, least_k, tier_text, with_tier};
use super::witness::Evidence;
use crate::automaton::Automaton;
use crate::automaton::classes::{Insertion, LeastK, Standing, Verdict};
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
pub struct Membership {
    pub class: &'static str,
    #[serde(skip)]
    long_name: &'static str,
    /// Missing if a limit was reached.
    pub belongs: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<usize>,
    /// In place of `k`, if the search for it reached a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k_at_least: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tier: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Evidence>,
    /// Why no tier can hide a symbol of the witness.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub on_every_tier: Vec<Evidence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
}

impl Membership {
    pub fn new(automaton: &Automaton, Standing { class, verdict, k }: &Standing) -> Self {
        let alphabet = automaton.alphabet();
        let (tier, witness, insertions) = match verdict {
            Ok(Verdict::Yes { tier }) => (tier.as_ref(), None, &[][..]),
            Ok(Verdict::No { witness, on_every_tier }) => (None, Some(witness), &on_every_tier[..]),
            Err(_) => (None, None, &[][..]),
        };
        let matters =
            |insertion: &Insertion| Evidence::of_insertion(alphabet, insertion, automaton.accepts(&insertion.word));
        Self {
            class: class.name(),
            long_name: class.names().1,
            belongs: verdict.as_ref().ok().map(Verdict::holds),
            k: if let Some(LeastK::Exactly(k)) = k { Some(*k) } else { None },
            k_at_least: if let Some(LeastK::AtLeast(k)) = k { Some(*k) } else { None },
            tier: tier.map(|tier| tier_text(alphabet, tier)),
            witness: witness.map(|witness| Evidence::new(alphabet, *class, witness)),
            on_every_tier: insertions.iter().map(matters).collect(),
            limit: verdict.as_ref().err().map(|error| error.message().to_owned()),
        }
    }

    pub(super) fn row(&self) -> Row {
        Row { class: self.class, belongs: self.belongs, k: self.k, detail: self.detail() }
    }

    /// The k and tier, the witness or the limit, on one line.
    fn detail(&self) -> String {
        let parts = [
            least_k(self.k, self.k_at_least),
            self.tier.as_deref().map(with_tier),
            self.witness.as_ref().map(Evidence::to_string),
            self.limit.clone(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Membership {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(witness) = &self.witness else {
            let with = if self.k.or(self.k_at_least).is_some() { " with least" } else { "" };
            return f.write_str(format!("the language is {}{with} {}", self.long_name, self.detail()).trim_end());
        };
        write!(f, "the language is not {}: it {witness}\n{}", self.long_name, witness.argument)?;
        self.on_every_tier.iter().try_for_each(|reason| write!(f, "\n{}: it {reason}", reason.argument))
    }
}
