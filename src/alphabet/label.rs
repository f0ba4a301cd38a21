//! Features and their signed values.

/// A feature's place in its alphabet's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(pub u32);

impl Feature {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn with(self, sign: Sign) -> Label {
        Label { feature: self, sign }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    Plus,
    Minus,
}

impl Sign {
    pub const BOTH: [Self; 2] = [Self::Plus, Self::Minus];

    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Plus => Self::Minus,
            Self::Minus => Self::Plus,
        }
    }

    pub fn as_char(self) -> char {
        match self {
            Self::Plus => '+',
            Self::Minus => '-',
        }
    }
}

/// A feature with a sign, such as `+voice`. It means something only with its alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label {
    pub feature: Feature,
    pub sign: Sign,
}

impl Label {
    /// A dense number, below twice the number of features.
    pub fn index(self) -> usize {
        2 * self.feature.index() + self.sign as usize
    }
}

/// A name for several features, which a variable can stand for at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureNode {
    pub name: String,
    /// Sorted, and never empty.
    pub features: Vec<Feature>,
}

impl FeatureNode {
    pub(super) fn is_called(&self, name: &str) -> bool {
        super::canonical(&self.name) == super::canonical(name)
    }
}
