//! Questions about a function's machines, and running it over a corpus.

use super::applier::{Applier, Scratch};
use super::direction::Direction;
use super::learned::{Learned, LearnedMachine};
use super::no_output::NoOutput;
use super::sequence::Function;
use super::transducer::MAX_DELAY;
use crate::alphabet::{Corpus, CorpusBuilder, Entry, Symbol};
use crate::phrase::{listed, nearest};
use crate::{Error, Limit, Result, Watch};

impl Function {
    pub fn expect_learned(&self) -> Result<&Learned> {
        self.learned().ok_or_else(|| {
            Error::new("this function was not learned by `sosfia`")
                .with_help("for example: learn f = sosfia() from data")
        })
    }

    /// The learned machine for the feature of this name.
    pub fn machine_for(&self, name: &str) -> Result<&LearnedMachine> {
        let machines = self.expect_learned()?.machines();
        let alphabet = self.alphabet();
        if machines.iter().all(|machine| machine.feature.is_none()) {
            return Err(Error::new("this function has one machine over whole symbols, and none for a feature")
                .with_help("learn it with `sosfia()` under a `features` table"));
        }
        alphabet.feature(name).and_then(|feature| machines.get(feature.index())).ok_or_else(|| {
            let names = alphabet.features().map(|feature| alphabet.feature_name(feature));
            let help = match nearest(name, names.clone()) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => format!("the features are {}", listed(names, 40)),
            };
            Error::new(format!("there is no feature `{name}`")).with_help(help)
        })
    }

    /// The states of the skeletons that SOSFIA filled, or of one feature's. For any other function, those of
    /// its deterministic machine, which reads from the left if it can. An optional rule has none, so the states of
    /// the machine that is saved are counted.
    pub fn state_count(&self, feature: Option<&str>, watch: &Watch) -> Result<u64> {
        if let Some(name) = feature {
            return Ok(self.machine_for(name)?.skeleton.state_count());
        }
        if let Some(learned) = self.learned() {
            return Ok(learned
                .machines()
                .iter()
                .map(|machine| machine.skeleton.state_count())
                .fold(0, u64::saturating_add));
        }
        if self.is_optional() {
            return Ok(self.relation(watch)?.state_count() as u64);
        }
        for direction in [Direction::Rightward, Direction::Leftward] {
            if let Some(machine) = self.deterministic(direction, watch)? {
                return Ok(machine.state_count() as u64);
            }
        }
        let reason = format!("from either side it must hold back over {MAX_DELAY} symbols");
        Err(Error::new(format!("this function has no deterministic machine: {reason}"))
            .with_help("count the states of its rules one by one"))
    }

    /// For each pair, whether its output is among the function's; None where the function gives none.
    pub fn agreement(&self, pairs: &Corpus, watch: &Watch) -> Result<Vec<Option<bool>>> {
        let applier = Applier::new(self, watch);
        let mut scratch = Scratch::default();
        let agrees = |pair: Entry<'_>| {
            watch.check()?;
            let mut is_given = false;
            match applier.each_output(pair.word, &mut scratch, |output| is_given |= output == pair.output) {
                Some(()) => Ok(Some(is_given)),
                None if self.has_too_many_outputs(pair.word) => Err(self.failure(pair.word)),
                None => Ok(None),
            }
        };
        pairs.iter().map(agrees).collect()
    }

    fn has_too_many_outputs(&self, word: &[Symbol]) -> bool {
        self.is_optional() && matches!(self.outputs(word), Err(NoOutput::TooMany))
    }

    /// Each word with each of its outputs. A word without one is an error.
    pub fn pairs_for(&self, words: &Corpus, watch: &Watch) -> Result<Corpus> {
        let applier = Applier::new(self, watch);
        let mut scratch = Scratch::default();
        let mut pairs = CorpusBuilder::pairs(self.alphabet());
        let mut pair_count = 0_usize;
        for (words_done, entry) in words.iter().enumerate() {
            let further_pairs = (pair_count - words_done) as u64;
            watch.within(Limit::Items, further_pairs, "listing the optional outputs", "`cnpl apply` streams them")?;
            let keep = |output: &[Symbol]| {
                pairs.push(Entry { output, ill_formed: false, ..entry });
                pair_count += 1;
            };
            applier.each_output(entry.word, &mut scratch, keep).ok_or_else(|| self.failure(entry.word))?;
        }
        Ok(pairs.build())
    }
}
