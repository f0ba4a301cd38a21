//! Reports on functions: `check` on pairs, and what SOSFIA says of its sample.

use super::marked::abridged;
use crate::alphabet::{Corpus, Entry, Symbol};
use crate::function::{Action, Function, FunctionStep, Learned};
use crate::phrase::{aligned, counted, grouped, indented, listed};
use crate::value::{Checked, source};
use crate::{Result, Watch};
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

/// How many wrong pairs get a derivation in the text, and how many in JSON.
const SHOWN: usize = 50;
const DERIVED: usize = 10_000;
/// A longer derivation leaves out the steps that change nothing.
const SHORT_DERIVATION: usize = 8;
const NEEDED_SHOWN: usize = 12;

#[derive(Serialize)]
pub struct PairCheck {
    pub title: String,
    pub passed: bool,
    pub pairs: usize,
    pub right: usize,
    pub wrong: usize,
    /// How many of the wrong ones have no output.
    pub without_output: usize,
    pub mistakes: Vec<Mistake>,
}

#[derive(Serialize)]
pub struct Mistake {
    pub input: String,
    pub expected: String,
    /// The pair is marked `*`, so the mistake is to give it.
    pub ill_formed: bool,
    pub output: Option<String>,
    /// Its file and line.
    pub place: Option<String>,
    pub derivation: Derivation,
}

#[derive(Serialize)]
pub struct Stage {
    pub step: String,
    pub changed: bool,
    pub output: Option<String>,
    /// Why there is no output.
    pub cause: Option<String>,
}

/// What a derivation calls a step: its name, or else its source.
fn title_of(step: &FunctionStep) -> String {
    match (&step.name, &step.action) {
        (Some(name), _) => name.to_string(),
        (None, Action::Rule(rule)) => source::rule(rule),
        (None, _) => "the machine".to_owned(),
    }
}

/// What becomes of a word, step by step.
#[derive(Serialize)]
pub struct Derivation(pub Vec<Stage>);

impl Derivation {
    pub fn of(function: &Function, word: &[Symbol]) -> Self {
        Self::titled(function, &function.steps().iter().map(title_of).collect::<Vec<_>>(), word)
    }

    fn titled(function: &Function, titles: &[String], word: &[Symbol]) -> Self {
        let (forms, mut before) = (function.derivation(word), word);
        let stages = forms.iter().zip(titles).map(|(form, title)| Stage {
            step: title.clone(),
            changed: !form.as_ref().is_ok_and(|form| std::mem::replace(&mut before, form) == form),
            output: form.as_ref().ok().map(|form| abridged(function.alphabet(), form)),
            cause: form.as_ref().err().map(ToString::to_string),
        });
        Self(stages.collect())
    }
}

impl fmt::Display for Derivation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |stage: &Stage| {
            let outcome = match (&stage.output, &stage.cause) {
                (_, Some(cause)) => format!("no output: {cause}"),
                (Some(output), _) if stage.changed => source::text(output),
                _ => "no change".to_owned(),
            };
            vec![stage.step.clone(), outcome]
        };
        let shown = self.0.iter().filter(|stage| stage.changed || self.0.len() <= SHORT_DERIVATION);
        match shown.map(row).collect::<Vec<_>>() {
            rows if rows.is_empty() => f.write_str("no rule changes it"),
            rows => f.write_str(&aligned(&rows, "  ")),
        }
    }
}

impl Mistake {
    fn new(function: &Function, titles: &[String], pair: Entry<'_>) -> Self {
        let (derivation, input) =
            (Derivation::titled(function, titles, pair.word), abridged(function.alphabet(), pair.word));
        Self {
            expected: abridged(function.alphabet(), pair.output),
            ill_formed: pair.ill_formed,
            output: derivation.0.last().map_or_else(|| Some(input.clone()), |stage| stage.output.clone()),
            place: pair.origin.map(|origin| origin.to_string()),
            derivation,
            input,
        }
    }
}

