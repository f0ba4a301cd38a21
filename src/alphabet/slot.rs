//! One position of a pattern or rule.

use super::{Alphabet, Label, Symbol, SymbolSet};
use std::sync::Arc;

/// The symbols that a position matches, and how they were written.
#[derive(Clone, Debug)]
pub struct Slot {
    alphabet: Arc<Alphabet>,
    form: SlotForm,
    symbols: SymbolSet,
    written: Option<Arc<Written>>,
}

/// How the user wrote a class, so that it can be printed so.
#[derive(Debug)]
pub enum Written {
    /// With its members in order, if it was declared as a list.
    Name(String, Option<Vec<Slot>>),
    /// `!V`
    Not(Slot),
    /// `{p t k}`
    List(Vec<Slot>),
    /// `[V +high]`: the symbols in all these classes that have these labels.
    Narrowed(Vec<Slot>, Vec<Label>),
}

/// How a slot was written. Words see only its symbols; structures see its labels too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SlotForm {
    Symbol(Symbol),
    /// Labels of the slot's own alphabet, as written; none for `[]`.
    Bundle(Vec<Label>),
    /// A named class, `{…}` or `!…`.
    Class,
}

impl Slot {
    fn new(alphabet: &Arc<Alphabet>, symbols: SymbolSet, form: SlotForm) -> Self {
        Self { alphabet: alphabet.clone(), form, symbols, written: None }
    }

    pub fn symbol(alphabet: &Arc<Alphabet>, symbol: Symbol) -> Self {
        Self::new(alphabet, alphabet.set_of([symbol]), SlotForm::Symbol(symbol))
    }

    pub fn bundle(alphabet: &Arc<Alphabet>, labels: Vec<Label>) -> Self {
        Self::new(alphabet, alphabet.matching(&labels), SlotForm::Bundle(labels))
    }

    pub fn class(alphabet: &Arc<Alphabet>, symbols: SymbolSet) -> Self {
        Self::new(alphabet, symbols, SlotForm::Class)
    }

    /// Every symbol that this slot lacks.
    #[must_use]
    pub fn excluded(self) -> Self {
        Self::class(&self.alphabet, self.symbols.complement()).written_as(Written::Not(self))
    }

    pub fn any_of(alphabet: &Arc<Alphabet>, members: Vec<Self>) -> Self {
        let symbols = members.iter().fold(alphabet.set_of([]), |all, member| all.union(&member.symbols));
        Self::class(alphabet, symbols).written_as(Written::List(members))
    }

    /// The symbols in all these classes that have these labels.
    pub fn narrowed(alphabet: &Arc<Alphabet>, classes: Vec<Self>, labels: Vec<Label>) -> Self {
        let symbols = classes.iter().fold(alphabet.matching(&labels), |all, class| all.intersection(&class.symbols));
        Self::class(alphabet, symbols).written_as(Written::Narrowed(classes, labels))
    }

    /// The class of this slot's symbols under a name, in an alphabet with the same symbols.
    #[must_use]
    pub fn called(&self, name: &str, alphabet: &Arc<Alphabet>) -> Self {
        // The members keep only their symbols, or names would nest without end.
        let bare = |member: &Self| match member.form {
            SlotForm::Symbol(symbol) => Self::symbol(alphabet, symbol),
            _ => Self::class(alphabet, member.symbols.clone()),
        };
        let members = self.listed().map(|members| members.iter().map(bare).collect());
        Self::class(alphabet, self.symbols.clone()).written_as(Written::Name(name.to_owned(), members))
    }

    fn written_as(self, written: Written) -> Self {
        Self { written: Some(Arc::new(written)), ..self }
    }

    pub fn written(&self) -> Option<&Written> {
        self.written.as_deref()
    }

    pub fn name(&self) -> Option<&str> {
        if let Written::Name(name, _) = self.written()? { Some(name) } else { None }
    }

    /// Its members in the written order, if it is a list or the name of one.
    pub fn listed(&self) -> Option<&[Self]> {
        match self.written()? {
            Written::List(members) => Some(members),
            Written::Name(_, members) => members.as_deref(),
            Written::Not(_) | Written::Narrowed(..) => None,
        }
    }

    /// The slot for these symbols that reads best: `[]`, one symbol, a shortest bundle, or a class.
    pub fn describing(alphabet: &Arc<Alphabet>, symbols: SymbolSet) -> Self {
        let only = symbols.iter().next().filter(|_| symbols.len() == 1 && !symbols.is_full());
        match only {
            Some(symbol) => Self::symbol(alphabet, symbol),
            None => match alphabet.shortest_bundle(&symbols) {
                Some(labels) => Self::bundle(alphabet, labels),
                None => Self::class(alphabet, symbols),
            },
        }
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    pub fn form(&self) -> &SlotForm {
        &self.form
    }

    pub fn symbols(&self) -> &SymbolSet {
        &self.symbols
    }

    #[inline]
    pub fn matches(&self, symbol: Symbol) -> bool {
        self.symbols.contains(symbol)
    }
}
