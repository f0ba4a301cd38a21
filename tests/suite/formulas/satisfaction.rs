use super::naive::{Maker, holds, placements};
use cnpl::Watch;
use cnpl::alphabet::{Alphabet, Corpus, Slot, Symbol};
use cnpl::formula::{Atom, Formula, Locator, Matcher, Subject, Tally, generate};
use cnpl::structure::{Link, Pattern, Position, StructureBuilder, WordSignature, model};
use rand::RngExt;
use std::sync::Arc;

#[test]
fn every_engine_agrees_with_the_definition() {
    let (mut maker, watch) = (Maker::new(1), Watch::default());
    let (alphabet, words) = (maker.alphabet.clone(), maker.words(4));
    for round in 0..300 {
        let formula = maker.formula(round % 4);
        let matcher = Matcher::new(&formula, &alphabet, &watch).unwrap();
        let (mut scanner, automaton) = (matcher.scanner(), Arc::new(matcher.automaton(&watch).unwrap()));
        let tier = maker.slot();
        let wrapped = Formula::from(Atom::Automaton(automaton.clone(), None)).on(tier.clone());
        let wrapped_matcher = Matcher::new(&wrapped, &alphabet, &watch).unwrap();
        let mut wrapped_scanner = wrapped_matcher.scanner();
        let both = Matcher::of_each(&[formula.clone(), wrapped.negated()], &alphabet, &watch).unwrap();
        let mut reporter = both.reporter();
        for word in &words {
            let (expected, mut failing) = (holds(&formula, word), [false; 2]);
            reporter.failing(word, |index| failing[index] = true, &watch).unwrap();
            assert_eq!(failing, [!expected, wrapped_scanner.accepts(word)], "round {round}, {word:?}");
            assert_eq!(scanner.accepts(word), expected, "round {round}, {word:?}");
            assert_eq!(automaton.accepts(word), expected, "round {round}, {word:?}");
            assert_eq!(
                wrapped_scanner.accepts(word),
                holds(&formula.on(tier.clone()), word),
                "round {round}, {word:?}"
            );
            assert_eq!(
                Subject::Word(&alphabet, word).satisfies(&formula, &watch).unwrap(),
                expected,
                "round {round}, {word:?}"
            );
        }
        let generated = generate(&formula, &alphabet, 4, &watch).unwrap();
        let expected = words.iter().filter(|word| holds(&formula, word)).map(Vec::as_slice);
        assert!(generated.iter().map(|entry| entry.word).eq(expected), "round {round}");
    }
}

#[test]
fn the_matcher_agrees_with_substructure_search_on_any_word_structure() {
    let (mut maker, watch) = (Maker::new(2), Watch::default());
    let alphabet = maker.alphabet.clone();
    let everything =
        WordSignature::from_entries(&alphabet, ["successor", "precedence", "boundaries", "symbols"]).unwrap();
    let models: Vec<_> =
        maker.words(4).into_iter().map(|word| (model(&word, &everything, &watch).unwrap(), word)).collect();
    for round in 0..300 {
        let mut builder = StructureBuilder::words(&alphabet);
        let names = &["w", "x", "y", "z"][..maker.random.random_range(1..5)];
        for name in names {
            builder.element(name);
            if let Some(label) = ["a", "b", "c", "a", "b", "⋊", "⋉"].get(maker.random.random_range(0..10)) {
                builder.tuple(label, &[name]).unwrap();
            }
        }
        for _ in 0..maker.random.random_range(0..4) {
            let pair = [0, 1].map(|_| names[maker.random.random_range(0..names.len())]);
            builder.tuple(Link::BOTH[maker.random.random_range(0..2)].name(), &pair).unwrap();
        }
        let formula = Formula::from(builder.build());
        let matcher = Matcher::new(&formula, &alphabet, &watch).unwrap();
        let mut scanner = matcher.scanner();
        for (model, word) in &models {
            let expected = Subject::Structure(model).satisfies(&formula, &watch).unwrap();
            assert_eq!(scanner.accepts(word), expected, "round {round}, {word:?}");
            assert_eq!(Subject::Word(&alphabet, word).satisfies(&formula, &watch).unwrap(), expected);
        }
    }
}

#[test]
fn matches_are_found_listed_and_counted_alike() {
    let (mut maker, watch) = (Maker::new(3), Watch::default());
    let words = maker.words(5);
    for _ in 0..100 {
        let pattern = maker.pattern();
        let (locator, mut total) = (Locator::new(&pattern, None), 0);
        for word in &words {
            let (expected, mut listed) = (placements(&pattern, word), Vec::new());
            locator.each(word, |found| listed.push(found.to_vec()), &watch).unwrap();
            assert_eq!(listed, expected);
            assert_eq!(locator.first(word).as_ref(), expected.first());
            total += expected.len();
        }
        assert_eq!(locator.count(words.iter().map(Vec::as_slice), &watch).unwrap(), total.into());
    }
}

