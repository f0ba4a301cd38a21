//! The search weighs drafts, and the user gets real rules. The two must derive the same.

use super::change::{Change, Shared, Source};
use super::changes::Changes;
use super::draft::{Condition, Draft};
use super::place::{ECHOES, NEXT, Place, TRIGGERS, View};
use super::sounds::Sounds;
use super::written::written;
use crate::Watch;
use crate::alphabet::{Sign, Symbol, ipa};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::rc::Rc;

#[test]
fn a_draft_derives_what_its_rule_does() {
    let alphabet = ipa("p b t d m n i u e".split(' '), &["-".to_owned()], &Watch::default()).unwrap();
    let sounds = Sounds::new(&alphabet, [alphabet.symbols()].into_iter(), alphabet.symbol("-"));
    let (voice, high) = (alphabet.feature("voice").unwrap(), alphabet.feature("high").unwrap());
    let [m, i] = ["m", "i"].map(|spelling| Source::Symbol(alphabet.symbol(spelling).unwrap()));
    let voiced = Source::Labels([voice.with(Sign::Plus)].into());
    let mut kinds = vec![Change::Delete, Change::Swap, Change::Insert(i.clone()), Change::Replace(i)];
    kinds.extend([Change::Replace(voiced.clone()), Change::Fuse(voiced), Change::Fuse(m)]);
    kinds.push(Change::Fuse(Source::Agree(NEXT, Shared::Node(0))));
    kinds.extend(TRIGGERS.into_iter().chain(ECHOES).map(|place| Change::Insert(Source::Copy(place))));
    for place in TRIGGERS {
        let shared = [Shared::Node(0), Shared::Features([high].into()), Shared::Opposite(voice)];
        kinds.extend(shared.map(|shared| Change::Replace(Source::Agree(place, shared))));
        kinds.push(Change::Replace(Source::Copy(place)));
    }
    let sonorants = alphabet.having(alphabet.feature("sonorant").unwrap().with(Sign::Plus)).clone();
    let views = [&sounds.views[..], &[View { tier: Some(Rc::new(sonorants)), cost: 0.0 }]].concat();

    let (changes, mut random) = (Changes::new(&sounds), ChaCha8Rng::seed_from_u64(1));
    let mut changed = 0;
    for _ in 0..1_500 {
        let effect = changes.effect(kinds.choose(&mut random).unwrap());
        let mut conditions = Vec::from_iter(random.random_bool(0.1).then_some(Condition::Twins));
        for _ in 0..random.random_range(0..3) {
            let place = Place::all().choose(&mut random).unwrap();
            conditions.push(Condition::In(place, sounds.tests.choose(&mut random).unwrap().clone()));
        }
        let mut draft = Draft::new(&effect, conditions, views.choose(&mut random).unwrap());
        draft = draft.redirected().chain([draft.clone()]).choose(&mut random).unwrap();
        let is_possible = draft.cost().is_finite();
        let mut words: Vec<Vec<Symbol>> = vec![Vec::new(); 12];
        for word in &mut words {
            word.extend((0..random.random_range(1..8)).map(|_| alphabet.symbols().choose(&mut random).unwrap()));
        }
        let drafted = |word: &Vec<Symbol>| {
            let mut form = word.clone();
            draft.apply(&mut form, &sounds);
            form
        };
        // The search keeps no draft that does nothing, and some of those are no rules.
        if is_possible && words.iter().any(|word| drafted(word) != *word) {
            let rule = written(&draft, &sounds, &alphabet).unwrap();
            for word in &words {
                let real = rule.apply(word).unwrap_or_default();
                let [given, ours, theirs] = [word, &drafted(word), &real].map(|form| alphabet.spell(form));
                assert_eq!(
                    ours,
                    theirs,
                    "{given} by {:?}",
                    (&effect.change, &draft.conditions, &draft.view, draft.direction)
                );
                changed += usize::from(real != *word);
            }
        }
    }
    assert!(changed > 1_000, "{changed}");
}
