use cnpl::formula::{BlockCost, LineEngine, LineStrategy};

const BYTES: usize = 1 << 16;

/// The blocks, of the first twenty, that the byte table gets if it works out this many moves in each.
fn blocks_for_the_byte_table(moves_per_block: usize) -> Vec<usize> {
    let mut strategy = LineStrategy::default();
    let mut blocks = Vec::new();
    for block in 0..20 {
        if strategy.choose(BYTES, false) == LineEngine::ByteTable {
            blocks.push(block);
            let moves_so_far = blocks.len() * moves_per_block;
            strategy.record(BlockCost { bytes: BYTES, moves_so_far, is_mostly_unusual: false });
        }
    }
    blocks
}

#[test]
fn a_byte_table_that_never_warms_up_rests_ever_longer() {
    assert_eq!(blocks_for_the_byte_table(10), Vec::from_iter(0..20));
    assert_eq!(blocks_for_the_byte_table(1_000_000), [0, 2, 5, 10, 19]);
    assert_eq!(LineStrategy::default().choose(BYTES, true), LineEngine::Scanner);
}
