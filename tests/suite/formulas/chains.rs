use super::naive::{Maker, placements};
use cnpl::formula::{ChainSlot, ShortChain, slots_lie_in};
use cnpl::structure::{Link, Pattern, Position};
use rand::RngExt;

/// The pattern with its boundaries as missing gaps, over one column for each symbol.
fn short_chain(pattern: &Pattern) -> ShortChain {
    let slots: Vec<_> = pattern.slots().collect();
    let positions = pattern.positions();
    let mut gap_after: Vec<bool> = pattern.links().iter().map(|&link| link == Link::Precedence).collect();
    if !matches!(positions.first(), Some(Position::Start)) {
        gap_after.insert(0, true);
    }
    if !matches!(positions.last(), Some(Position::End)) {
        gap_after.push(true);
    }
    let gaps = gap_after.iter().enumerate().map(|(matched, &gap)| u64::from(gap) << matched).sum();
    ShortChain::new(slots.len(), gaps, 3, |slot, column| slots[slot].symbols().iter().any(|it| it.index() == column))
}

#[test]
fn a_short_chain_matches_the_words_that_have_its_pattern() {
    let mut maker = Maker::new(11);
    let words = maker.words(5);
    for round in 0..200 {
        let pattern = maker.pattern();
        let chain = short_chain(&pattern);
        for word in &words {
            let expected = !placements(&pattern, word).is_empty();
            let columns: Vec<usize> = word.iter().map(|symbol| symbol.index()).collect();
            let pruned = columns.iter().fold(ShortChain::START, |progress, &it| chain.pruned(chain.step(progress, it)));
            assert_eq!(chain.matches(&columns), expected, "round {round}, {word:?}");
            assert_eq!(chain.has_matched(pruned), expected, "round {round}, {word:?}");
        }
    }
}

#[test]
fn a_short_chain_can_fill_its_cell() {
    let slots = ShortChain::MOST_SLOTS;
    let whole_word = ShortChain::new(slots, 0, 1, |_, _| true);
    let matched = [slots - 1, slots, slots + 1].map(|length| whole_word.matches(&vec![0_usize; length]));
    assert_eq!(matched, [false, true, false]);
}

#[test]
fn slots_lie_in_the_model_of_each_word_that_has_them() {
    let mut maker = Maker::new(12);
    let alphabet = maker.alphabet.clone();
    let words = maker.words(5);
    for round in 0..200 {
        let link = Link::BOTH[round % 2];
        let slots: Vec<_> = (0..maker.random.random_range(1..4)).map(|_| maker.slot()).collect();
        let ours: Vec<_> = slots.iter().map(|slot| ChainSlot::Symbols(slot.symbols().clone())).collect();
        let pattern = Pattern::chain(&alphabet, link, slots.into_iter().map(Position::Slot)).unwrap();
        for word in &words {
            let symbols = word.iter().map(|&symbol| ChainSlot::Symbols(alphabet.set_of([symbol])));
            let model: Vec<_> = [ChainSlot::Start].into_iter().chain(symbols).chain([ChainSlot::End]).collect();
            let expected = !placements(&pattern, word).is_empty();
            assert_eq!(slots_lie_in(&ours, &model, link), expected, "round {round}, {word:?}");
        }
    }
}
