//! The learners tell every symbol of the data from every other, however many are commoner.

use super::collection;
use crate::command::{expect_error, output_of};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const COMMON: usize = 130;

/// Common symbols `s0`, `s1` and so on, and the symbol `z`.
fn alphabet(common: usize) -> String {
    let rows: Vec<String> = (0..common).map(|number| format!("s{number}: {}voice", ["+", "-"][number % 2])).collect();
    format!("features many = {{{}; z: +voice}}", rows.join("; "))
}

/// Words of four common symbols. One in fifty also begins with `z`, which is thus the rarest symbol.
fn words(count: usize) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let word = |number: usize| {
        let symbols: Vec<String> = (0..4).map(|_| format!("s{}", rng.random_range(0..COMMON))).collect();
        format!("{}{}", if number.is_multiple_of(50) { "z " } else { "" }, symbols.join(" "))
    };
    collection(&(0..count).map(word).collect::<Vec<_>>())
}

#[test]
fn a_rule_changes_the_rarest_symbol() {
    output_of(&format!(
        "{}\nrule planted = z -> s129\nlearn r = rules() from planted({})
         check r against planted({{\"z s1 s2\", \"s128 s129 s127\"}})\nassert size(r) == 1",
        alphabet(COMMON),
        words(1_000)
    ));
}

#[test]
fn a_ban_names_the_rarest_symbol() {
    output_of(&format!(
        "{}\nlearn g = constraints() from {}
         check g against {{\"z s1 s2 s3 s4\", \"s129 s128 s127 s126\", *\"s1 z s3 s4\", *\"s1 s2 s3 z\"}}",
        alphabet(COMMON),
        words(2_500)
    ));
}

#[test]
fn data_with_thousands_of_symbols_are_refused_at_once() {
    let words = collection(&(0..4_000).map(|number| format!("s{number}")).collect::<Vec<_>>());
    let script = format!("{}\nlearn g = constraints() from {words}", alphabet(4_000));
    expect_error(&script, &["pairs of symbols", "fewer different symbols"]);
}
