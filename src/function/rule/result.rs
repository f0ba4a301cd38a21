//! The symbol that one piece of a result stands for.

use super::parts::{Piece, Setting};
use crate::alphabet::{Alphabet, Miss, Relabelling, Sign, Symbol};
use crate::pattern::Binding;

/// `in_place` is the symbol in the piece's place of the target, which an insertion lacks.
pub fn symbol_of(
    alphabet: &Alphabet,
    piece: &Piece,
    binding: &Binding,
    in_place: Option<Symbol>,
) -> Result<Symbol, Miss> {
    let source = match piece {
        Piece::Symbol(symbol) => return Ok(*symbol),
        Piece::Copy { index, .. } => binding.symbol(*index),
        // No list is left in a case.
        Piece::Changed(_) | Piece::Paired { .. } => in_place,
    };
    alphabet.relabelled(source, &relabelling(alphabet, piece.settings(), binding))
}

fn relabelling(alphabet: &Alphabet, settings: &[Setting], binding: &Binding) -> Relabelling {
    let mut change = Relabelling::default();
    // Nodes go first, so that a feature which is named too overrides them.
    for setting in settings {
        if let Setting::Node(node) = setting {
            let labels = binding.model(node).map(|model| alphabet.labels_under(model, &node.features));
            change.set_all(&node.features, &labels.unwrap_or_default());
        }
    }
    for setting in settings {
        match *setting {
            Setting::Value(feature, sign) => change.set(feature, sign),
            Setting::Variable(variable) => {
                change.set(variable.feature, Sign::BOTH.into_iter().filter(|&sign| binding.allows(variable, sign)));
            }
            Setting::Node(_) => {}
        }
    }
    change
}
