//! How many words each rule of a function changes.

use crate::alphabet::Corpus;
use crate::function::Function;
use crate::{Result, Watch};
use rayon::prelude::*;

/// Counting takes each word through the rules one by one, which is far slower than checking it. So only as many
/// words are counted as take this many steps.
const MOST_STEPS: usize = 1_000_000;

/// How many of the pairs were counted, from the first on, and for each step how many of their inputs it changes.
pub(super) fn changes_by_step(function: &Function, pairs: &Corpus, watch: &Watch) -> Result<(usize, Vec<usize>)> {
    let steps = function.steps().len();
    let counted = pairs.len().min(MOST_STEPS / steps.max(1));
    let add_pair = |mut counts: Vec<usize>, index: usize| {
        watch.check()?;
        let word = pairs.get(index).word;
        let mut before = vec![word.to_vec()];
        for (count, forms) in counts.iter_mut().zip(function.stages(word).into_iter().map_while(|stage| stage.ok())) {
            *count += usize::from(forms != before);
            before = forms;
        }
        Ok(counts)
    };
    let sum = |left: Vec<usize>, right: Vec<usize>| Ok(left.iter().zip(right).map(|(a, b)| a + b).collect());
    let counts: Result<_> =
        (0..counted).into_par_iter().try_fold(|| vec![0; steps], add_pair).try_reduce(|| vec![0; steps], sum);
    Ok((counted, counts?))
}
