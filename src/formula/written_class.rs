//! The classes that a formula's form alone puts it in, whatever the size of its automaton.

use super::atom::Atom;
use super::tree::{Formula, Node};
use crate::automaton::classes::Class;
use crate::structure::Link;

impl Formula {
    /// If true, the language is in the class. If false, only its automaton can tell.
    pub fn is_written_in(&self, class: Class) -> bool {
        let only_bans = || self.conjuncts().iter().all(|part| !part.positive && part.is_literal());
        let linked_only_by = |link| self.atoms().all(|atom| atom.is_linked_only_by(link));
        // A tier stretches successor over any distance.
        let has_tier = || self.parts().any(|part| matches!(part.node(), Node::On(..)));
        let local = || linked_only_by(Link::Successor) && !has_tier();
        let piecewise = || linked_only_by(Link::Precedence);
        self.domain().alphabet().is_some()
            && (Class::Sl.is_within(class) && only_bans() && local()
                || Class::Sp.is_within(class) && only_bans() && piecewise()
                || Class::Lt.is_within(class) && local()
                || Class::Pt.is_within(class) && piecewise()
                || Class::StarFree.is_within(class) && self.atoms().all(Atom::is_first_order))
    }
}