#[test]
fn a_tally_counts_each_constraint_across_threads() {
    let (mut maker, watch) = (Maker::new(4), Watch::default());
    let words = maker.words(10);
    let corpus = Corpus::of_words(&maker.alphabet, &words);
    let parts: Vec<Formula> =
        (0..4).map(|index| maker.formula(index % 2).negated().named(&format!("c{index}"))).collect();
    let formula = Formula::all(parts);
    let constraints = formula.constraints();
    let tally = Tally::of_words(&formula, &constraints, &corpus, &watch).unwrap();
    for (constraint, breaches) in constraints.iter().zip(&tally.breaches) {
        let breaks = |&index: &usize| {
            !Subject::Word(&maker.alphabet, &words[index]).satisfies(&constraint.formula, &watch).unwrap()
        };
        let expected: Vec<usize> = (0..words.len()).filter(breaks).collect();
        assert_eq!(breaches.count, expected.len());
        assert_eq!(breaches.first, expected[..expected.len().min(3)]);
    }
    assert!(tally.breaches.iter().any(|breaches| breaches.count > 0));
}

#[test]
fn scanning_stays_right_when_its_cache_is_full() {
    let (mut maker, watch) = (Maker::new(5), Watch::default());
    let spellings: Vec<String> = (0..40).map(|number| format!("s{number}")).collect();
    let alphabet = Alphabet::plain(spellings.iter().map(String::as_str)).unwrap();
    let mut draw = |length| (0..length).map(|_| Symbol(maker.random.random_range(0..40))).collect::<Vec<_>>();
    let bans: Vec<Vec<Symbol>> = (0..2000).map(|_| draw(4)).collect();
    let positions = |ban: &Vec<Symbol>| {
        ban.iter().map(|&symbol| Position::Slot(Slot::symbol(&alphabet, symbol))).collect::<Vec<_>>()
    };
    let literals = bans
        .iter()
        .map(|ban| Formula::from(Pattern::chain(&alphabet, Link::Precedence, positions(ban)).unwrap()).negated());
    let literals: Vec<Formula> = literals.collect();
    let each = Matcher::of_each(&literals, &alphabet, &watch).unwrap();
    let mut reporter = each.reporter();
    let matcher = Matcher::new(&Formula::all(literals), &alphabet, &watch).unwrap();
    let (mut scanner, mut verdicts) = (matcher.scanner(), [0, 0]);
    for word in (0..2500).map(|_| draw(12)) {
        let is_subsequence =
            |ban: &Vec<Symbol>| word.iter().fold(0, |at, symbol| at + usize::from(ban.get(at) == Some(symbol))) == 4;
        let (broken, mut reported) =
            (Vec::from_iter((0..bans.len()).filter(|&ban| is_subsequence(&bans[ban]))), Vec::new());
        reporter.failing(&word, |ban| reported.push(ban), &watch).unwrap();
        reported.sort_unstable();
        assert_eq!(reported, broken);
        let expected = broken.is_empty();
        assert_eq!(scanner.accepts(&word), expected);
        verdicts[usize::from(expected)] += 1;
    }
    let is_full = draw(6).iter().try_fold(scanner.start(), |state, &symbol| scanner.step(state, symbol)).is_none();
    assert!(is_full && verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn a_long_word_is_told_just_the_bans_that_it_breaks() {
    let (mut maker, watch) = (Maker::new(9), Watch::default());
    let (alphabet, pieces) = (maker.alphabet.clone(), maker.words(2));
    for round in 0..8 {
        // The start puts first matches in different pieces of the word, and across their ends.
        let mut word: Vec<Symbol> = Vec::new();
        for repeats in [254 + round, 255, 256, 257, 511, 500_000] {
            word.extend(pieces[maker.random.random_range(1..pieces.len())].iter().cycle().take(2 * repeats));
        }
        let bans: Vec<Formula> = (0..20).map(|_| Formula::from(maker.pattern()).negated()).collect();
        let judge = |formula: &Formula| Subject::Word(&alphabet, &word).judge(formula, &watch).unwrap();
        let broken = bans.iter().map(judge).filter(|one| !one.holds).flat_map(|one| one.facts);
        let expected: Vec<_> = broken.map(|fact| fact.found).collect();
        let found = judge(&Formula::all(bans)).facts.into_iter().map(|fact| fact.found).filter(Option::is_some);
        assert_eq!(found.collect::<Vec<_>>(), expected, "round {round}");
    }
}
