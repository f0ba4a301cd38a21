//! What weighted grammars say of words.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::alphabet::{Corpus, Symbol};
use crate::phrase::counted;
use crate::report::marked::abridged;
use crate::report::reason::Reason;
use crate::report::weights::{Correlation, Penalty, RatedScore, Score, Separation, score_table, tableau};
use crate::value::{Number, Value, Word};
use crate::weighted::{Pairings, Ratings, Scorer, WeightedGrammar, rank_correlation};
use crate::{Error, Result};
use std::sync::Arc;

const G: Parameter = Parameter::required("g", Takes::Weights);
const WORD: Parameter = Parameter::required("word", Takes::Word);
const WORDS: Parameter = Parameter::required("words", Takes::Words);

/// The decimals of a word's score, and the digits of its probability.
const DIGITS: usize = 10;
/// The decimals of a figure about many words.
const FIGURE_PLACES: usize = 4;

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "penalty",
        parameters: &[G, WORD],
        effect: Effect::Computes,
        help: "The sum of weight times violations, with the rows that the word violates.",
        example: "use letters; weights g = { 2: not <a a>; -0.5: not <b #> }; penalty(g, \"aaab\")",
        run: |call| {
            let word: Word = call.get("word")?;
            let penalty = Penalty::new(&*grammar(call)?, &word.symbols, call.watch())?;
            Ok(Value::Number(penalty.penalty.clone()).because(penalty))
        },
    },
    Builtin {
        name: "probability",
        parameters: &[G, WORD],
        effect: Effect::Computes,
        help: "exp(−penalty), divided by the exact sum of that over all words of the same length.",
        example: "alphabet ab = {a b}; weights g = { 2: not <a a> }; probability(g, \"ab\")",
        run: |call| {
            let word: Word = call.get("word")?;
            let probability = scorer(call)?.log_probability(&word.symbols, call.watch())?.exp();
            let reason = Score { log_length_probability: None, ..reason(call, &word.symbols)? };
            Ok(Value::Number(Number::significant(probability, DIGITS)).because(reason))
        },
    },
    Builtin {
        name: "score",
        parameters: &[G, WORDS],
        effect: Effect::Computes,
        help: "The natural log of a word's probability, plus that of its length if the grammar was learned. Several words give a table.",
        example: "alphabet ab = {a b}; weights g = { 2: not <a a> }; score(g, \"aab\")",
        run: score,
    },
    Builtin {
        name: "violations",
        parameters: &[G, WORDS],
        effect: Effect::Computes,
        help: "A tableau: how often each word violates each row, and its penalty.",
        example: "use letters; weights g = { 2: not <a a>; 0.5: <b> }; violations(g, {\"aaa\", \"ab\"})",
        run: |call| tableau(&*grammar(call)?, &*call.words("words")?, call.watch()).map(Value::report),
    },
    Builtin {
        name: "correlation",
        parameters: &[G, Parameter::required("ratings", Takes::Ratings)],
        effect: Effect::Computes,
        help: "Spearman's ρ between the scores of words and their ratings. `save` draws the scatter plot, or writes its points.",
        example: "features kelu = table(\"kelu-features.tsv\"); weights g = { 3: not <[-syllabic] [-syllabic]> }; correlation(g, ratings(\"kelu-ratings.tsv\"))",
        run: correlation,
    },
    Builtin {
        name: "separation",
        parameters: &[G, Parameter::required("data", Takes::Words)],
        effect: Effect::Computes,
        help: "Of all pairs of a well-formed and an ill-formed word, the percentage in which the first scores higher.",
        example: "use letters; weights g = { 3: not <# b n> }; separation(g, {\"blik\", *\"bnik\", *\"bzik\"})",
        run: separation,
    },
    Builtin {
        name: "surprisal",
        parameters: &[G, WORDS],
        effect: Effect::Computes,
        help: "The bits that the grammar needs for each symbol of these words, the end of each word counted as one.",
        example: "alphabet ab = {a b}; weights g = { 2: not <a a> }; surprisal(g, {\"abab\", \"bba\"})",
        run: surprisal,
    },
];

fn grammar(call: &Call<'_>) -> Result<Arc<WeightedGrammar>> {
    call.get("g")
}

fn scorer(call: &Call<'_>) -> Result<Arc<Scorer>> {
    grammar(call)?.scorer(call.watch())
}