/// The report of `check` on pairs; `title` is the statement as written.
pub fn check_pairs(title: &str, function: &Function, pairs: &Corpus, watch: &Watch) -> Result<Checked> {
    let agreement = function.agreement(pairs, watch)?;
    let wrong = || pairs.iter().zip(&agreement).filter(|(pair, agrees)| (**agrees == Some(true)) == pair.ill_formed);
    let titles: Vec<String> = function.steps().iter().map(title_of).collect();
    let derived = wrong().take((DERIVED * SHORT_DERIVATION / titles.len().max(SHORT_DERIVATION)).max(SHOWN));
    let mistakes = derived.map(|(pair, _)| watch.check().map(|()| Mistake::new(function, &titles, pair)));
    let (mistakes, wrong_count) = (mistakes.collect::<Result<_>>()?, wrong().count());
    let report = PairCheck {
        title: title.to_owned(),
        passed: wrong_count == 0,
        pairs: pairs.len(),
        right: pairs.len() - wrong_count,
        wrong: wrong_count,
        without_output: wrong().filter(|(_, agrees)| agrees.is_none()).count(),
        mistakes,
    };
    Ok(Checked { passed: report.passed, report: Arc::new(report) })
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (input, expected) = (source::text(&self.input), source::text(&self.expected));
        match &self.output {
            _ if self.ill_formed => write!(f, "{input} gives {expected}, which is marked ill-formed")?,
            Some(output) => write!(f, "{input} gives {}, not {expected}", source::text(output))?,
            None => write!(f, "{input} gives no output, not {expected}")?,
        }
        self.place.iter().try_for_each(|place| write!(f, "   {place}"))?;
        write!(f, "\n{}", indented(&self.derivation, "  "))
    }
}

impl fmt::Display for PairCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title, if self.passed { "passed" } else { "FAILED" })?;
        write!(f, "\n  {}: {} right, {} wrong", counted(self.pairs, "pair"), grouped(self.right), grouped(self.wrong))?;
        if self.without_output > 0 {
            write!(f, ", of which {} without output", grouped(self.without_output))?;
        }
        self.mistakes.iter().take(SHOWN).try_for_each(|mistake| write!(f, "\n{}", indented(mistake, "  ")))?;
        if self.wrong > SHOWN {
            let more = counted(self.wrong - SHOWN, "more wrong pair");
            write!(f, "\n  and {more}: --json has their derivations, and `rejected(f, pairs)` gives them all")?;
        }
        Ok(())
    }
}

/// What SOSFIA says of its sample. The text leaves the machines to the function, which prints above it.
#[derive(Serialize)]
pub struct SampleReport {
    pub pairs: usize,
    pub characteristic: bool,
    /// The inputs that the sample lacks, and whether there are more than these.
    pub needed: Vec<String>,
    pub needed_cut_short: bool,
    /// The pairs marked ill-formed that the result gives all the same.
    pub ill_formed_given: Vec<String>,
    pub direction: &'static str,
    pub machines: Vec<source::Machine>,
}

impl SampleReport {
    pub fn of(learned: &Learned, pairs: &Corpus) -> Self {
        let is_given =
            |pair: &Entry<'_>| pair.ill_formed && learned.apply(pair.word).is_ok_and(|output| output == pair.output);
        let quoted = |word| source::text(&abridged(learned.alphabet(), word));
        let given =
            pairs.iter().filter(is_given).map(|pair| format!("{} -> {}", quoted(pair.word), quoted(pair.output)));
        let coverage = learned.coverage();
        Self {
            pairs: coverage.pairs,
            characteristic: coverage.is_characteristic(),
            needed: coverage.needed.iter().map(|word| learned.alphabet().spell(word)).collect(),
            needed_cut_short: coverage.cut_short,
            ill_formed_given: given.collect(),
            direction: source::direction(learned.direction()),
            machines: source::machines(learned),
        }
    }
}

impl fmt::Display for SampleReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.ill_formed_given.is_empty() {
            let count = counted(self.ill_formed_given.len(), "pair");
            writeln!(f, "It gives {count} marked ill-formed: {}.", listed(&self.ill_formed_given, NEEDED_SHOWN))?;
        }
        let sample = format!("The sample of {}", counted(self.pairs, "pair"));
        if self.characteristic {
            return write!(f, "{sample} is characteristic: no other function with these states fits it.");
        }
        writeln!(f, "{sample} is not characteristic: every pair comes out right, but other words may not.")?;
        let needed = listed(self.needed.iter().map(|word| source::text(word)), NEEDED_SHOWN);
        let at_least = if self.needed_cut_short { "at least " } else { "" };
        writeln!(f, "It still needs the outputs of {at_least}{needed}; `needed(f)` gives them as words.")?;
        write!(f, "`rules()` is the learner for natural data.")
    }
}
