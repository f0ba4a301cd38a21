//! A bundle: features by name, with their signs, while a symbol is being worked out.
//!
//! The tables of this folder write a bundle as text, such as `+high -low 0tense`, where `0` means no value.

use crate::alphabet::Sign;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Bundle {
    labels: Vec<(&'static str, Sign)>,
    /// What marks have said, which no other mark may take back.
    marked: Vec<(&'static str, Option<Sign>)>,
}

/// Each feature of a bundle's text with its sign, if it has one.
pub(super) fn values(text: &'static str) -> impl Iterator<Item = (&'static str, Option<Sign>)> {
    text.split_whitespace().map(|label| match label.split_at(1) {
        ("+", feature) => (feature, Some(Sign::Plus)),
        ("-", feature) => (feature, Some(Sign::Minus)),
        (_, feature) => (feature, None),
    })
}

fn is_among(features: &str, feature: &str) -> bool {
    features.split_whitespace().any(|listed| listed == feature)
}

impl Bundle {
    pub fn labels(&self) -> impl Iterator<Item = (&'static str, Sign)> {
        self.labels.iter().copied()
    }

    pub fn pluses(&self) -> impl Iterator<Item = &'static str> {
        self.labels().filter(|&(_, sign)| sign == Sign::Plus).map(|(feature, _)| feature)
    }

    /// A feature's sign, or the first if it has both.
    pub fn sign(&self, feature: &str) -> Option<Sign> {
        self.labels().find(|&(name, _)| name == feature).map(|(_, sign)| sign)
    }

    /// Whether it has every value of the text.
    pub fn is(&self, text: &'static str) -> bool {
        values(text).all(|(feature, sign)| match sign {
            Some(sign) => self.labels.contains(&(feature, sign)),
            None => self.sign(feature).is_none(),
        })
    }

    pub fn set(&mut self, feature: &'static str, sign: Option<Sign>) {
        self.labels.retain(|&(name, _)| name != feature);
        self.labels.extend(sign.map(|sign| (feature, sign)));
    }

    /// Sets a value on behalf of a mark. It replaces the letter's value, but stands beside that of another mark.
    pub fn mark(&mut self, feature: &'static str, sign: Option<Sign>) {
        self.marked.push((feature, sign));
        self.set(feature, None);
        for sign in Sign::BOTH {
            if self.marked.contains(&(feature, Some(sign))) {
                self.labels.push((feature, sign));
            }
        }
    }

    pub fn with(mut self, text: &'static str) -> Self {
        values(text).for_each(|(feature, sign)| self.set(feature, sign));
        self
    }

    pub fn with_mark(mut self, text: &'static str) -> Self {
        values(text).for_each(|(feature, sign)| self.mark(feature, sign));
        self
    }

    /// Takes on what marks have said of `other`, except about the features listed.
    pub fn with_marks_of(mut self, other: &Self, except: &str) -> Self {
        for &(feature, sign) in &other.marked {
            if !is_among(except, feature) && !self.marked.contains(&(feature, sign)) {
                self.mark(feature, sign);
            }
        }
        self
    }

    /// Takes on the value that `other` has for each of the features listed.
    pub fn with_values_of(mut self, other: &Self, features: &'static str) -> Self {
        features.split_whitespace().for_each(|feature| self.set(feature, other.sign(feature)));
        self
    }

    /// Takes on each plus that `other` has for the features listed.
    pub fn with_pluses_of(mut self, other: &Self, features: &str) -> Self {
        for feature in other.pluses().filter(|feature| is_among(features, feature)) {
            if !self.labels.contains(&(feature, Sign::Plus)) {
                self.set(feature, Some(Sign::Plus));
            }
        }
        self
    }

    /// Takes on the values of `other` for the features that have none here.
    pub fn with_gaps_filled_from(mut self, other: &Self) -> Self {
        let missing: Vec<_> = other.labels().filter(|(feature, _)| self.sign(feature).is_none()).collect();
        self.labels.extend(missing);
        self
    }
}
