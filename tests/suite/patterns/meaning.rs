//! Every engine against the naive reading.

use super::naive::{Maker, Part, ROWS, SYMBOLS, matches, text};
use cnpl::Watch;
use cnpl::alphabet::{AlphabetBuilder, Corpus, Sign};
use cnpl::formula::{Formula, Matcher, Subject, difference_witness, entailment_witness};
use cnpl::interpreter::Session;
use cnpl::learn::evidence::evidence;
use cnpl::syntax::Source;
use cnpl::value::Value;
use cnpl::value::source::{self, Vocabulary};
use std::path::Path;

#[track_caller]
fn run(session: &mut Session, script: &str) {
    let ran = session.run(&Source::new("test", script), Path::new(""), &mut |_, _| Ok(()));
    ran.unwrap_or_else(|error| panic!("{script}\n{error}"));
}

fn table() -> Value {
    let mut builder = AlphabetBuilder::default();
    for (symbol, labels) in ROWS {
        let sign = |label: &str| if label.starts_with('+') { Sign::Plus } else { Sign::Minus };
        let labels = labels.split(' ').map(|label| builder.feature(&label[1..]).with(sign(label))).collect();
        builder.symbol(symbol, labels).unwrap();
    }
    let features = vec![builder.feature("x"), builder.feature("y")];
    builder.node("n", features).unwrap();
    Value::Alphabet(builder.build())
}

fn formula(session: &Session, name: &str) -> Formula {
    let Ok(Value::Formula(formula)) = session.lookup(name) else { panic!("{name} is no formula") };
    formula
}

/// A session in which `p` is a seeded pattern, on the tier `!c` if the seed is a multiple of 3.
struct Case {
    maker: Maker,
    parts: Vec<Part>,
    has_tier: bool,
    script: String,
    session: Session,
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut maker = Maker::new(seed);
        let parts = maker.pattern();
        let has_tier = seed.is_multiple_of(3);
        let tier = if has_tier { " on !c" } else { "" };
        let script = format!(
            "use f; class V = {{a b}}\n{}\nformula p = <{}>{tier}",
            maker.declarations.join("\n"),
            text(&parts)
        );
        let mut session = Session::default();
        session.define("f", table());
        run(&mut session, &script);
        Self { maker, parts, has_tier, script, session }
    }

    fn matches(&self, word: &str) -> Vec<(usize, usize)> {
        matches(&self.parts, &if self.has_tier { word.replace('c', "") } else { word.to_owned() })
    }

    /// The positions of each match that is not empty, in order.
    fn stretches(&self, word: &str) -> Vec<Vec<usize>> {
        let bounded = format!("#{word}#");
        let visible: Vec<usize> = bounded.match_indices(|it| it != 'c' || !self.has_tier).map(|(at, _)| at).collect();
        self.matches(word)
            .into_iter()
            .filter(|(start, end)| start < end)
            .map(|(start, end)| visible[start..end].to_vec())
            .collect()
    }
}