fn reason(call: &Call<'_>, word: &[Symbol]) -> Result<Score> {
    let grammar = grammar(call)?;
    Ok(Score {
        penalty: Penalty::new(&grammar, word, call.watch())?,
        length: word.len(),
        log_normalizer: scorer(call)?.log_normalizer(word.len(), call.watch())?,
        log_length_probability: grammar.lengths().map(|lengths| lengths.log_probability(word.len())),
    })
}

fn score(call: &Call<'_>) -> Result<Value> {
    if !matches!(call.get("words")?, Value::Text(_) | Value::Word(_)) {
        return score_table(&*grammar(call)?, &*call.words("words")?, call.watch()).map(Value::report);
    }
    let words = call.words("words")?;
    let word = words.get(0).word;
    let score = scorer(call)?.score(word, call.watch())?;
    Ok(Value::Number(Number::rounded(score, DIGITS)).because(reason(call, word)?))
}

fn scores(call: &Call<'_>, words: &Corpus) -> Result<Vec<f64>> {
    let scorer = scorer(call)?;
    let mut stream = scorer.stream();
    words.iter().map(|entry| call.watch().check().and_then(|()| stream.score(entry.word, call.watch()))).collect()
}

fn figure(value: f64) -> Value {
    Value::Number(Number::rounded(value, FIGURE_PLACES))
}

fn correlation(call: &Call<'_>) -> Result<Value> {
    let ratings: Ratings = call.get("ratings")?;
    let scores = scores(call, ratings.words())?;
    let rho = rank_correlation(&scores, ratings.means()).ok_or_else(|| {
        Error::new("the grammar gives all the rated words the same score, so there is no correlation")
            .with_help("`violations` shows which rows they violate")
    })?;
    let rated = ratings.words().iter().zip(scores).zip(ratings.means());
    let spell = |word| ratings.words().alphabet().spell(word);
    let words = rated.map(|((entry, score), &rating)| RatedScore { word: spell(entry.word), score, rating });
    Ok(figure(rho).because(Correlation { rho, words: words.collect() }))
}

fn separation(call: &Call<'_>) -> Result<Value> {
    let data = call.words("data")?;
    let [good, bad] = [false, true].map(|mark| data.filter(|entry| entry.ill_formed == mark));
    let (good_scores, bad_scores) = (scores(call, &good)?, scores(call, &bad)?);
    let by_score = |one: &(usize, &f64), other: &(usize, &f64)| one.1.total_cmp(other.1);
    let worst = good_scores.iter().enumerate().min_by(by_score);
    let best = bad_scores.iter().enumerate().max_by(by_score);
    let (Some(worst), Some(best)) = (worst, best) else {
        let missing = if good.is_empty() { "well-formed" } else { "ill-formed" };
        let error = Error::new(format!("the data has no {missing} word, so there is no pair to compare"))
            .with_help("give both kinds, as in `{\"blik\", *\"bnik\"}`, or a file with a column of labels");
        return Err(call.blame("data", error));
    };
    let cited = |words: &Corpus, (index, &score)| (abridged(words.alphabet(), words.get(index).word), score);
    let pairings = Pairings::of(&good_scores, &bad_scores);
    let Pairings { higher, tied, lower } = pairings;
    let reason =
        Separation { higher, tied, lower, worst_well_formed: cited(&good, worst), best_ill_formed: cited(&bad, best) };
    Ok(figure(100.0 * higher as f64 / pairings.total() as f64).because(reason))
}

fn surprisal(call: &Call<'_>) -> Result<Value> {
    let words = call.words("words")?;
    if words.is_empty() {
        return Err(call.blame("words", Error::new("there are no words to measure").with_help("give at least one")));
    }
    let bits = scorer(call)?.surprisal(words.iter().map(|entry| entry.word), call.watch())?;
    let proviso = if grammar(call)?.lengths().is_some() { "" } else { ", given their lengths" };
    let reason = Reason::saying(format!("bits per symbol, over {}{proviso}", counted(words.len(), "word")));
    Ok(figure(bits).because(reason))
}

/// `sample` for a weighted grammar. One without lengths takes the default.
pub(super) fn sample(call: &Call<'_>, grammar: &WeightedGrammar) -> Result<Value> {
    let has_own_lengths = grammar.lengths().is_some() && call.argument("length").is_none();
    let length = if has_own_lengths { None } else { Some(call.get("length")?) };
    let words = grammar.scorer(call.watch())?.sample(call.get("n")?, length, call.get("seed")?, call.watch())?;
    Ok(Corpus::of_many_words(grammar.alphabet(), &words, call.watch())?.into())
}
