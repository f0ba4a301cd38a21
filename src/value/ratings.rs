//! Ratings as a value: they print and save as a table, and serve wherever words do.

use super::context::Context;
use super::convert::FromValue;
use super::kinds::Value;
use crate::Result;
use crate::phrase::aligned;
use crate::weighted::Ratings;
use serde::{Serialize, Serializer};
use std::fmt;

#[derive(Serialize)]
struct RatedWord {
    word: String,
    rating: f64,
}

fn rated_words(ratings: &Ratings) -> impl Iterator<Item = RatedWord> {
    let alphabet = ratings.words().alphabet();
    let rated = ratings.words().iter().zip(ratings.means());
    rated.map(|(entry, &rating)| RatedWord { word: alphabet.spell(entry.word), rating })
}

impl fmt::Display for Ratings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![vec!["word".to_owned(), "rating".to_owned()]];
        rows.extend(rated_words(self).map(|rated| vec![rated.word, rated.rating.to_string()]));
        f.write_str(&aligned(&rows, "  "))
    }
}

impl Serialize for Ratings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(rated_words(self))
    }
}

impl FromValue for Ratings {
    fn from_value(value: &Value, _: &Context) -> Result<Self> {
        value.as_ratings().cloned().ok_or_else(|| value.is_not("ratings", "ratings(\"ratings.tsv\")"))
    }
}
