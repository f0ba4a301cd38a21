//! The sounds that a change of features asks for, by the table in `rows`.
//!
//! A *wish* is a value for each feature, some of which may be open. A change has one wish for each way to take the
//! choices of the table, best first. It lands on the symbols that fit the first wish which any symbol fits.

use super::rows::{ALWAYS_PRESENT, SOMETIMES_ABSENT, TABLE};
use crate::alphabet::{Label, Relabelling, Sign, Symbol};
use indexmap::IndexSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Absent,
    Plus,
    Minus,
    Contour,
    Open,
}

impl Value {
    pub fn with(self, sign: Sign) -> Self {
        match (self, sign) {
            (Self::Absent | Self::Plus, Sign::Plus) => Self::Plus,
            (Self::Absent | Self::Minus, Sign::Minus) => Self::Minus,
            _ => Self::Contour,
        }
    }

    pub fn admits(self, other: Self) -> bool {
        self == other || self == Self::Open
    }
}

/// One word of the table, such as `+high` or `!0tense`.
#[derive(Clone, Copy, Debug)]
struct Item {
    feature: usize,
    value: Value,
    /// It has `=` or `!`, and so concerns a written feature.
    is_about_written: bool,
}

#[derive(Debug)]
struct Dependency {
    when: Vec<Item>,
    of: Vec<Item>,
    choices: Vec<Vec<Item>>,
}

/// The table of dependent features, in the numbers of one alphabet.
#[derive(Debug)]
pub struct Dependents {
    /// The alphabet's features, and then those that only the table names.
    names: IndexSet<String>,
    rows: Vec<Dependency>,
    /// By symbol.
    values: Vec<Vec<Value>>,
    declared: Vec<Symbol>,
    sometimes_absent: Vec<usize>,
    always_present: Vec<usize>,
}

fn items(text: &str, names: &mut IndexSet<String>) -> Vec<Item> {
    let item = |word: &str| {
        let plain = word.trim_start_matches(['=', '!']);
        let (mark, name) = plain.split_at(1);
        let value = match mark {
            "+" => Value::Plus,
            "-" => Value::Minus,
            "?" => Value::Open,
            _ => Value::Absent,
        };
        Item { feature: names.insert_full(name.to_owned()).0, value, is_about_written: plain != word }
    };
    text.split_whitespace().map(item).collect()
}

/// What every symbol has for a feature that its table lacks.
fn value_if_unknown(name: &str) -> Value {
    if SOMETIMES_ABSENT.split_whitespace().any(|listed| listed == name) { Value::Absent } else { Value::Minus }
}

fn add_labels(values: &mut [Value], labels: &[Label]) {
    for label in labels {
        let value = &mut values[label.feature.index()];
        *value = value.with(label.sign);
    }
}

impl Dependents {
    /// The table for an alphabet with these features, these labels by symbol, and this order of symbols.
    pub fn new<'a>(
        mut names: IndexSet<String>,
        labels: impl Iterator<Item = &'a [Label]>,
        declared: &[Symbol],
    ) -> Self {
        let own_features = names.len();
        let mut rows = Vec::new();
        for (when, of, then) in TABLE.into_iter().flatten() {
            let choices = then.split('|').map(|choice| items(choice, &mut names)).collect();
            rows.push(Dependency { when: items(when, &mut names), of: items(of, &mut names), choices });
        }
        let values_of = |labels| {
            let mut values = vec![Value::Absent; own_features];
            add_labels(&mut values, labels);
            values.extend(names.iter().skip(own_features).map(|name| value_if_unknown(name)));
            values
        };
        let numbers = |list: &str| list.split_whitespace().filter_map(|name| names.get_index_of(name)).collect();
        Self {
            rows,
            values: labels.map(values_of).collect(),
            declared: declared.to_vec(),
            sometimes_absent: numbers(SOMETIMES_ABSENT),
            always_present: numbers(ALWAYS_PRESENT),
            names,
        }
    }

    /// The symbols that fit the change equally well, if any does.
    pub fn landing(&self, source: Symbol, change: &Relabelling) -> Vec<Symbol> {
        let fitting = |wish: &Vec<Value>| {
            let fits = |symbol: &Symbol| wish.iter().zip(&self.values[symbol.index()]).all(|(a, &b)| a.admits(b));
            self.declared.iter().copied().filter(fits).collect::<Vec<_>>()
        };
        self.wishes(source, change).iter().map(fitting).find(|symbols| !symbols.is_empty()).unwrap_or_default()
    }

    /// The features that a wish has values for, in order.
    pub fn names(&self) -> &IndexSet<String> {
        &self.names
    }

    pub fn is_underspecified(&self, symbol: Symbol) -> bool {
        self.always_present.iter().any(|&feature| self.values[symbol.index()][feature] == Value::Absent)
    }

    pub fn wishes(&self, source: Symbol, change: &Relabelling) -> Vec<Vec<Value>> {
        let before = &self.values[source.index()];
        let mut is_written = vec![false; before.len()];
        change.features.iter().for_each(|feature| is_written[feature.index()] = true);
        let mut wishes = vec![self.as_written(source, change)];
        for row in &self.rows {
            if !wishes.iter().any(|wish| row.applies(before, wish, &is_written)) {
                continue;
            }
            for wish in std::mem::take(&mut wishes) {
                if row.applies(before, &wish, &is_written) {
                    wishes.extend(row.choices.iter().map(|choice| followed(&wish, choice, &is_written)));
                } else {
                    wishes.push(wish);
                }
            }
            wishes.dedup();
        }
        wishes
    }

    /// The source with the written values, and with what it leaves unspecified open.
    fn as_written(&self, source: Symbol, change: &Relabelling) -> Vec<Value> {
        let mut wish = self.values[source.index()].clone();
        let is_underspecified = self.is_underspecified(source);
        for (feature, value) in wish.iter_mut().enumerate() {
            if *value == Value::Absent && (is_underspecified || !self.sometimes_absent.contains(&feature)) {
                *value = Value::Open;
            }
        }
        change.features.iter().for_each(|feature| wish[feature.index()] = Value::Absent);
        add_labels(&mut wish, &change.labels);
        wish
    }
}

impl Dependency {
    #[inline]
    fn applies(&self, before: &[Value], wish: &[Value], is_written: &[bool]) -> bool {
        let holds = |item: &Item| wish[item.feature] == item.value;
        let is_new = |item: &Item| match item.value {
            _ if item.is_about_written => is_written[item.feature],
            Value::Minus => matches!(before[item.feature], Value::Plus | Value::Contour),
            value => before[item.feature] != value,
        };
        (self.when.is_empty() || self.when.iter().any(|item| holds(item) && is_new(item))) && self.of.iter().all(holds)
    }
}

fn followed(wish: &[Value], choice: &[Item], is_written: &[bool]) -> Vec<Value> {
    let mut wish = wish.to_vec();
    for item in choice.iter().filter(|item| item.is_about_written || !is_written[item.feature]) {
        wish[item.feature] = item.value;
    }
    wish
}
