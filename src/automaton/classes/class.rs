//! The subregular classes: their names, and which lie within which.

use crate::phrase::nearest;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Finite,
    Sl,
    Sp,
    Tsl,
    CoSl,
    CoSp,
    TcoSl,
    Lt,
    Pt,
    Tlt,
    Ltt,
    Tltt,
    StarFree,
}

impl Class {
    /// Every class, each after those that it contains.
    pub const ALL: [Self; 13] = {
        use Class::*;
        [Finite, Sl, Sp, Tsl, CoSl, CoSp, TcoSl, Lt, Pt, Tlt, Ltt, Tltt, StarFree]
    };

    /// The short name and the long one.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Finite => ("finite", "finite"),
            Self::Sl => ("SL", "strictly local"),
            Self::Sp => ("SP", "strictly piecewise"),
            Self::Tsl => ("TSL", "tier-based strictly local"),
            Self::CoSl => ("coSL", "co-strictly local"),
            Self::CoSp => ("coSP", "co-strictly piecewise"),
            Self::TcoSl => ("TcoSL", "tier-based co-strictly local"),
            Self::Lt => ("LT", "locally testable"),
            Self::Pt => ("PT", "piecewise testable"),
            Self::Tlt => ("TLT", "tier-based locally testable"),
            Self::Ltt => ("LTT", "locally threshold testable"),
            Self::Tltt => ("TLTT", "tier-based locally threshold testable"),
            Self::StarFree => ("star-free", "star-free"),
        }
    }

    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The class with either name, in any letter case.
    pub fn named(name: &str) -> Result<Self> {
        let name = if name.eq_ignore_ascii_case("SF") { Self::StarFree.name() } else { name };
        let fits = |class: &Self| <[&str; 2]>::from(class.names()).iter().any(|own| own.eq_ignore_ascii_case(name));
        Self::ALL.into_iter().find(fits).ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            let guess = nearest(name, names).map(|guess| format!("did you mean \"{guess}\"? ")).unwrap_or_default();
            Error::new(format!("there is no class \"{name}\""))
                .with_help(format!("{guess}the classes are {}", names.join(", ")))
        })
    }

    /// Whether every language of this class with some k is in the other, with the same k if that has one.
    pub fn is_within(self, other: Self) -> bool {
        let next: &[Self] = match self {
            Self::Sl => &[Self::Tsl, Self::Lt],
            Self::CoSl => &[Self::TcoSl, Self::Lt],
            Self::Sp | Self::CoSp => &[Self::Pt],
            Self::Tsl | Self::TcoSl => &[Self::Tlt],
            Self::Lt => &[Self::Tlt, Self::Ltt],
            Self::Tlt | Self::Ltt => &[Self::Tltt],
            Self::Pt | Self::Tltt => &[Self::StarFree],
            Self::Finite | Self::StarFree => &[],
        };
        self == other || next.iter().any(|next| next.is_within(other))
    }

    pub fn has_k(self) -> bool {
        !matches!(self, Self::Finite | Self::StarFree)
    }

    pub fn has_tier(self) -> bool {
        matches!(self, Self::Tsl | Self::TcoSl | Self::Tlt | Self::Tltt)
    }

    /// Whether this is the class of the complements of another's languages.
    pub fn is_complement(self) -> bool {
        matches!(self, Self::CoSl | Self::CoSp | Self::TcoSl)
    }
}
