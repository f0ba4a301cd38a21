//! Reports on functions: `check` on pairs, and what SOSFIA says of its sample.

use super::marked::abridged;
use crate::alphabet::{Alphabet, Entry, Symbol};
use crate::function::{Action, Function, FunctionStep, Learned, NoOutput, Outputs};
use crate::phrase::{aligned, counted, grouped, indented, listed};
use crate::value::source;
use serde::Serialize;
use std::fmt;

/// How many wrong pairs get a derivation in the text.
pub const MISTAKES_SHOWN: usize = 50;
/// A longer derivation leaves out the steps that change nothing.
const SHORT_DERIVATION: usize = 8;
const VARIANTS_SHOWN: usize = 64;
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
    pub rules: Vec<RuleUse>,
    /// How many of the pairs, from the first on, `rules` is about.
    pub counted: usize,
    pub mistakes: Vec<Mistake>,
}

/// A step of a function, and how many of the checked words it changes.
#[derive(Serialize)]
pub struct RuleUse {
    pub rule: String,
    pub changes: usize,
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

/// One line of a derivation.
#[derive(Serialize)]
pub struct Stage {
    pub step: String,
    pub changed: bool,
    /// Several forms, which optional rules give, stand with `~` between them.
    pub output: Option<String>,
    /// Why there is no output.
    pub cause: Option<String>,
}

/// The forms of one word, with the linguist's sign for variants between them.
pub fn variants(alphabet: &Alphabet, forms: &[Vec<Symbol>]) -> String {
    let mut shown: Vec<String> = forms.iter().take(VARIANTS_SHOWN).map(|form| abridged(alphabet, form)).collect();
    shown.extend((forms.len() > VARIANTS_SHOWN).then(|| format!("… ({} in all)", grouped(forms.len()))));
    shown.join(" ~ ")
}

/// What a derivation calls each step: its name, or else its source.
pub fn step_titles(function: &Function) -> Vec<String> {
    let title = |step: &FunctionStep| match (&step.name, &step.action) {
        (Some(name), _) => name.to_string(),
        (None, Action::Rule(rule)) => source::rule(rule),
        (None, _) => "the machine".to_owned(),
    };
    function.steps().iter().map(title).collect()
}

/// What becomes of a word, step by step.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Derivation {
    #[serde(skip)]
    pub input: String,
    pub stages: Vec<Stage>,
}

impl Derivation {
    /// `forms` are what the steps with these `titles` make of the word, in turn.
    pub fn new(alphabet: &Alphabet, titles: &[String], word: &[Symbol], forms: &[Result<Outputs, NoOutput>]) -> Self {
        let input = [word.to_vec()];
        let mut before = &input[..];
        let mut stages = Vec::new();
        for (form, title) in forms.iter().zip(titles) {
            let output = form.as_deref().ok();
            stages.push(Stage {
                step: title.clone(),
                changed: output != Some(before),
                output: output.map(|forms| variants(alphabet, forms)),
                cause: form.as_ref().err().map(ToString::to_string),
            });
            before = output.unwrap_or(before);
        }
        Self { input: abridged(alphabet, word), stages }
    }

    /// The stages that are worth showing: all of a short derivation, and the changes of a long one.
    pub fn shown(&self) -> impl Iterator<Item = &Stage> {
        self.stages.iter().filter(|stage| stage.changed || Self::shows_idle_steps(self.stages.len()))
    }

    pub fn shows_idle_steps(steps: usize) -> bool {
        steps <= SHORT_DERIVATION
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
        match self.shown().map(row).collect::<Vec<_>>() {
            rows if rows.is_empty() => f.write_str("no rule changes it"),
            rows => f.write_str(&aligned(&rows, "  ")),
        }
    }
}

impl Mistake {
    pub fn new(alphabet: &Alphabet, pair: Entry<'_>, derivation: Derivation) -> Self {
        let input = abridged(alphabet, pair.word);
        Self {
            expected: abridged(alphabet, pair.output),
            ill_formed: pair.ill_formed,
            output: derivation.stages.last().map_or_else(|| Some(input.clone()), |stage| stage.output.clone()),
            place: pair.origin.map(|origin| origin.to_string()),
            derivation,
            input,
        }
    }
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
        if !self.rules.is_empty() {
            let part = if self.counted < self.pairs {
                format!(" of the first {}", grouped(self.counted))
            } else {
                String::new()
            };
            let row = |one: &RuleUse| vec![one.rule.clone(), format!("changes {}{part}", grouped(one.changes))];
            write!(f, "\n{}", indented(aligned(&self.rules.iter().map(row).collect::<Vec<_>>(), "  "), "  "))?;
        }
        self.mistakes.iter().take(MISTAKES_SHOWN).try_for_each(|mistake| write!(f, "\n{}", indented(mistake, "  ")))?;
        if self.wrong > MISTAKES_SHOWN {
            let more = counted(self.wrong - MISTAKES_SHOWN, "more wrong pair");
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
    pub fn new(learned: &Learned, ill_formed_given: &[Entry<'_>]) -> Self {
        let quoted = |word| source::text(&abridged(learned.alphabet(), word));
        let given = ill_formed_given.iter().map(|pair| format!("{} -> {}", quoted(pair.word), quoted(pair.output)));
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
