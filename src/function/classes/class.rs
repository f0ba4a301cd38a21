//! The classes of functions: their names, and which lie within which.

use crate::function::direction::Direction;

/// What a machine may remember.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// The last k − 1 symbols that it has read.
    Input,
    /// The last k − 1 symbols that it has written.
    Output,
    /// One of any finite number of states.
    States,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionClass {
    /// The short name, in which "left" means reading from the left.
    pub name: &'static str,
    pub memory: Memory,
    pub has_tier: bool,
    pub direction: Direction,
}

impl FunctionClass {
    /// Every class, each after those that it contains. ISL is the same class from either side.
    pub const ALL: [Self; 9] = {
        use Direction::{Leftward, Rightward};
        use Memory::{Input, Output, States};
        [
            Self { name: "ISL", memory: Input, has_tier: false, direction: Rightward },
            Self { name: "left-OSL", memory: Output, has_tier: false, direction: Rightward },
            Self { name: "right-OSL", memory: Output, has_tier: false, direction: Leftward },
            Self { name: "left-TISL", memory: Input, has_tier: true, direction: Rightward },
            Self { name: "right-TISL", memory: Input, has_tier: true, direction: Leftward },
            Self { name: "left-TOSL", memory: Output, has_tier: true, direction: Rightward },
            Self { name: "right-TOSL", memory: Output, has_tier: true, direction: Leftward },
            Self { name: "left-subsequential", memory: States, has_tier: false, direction: Rightward },
            Self { name: "right-subsequential", memory: States, has_tier: false, direction: Leftward },
        ]
    };

    /// The classes that a name stands for, in any letter case. A name without a side stands for both.
    pub fn named(name: &str) -> Vec<Self> {
        let name = name.to_ascii_lowercase().replace(' ', "-").replace("itsl", "tisl").replace("otsl", "tosl");
        let fits = |class: &Self| {
            let own = class.name.to_ascii_lowercase();
            own == name || own.split_once('-').is_some_and(|(_, without_side)| without_side == name)
        };
        Self::ALL.into_iter().filter(fits).collect()
    }

    pub fn long_name(self) -> String {
        let side = match self.direction {
            _ if self.is_isl() => "",
            Direction::Rightward => "left ",
            Direction::Leftward => "right ",
        };
        let tier = if self.has_tier { "tier-based " } else { "" };
        let kind = match self.memory {
            Memory::Input => "input strictly local",
            Memory::Output => "output strictly local",
            Memory::States => "subsequential",
        };
        [side, tier, kind].concat()
    }

    pub fn has_k(self) -> bool {
        self.memory != Memory::States
    }

    /// Whether every function of this class is in the other.
    pub fn is_within(self, other: Self) -> bool {
        let remembers_more = other.memory == Memory::States || other.memory == self.memory && other.has_tier;
        self == other || remembers_more && (self.direction == other.direction || self.is_isl())
    }

    fn is_isl(self) -> bool {
        self.memory == Memory::Input && !self.has_tier
    }
}
