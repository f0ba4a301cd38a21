//! A witness as words that a reader can try.

use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::classes::{Class, Insertion, Pumped, Witness};
use serde::Serialize;
use std::fmt;

/// Words are spaced, and `xⁿ` is x written n times.
#[derive(Serialize)]
pub struct Evidence {
    pub accepted: Vec<String>,
    pub rejected: Vec<String>,
    /// The n for which this holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// Why that rules the class out.
    pub argument: String,
}

pub fn spaced(alphabet: &Alphabet, word: &[Symbol]) -> String {
    alphabet.spell_with(word, " ")
}

impl Evidence {
    pub fn new(alphabet: &Alphabet, class: Class, witness: &Witness) -> Self {
        let show = |word: &Pumped| vec![word.spell(alphabet)];
        let every_n = |from| Some(if from > 1 { format!("for every n from {from}") } else { "for every n".to_owned() });
        let (inside, outside, when) = match witness {
            Witness::Endless(word) => (show(word), Vec::new(), every_n(0)),
            Witness::Substitution { prefixes, shared, suffixes } => {
                let join =
                    |prefix: usize, suffix: usize| show(&Pumped::around(&prefixes[prefix], shared, &suffixes[suffix]));
                ([join(0, 0), join(1, 1)].concat(), join(0, 1), every_n(0))
            }
            Witness::Deletion(deletion) => {
                (vec![spaced(alphabet, &deletion.word)], vec![spaced(alphabet, &deletion.without())], None)
            }
            Witness::Lookalikes { inside, outside, from } => (show(inside), show(outside), every_n(*from)),
            Witness::Counter { word, period } => {
                let [yes, no] = [0, 1].map(|first| format!("{first}, {}, {}, …", first + period, first + 2 * period));
                (show(word), Vec::new(), Some(format!("for n = {yes} but not for n = {no}")))
            }
        };
        let (accepted, rejected) = if class.is_complement() { (outside, inside) } else { (inside, outside) };
        Self { accepted, rejected, when, argument: argument(class).to_owned() }
    }

    /// That a symbol belongs on any tier, given whether the word with it is accepted.
    pub fn of_insertion(alphabet: &Alphabet, insertion: &Insertion, is_accepted: bool) -> Self {
        let [with, without] = [&insertion.word, &insertion.without()].map(|word| vec![spaced(alphabet, word)]);
        let (accepted, rejected) = if is_accepted { (with, without) } else { (without, with) };
        Self {
            accepted,
            rejected,
            when: None,
            argument: format!("any tier needs {}", alphabet.spelling(insertion.symbol())),
        }
    }
}

fn argument(class: Class) -> &'static str {
    match class {
        Class::Finite => "those are infinitely many words",
        Class::Sl | Class::Tsl => {
            "suffix substitution fails: the accepted words share the repeated part, and swapping what follows it gives the rejected one"
        }
        Class::CoSl | Class::TcoSl => {
            "suffix substitution fails in the complement: the rejected words share the repeated part, and swapping what follows it gives the accepted one"
        }
        Class::Sp => "the rejected word is a subsequence of the accepted one, so it cannot break a ban",
        Class::CoSp => {
            "the accepted word is a subsequence of the rejected one, so the complement is not closed under deletion"
        }
        Class::Lt | Class::Tlt => "the two words have the same factors of length n, boundaries included",
        Class::Pt => "the two words have the same subsequences of up to n symbols",
        Class::Ltt | Class::Tltt => "the two words have each factor of length n equally often, counting up to n",
        Class::Definite => "the two words end in the same n symbols",
        Class::ReverseDefinite => "the two words start with the same n symbols",
        Class::GeneralizedDefinite => "the two words start with the same n symbols, and end in the same n symbols",
        Class::Fo2 => {
            "one word only adds symbols of the repeated part amid its repetitions, which two variables cannot see once n is large"
        }
        Class::StarFree | Class::Regular => "the verdict keeps changing however large n grows, so the language counts",
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clause =
            |verb, words: &[String]| (!words.is_empty()).then(|| format!("{verb} \"{}\"", words.join("\" and \"")));
        let mut clauses: Vec<String> =
            [clause("accepts", &self.accepted), clause("rejects", &self.rejected)].into_iter().flatten().collect();
        if self.rejected.len() > self.accepted.len() {
            clauses.reverse();
        }
        f.write_str(&clauses.join(" but "))?;
        self.when.iter().try_for_each(|when| write!(f, ", {when}"))
    }
}
