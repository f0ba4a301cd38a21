//! The subregular classes: their names, and which lie within which.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Finite,
    Definite,
    ReverseDefinite,
    GeneralizedDefinite,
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
    Fo2,
    StarFree,
    Regular,
}

impl Class {
    /// Every class, each after those that it contains.
    pub const ALL: [Self; 18] = {
        use Class::*;
        [
            Finite,
            Definite,
            ReverseDefinite,
            GeneralizedDefinite,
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
            Fo2,
            StarFree,
            Regular,
        ]
    };

    /// The short name and the long one.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Finite => ("finite", "finite"),
            Self::Definite => ("definite", "definite"),
            Self::ReverseDefinite => ("reverse-definite", "reverse definite"),
            Self::GeneralizedDefinite => ("generalized-definite", "generalized definite"),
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
            Self::Fo2 => ("FO2", "definable with two variables and precedence"),
            Self::StarFree => ("star-free", "star-free"),
            Self::Regular => ("regular", "regular"),
        }
    }

    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The class with either name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let is_given = |own: &&str| own.eq_ignore_ascii_case(name);
        if ["SF", "noncounting", "non-counting"].iter().any(is_given) {
            return Some(Self::StarFree);
        }
        Self::ALL.into_iter().find(|class| <[&str; 2]>::from(class.names()).iter().any(is_given))
    }

    /// Whether every language of this class is in the other.
    pub fn is_within(self, other: Self) -> bool {
        let next: &[Self] = match self {
            Self::Finite => &[Self::Definite, Self::ReverseDefinite, Self::Pt],
            Self::Definite | Self::ReverseDefinite => &[Self::GeneralizedDefinite, Self::Sl, Self::CoSl],
            Self::GeneralizedDefinite => &[Self::Lt, Self::Fo2],
            Self::Sl => &[Self::Tsl, Self::Lt],
            Self::CoSl => &[Self::TcoSl, Self::Lt],
            Self::Sp | Self::CoSp => &[Self::Pt],
            Self::Tsl | Self::TcoSl => &[Self::Tlt],
            Self::Lt => &[Self::Tlt, Self::Ltt],
            Self::Tlt | Self::Ltt => &[Self::Tltt],
            Self::Pt => &[Self::Fo2],
            Self::Tltt | Self::Fo2 => &[Self::StarFree],
            Self::StarFree => &[Self::Regular],
            Self::Regular => &[],
        };
        self == other || next.iter().any(|next| next.is_within(other))
    }

    pub fn has_k(self) -> bool {
        !matches!(self, Self::Finite | Self::Fo2 | Self::StarFree | Self::Regular)
    }

    /// Whether its k is a number of symbols at the edges of the word, in which no boundary counts.
    pub fn is_about_edges(self) -> bool {
        matches!(self, Self::Definite | Self::ReverseDefinite | Self::GeneralizedDefinite)
    }

    pub fn has_tier(self) -> bool {
        matches!(self, Self::Tsl | Self::TcoSl | Self::Tlt | Self::Tltt)
    }

    /// Whether this is the class of the complements of another's languages.
    pub fn is_complement(self) -> bool {
        matches!(self, Self::CoSl | Self::CoSp | Self::TcoSl)
    }
}