#[test]
fn every_engine_agrees_with_backtracking() {
    let watch = Watch::default();
    let mut verdicts = [0, 0];
    for seed in 0..90 {
        let mut case = Case::new(seed);
        let p = formula(&case.session, "p");
        let alphabet = p.domain().alphabet().unwrap().clone();
        let matcher = Matcher::new(&p, &alphabet, &watch).unwrap();
        let automaton = p.minimal_automaton(&alphabet, &watch).unwrap();
        let only = p.conjuncts().remove(0);
        let ends = only.core.as_atom().unwrap().to_regular().unwrap().match_ends(&watch).unwrap();
        for _ in 0..12 {
            let spelled = case.maker.word();
            let word = alphabet.word(&spelled, &watch).unwrap();
            let about = format!("{}\n\"{spelled}\"", case.script);
            let expected = case.matches(&spelled);
            let holds = !expected.is_empty();
            verdicts[usize::from(holds)] += 1;
            let judgement = Subject::Word(&alphabet, &word).judge(&p, &watch).unwrap();
            assert_eq!(
                [judgement.holds, matcher.scanner().accepts(&word), automaton.accepts(&word)],
                [holds; 3],
                "{about}"
            );

            let mut stops: Vec<usize> = expected.iter().map(|&(_, end)| end).filter(|&end| end > 0).collect();
            stops.sort_unstable();
            stops.dedup();
            assert_eq!(ends.count(&word, only.tier.as_ref().map(|tier| tier.symbols())), stops.len(), "{about}");

            if only.pattern().is_none() {
                let stretches = case.stretches(&spelled);
                let mut listed = Vec::new();
                let finder = only.finder(&watch).unwrap().unwrap();
                finder.each(&word, |positions| listed.push(positions.to_vec()), &watch).unwrap();
                assert_eq!(listed, stretches, "{about}");
                assert_eq!(finder.count([&word[..]].into_iter(), &watch).unwrap(), stretches.len().into(), "{about}");
                let longest_leftmost = stretches.iter().rfind(|it| it[0] == stretches[0][0]);
                let marked = if case.script.contains("..") { stretches.first() } else { longest_leftmost };
                assert_eq!(judgement.facts[0].found.as_ref().filter(|found| !found.is_empty()), marked, "{about}");
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 150), "{verdicts:?}");
}

#[test]
fn a_pattern_reads_back_equal_with_its_names_and_after_they_are_redeclared() {
    let watch = Watch::default();
    for seed in 200..300 {
        let Case { mut session, script, .. } = Case::new(seed);
        for change in ["", "class V = {c d}", "pattern P = <d d>"] {
            run(&mut session, change);
            let value = session.lookup("p").unwrap();
            let printed = source::value_in(&value, &Vocabulary::for_printing(&value, session.names()));
            run(&mut session, &format!("formula again = {printed}"));
            let (p, again) = (formula(&session, "p"), formula(&session, "again"));
            let difference = difference_witness(&p, &again, p.domain().alphabet().unwrap(), &watch).unwrap();
            assert_eq!(difference, None, "{script}\n{change}\n{printed}");
        }
    }
}

#[test]
fn entailment_agrees_with_the_automata() {
    let watch = Watch::default();
    for seed in 500..560 {
        let Case { mut session, script, parts, .. } = Case::new(seed);
        run(&mut session, &format!("formula wider = <{{{}, d d}}>", text(&parts)));
        let (p, wider) = (formula(&session, "p"), formula(&session, "wider"));
        let alphabet = p.domain().alphabet().unwrap().clone();
        for (f, g) in [
            (p.clone(), wider.clone()),
            (wider.clone(), p.clone()),
            (p.negated(), wider.negated()),
            (wider.negated(), p.negated()),
        ] {
            let breaches = Formula::all(vec![f.clone(), g.negated()]).minimal_automaton(&alphabet, &watch).unwrap();
            let witness = entailment_witness(&f, &g, &alphabet, &watch).unwrap();
            assert_eq!(witness.is_none(), breaches.live_state_count() == 0, "{script}");
        }
    }
}

/// Among all words of one length each symbol is as frequent, so they are their own random words.
#[test]
fn the_matches_expected_at_random_are_those_in_all_words() {
    let watch = Watch::default();
    for seed in 400..430 {
        let case = Case::new(seed);
        let p = formula(&case.session, "p");
        let alphabet = p.domain().alphabet().unwrap();
        let spelled = (0..64).map(|n| String::from_iter([n, n / 4, n / 16].map(|digit| SYMBOLS[digit % 4])));
        let words = Corpus::of_words(alphabet, spelled.map(|word| alphabet.word(&word, &watch).unwrap()));
        let row = evidence(&p.negated(), &words, &watch).unwrap().remove(0);
        assert!(row.counts_matches() && (row.observed - row.expected).abs() < 1e-6, "{}\n{row:?}", case.script);
    }
}
