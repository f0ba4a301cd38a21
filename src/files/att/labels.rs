//! What the labels of an AT&T file stand for.
//!
//! A label is a name or a number. A symbol table, which OpenFst keeps in a file of its own, gives each number a name.

use super::file::{Field, File};
use super::lines::Lines;
use crate::alphabet::{Alphabet, Stray, Symbol};
use crate::phrase::listed;
use crate::{Error, Result, Watch};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The empty string as foma and HFST write it.
pub const EMPTY: &str = "@0@";
const IDENTITY: &str = "@_IDENTITY_SYMBOL_@";
const UNKNOWN: &str = "@_UNKNOWN_SYMBOL_@";
const EPSILON: &str = "@_EPSILON_SYMBOL_@";
/// Other spellings of the empty string, in any letter case, unless the alphabet has them.
const ALSO_EMPTY: [&str; 4] = ["<eps>", "<epsilon>", "ε", "ϵ"];

const GIVE_TABLE: &str =
    "name the file's symbol table with `symbols = \"FILE\"`, or print it with `fstprint --isymbols --osymbols`";

pub fn is_reserved(label: &str) -> bool {
    [EMPTY, IDENTITY, UNKNOWN, EPSILON].contains(&label)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    /// A symbol, or the empty string.
    Plain(Option<Symbol>),
    /// Any symbol that the file does not name, copied.
    Identity,
    /// Any symbol that the file does not name; on both sides, two different ones.
    Unknown,
}

const NOTHING: Label = Label::Plain(None);

type SymbolTable<'a> = FxHashMap<u32, Field<'a>>;

pub struct Labels<'a> {
    /// The meaning of each label that is written; an empty field is the empty string.
    meanings: FxHashMap<Field<'a>, Label>,
    /// The symbols that no arc names.
    unnamed: Vec<Option<Symbol>>,
}

impl<'a> Labels<'a> {
    pub fn new(
        file: &File,
        lines: &Lines<'a>,
        table: Option<&File>,
        alphabet: &Alphabet,
        watch: &Watch,
    ) -> Result<Self> {
        let written = lines.arcs.iter().flat_map(|arc| [arc.input, arc.output]).filter(|field| !field.is_empty());
        let fields: Vec<Field> = written.collect::<IndexSet<_, FxBuildHasher>>().into_iter().collect();
        let numbers: Option<Vec<u32>> = fields.iter().map(|field| field.parse().ok()).collect();
        let table = table.map(read_table).transpose()?;
        let names_a_symbol = fields.iter().any(|field| alphabet.symbol(field).is_some());
        let labels = match (numbers, &table) {
            (Some(numbers), Some(table)) => by_table(file, &fields, &numbers, table, alphabet)?,
            (Some(numbers), None) if !names_a_symbol => by_guessed_numbers(file, &fields, &numbers, alphabet, watch)?,
            (Some(_), None) => by_names(file, &fields, Some("0"), alphabet)?,
            (None, Some(table)) => by_names(file, &fields, table.get(&0).copied(), alphabet)?,
            (None, None) => by_names(file, &fields, None, alphabet)?,
        };
        let unnamed = unnamed_symbols(file, &labels, alphabet, watch);
        Ok(Self { meanings: fields.into_iter().zip(labels).collect(), unnamed })
    }

    pub fn of(&self, field: Field) -> Label {
        self.meanings.get(field).copied().unwrap_or(NOTHING)
    }

    /// Everything that a label can stand for.
    pub fn symbols<'b>(&'b self, label: &'b Label) -> &'b [Option<Symbol>] {
        match label {
            Label::Plain(symbol) => std::slice::from_ref(symbol),
            Label::Identity | Label::Unknown => &self.unnamed,
        }
    }
}

fn by_table(
    file: &File,
    fields: &[Field],
    numbers: &[u32],
    table: &SymbolTable,
    alphabet: &Alphabet,
) -> Result<Vec<Label>> {
    let label = |(&field, &number)| match (number, table.get(&number)) {
        (0, _) => Ok(NOTHING),
        (_, Some(name)) => by_name(name, alphabet).ok_or_else(|| unknown_label(file, field, name, alphabet)),
        (_, None) => Err(file.error(field, format!("the symbol table has no number {number}"))),
    };
    fields.iter().zip(numbers).map(label).collect()
}

/// `empty` is the file's own name for the empty string.
fn by_names(file: &File, fields: &[Field], empty: Option<&str>, alphabet: &Alphabet) -> Result<Vec<Label>> {
    let label = |&field: &Field| match by_name(field, alphabet) {
        Some(label) => Ok(label),
        None if Some(field) == empty => Ok(NOTHING),
        None => Err(unknown_label(file, field, field, alphabet)),
    };
    fields.iter().map(label).collect()
}

fn by_name(name: &str, alphabet: &Alphabet) -> Option<Label> {
    match name {
        EMPTY | EPSILON => Some(NOTHING),
        IDENTITY => Some(Label::Identity),
        UNKNOWN => Some(Label::Unknown),
        _ => match alphabet.symbol(name).or_else(|| alphabet.symbol(&name.replace("@_COLON_@", ":"))) {
            None => ALSO_EMPTY.iter().any(|empty| empty.eq_ignore_ascii_case(name)).then_some(NOTHING),
            symbol => Some(Label::Plain(symbol)),
        },
    }
}

fn unknown_label(file: &File, field: Field, name: &str, alphabet: &Alphabet) -> Error {
    let stray = alphabet.stray_error(name, &Stray { bytes: 0..name.len() });
    let help = match name.as_bytes() {
        [b'@', _, b'.', .., b'@'] => "this is a flag diacritic; remove them first, in foma with `eliminate flags`",
        _ if name.parse::<u32>().is_ok() => GIVE_TABLE,
        _ => stray.help().unwrap_or("declare an alphabet that has it"),
    };
    file.error(field, stray.message()).with_help(help)
}

/// Without a table, numbers are places in the alphabet or code points, whichever fits them all. 0 is empty.
fn by_guessed_numbers(
    file: &File,
    fields: &[Field],
    numbers: &[u32],
    alphabet: &Alphabet,
    watch: &Watch,
) -> Result<Vec<Label>> {
    let place = |number: u32| alphabet.symbols().get(number as usize - 1).copied();
    let code_point = |number| alphabet.symbol(char::from_u32(number)?.encode_utf8(&mut [0; 4]));
    // A failure gives the index of the first number that fits no symbol.
    let read = |symbol: &dyn Fn(u32) -> Option<Symbol>| -> Result<Vec<Label>, usize> {
        let label = |number| if number == 0 { Some(None) } else { symbol(number).map(Some) };
        numbers.iter().enumerate().map(|(index, &number)| label(number).map(Label::Plain).ok_or(index)).collect()
    };
    let (labels, meaning) = match (read(&place), read(&code_point)) {
        (Ok(places), Ok(code_points)) if places == code_points => return Ok(places),
        (Ok(places), Err(_)) => (places, "places in the alphabet, from 1"),
        (Err(_), Ok(code_points)) => (code_points, "code points"),
        (Ok(_), Ok(_)) => {
            let message = "the labels are numbers, which could be places in the alphabet or code points";
            return Err(file.error(fields[0], message).with_help(GIVE_TABLE));
        }
        (Err(one), Err(other)) => {
            let field = fields[one.max(other)];
            return Err(file.error(field, format!("no symbol is known for the label {field}")).with_help(GIVE_TABLE));
        }
    };
    watch
        .note(&format!("the labels in {} are read as {meaning}; `symbols = \"FILE\"` names a symbol table", file.name));
    Ok(labels)
}

fn read_table(file: &File) -> Result<SymbolTable<'_>> {
    let mut table = FxHashMap::default();
    for line in file.lines().map(str::trim) {
        let (name, number) = line.rsplit_once(char::is_whitespace).unwrap_or((" ", line));
        let Ok(number) = number.parse() else {
            return Err(file.error(line, "a line of a symbol table is a symbol and its number"));
        };
        if table.insert(number, name.trim_end()).is_some_and(|earlier| earlier != name.trim_end()) {
            return Err(file.error(line, format!("the number {number} is given to two symbols")));
        }
    }
    Ok(table)
}

/// The file does not record the alphabet that it was made under, so the user is told what "any other" became.
fn unnamed_symbols(file: &File, labels: &[Label], alphabet: &Alphabet, watch: &Watch) -> Vec<Option<Symbol>> {
    let named = labels.iter().filter_map(|label| if let Label::Plain(symbol) = label { *symbol } else { None });
    let unnamed = alphabet.in_order(&alphabet.set_of(named).complement());
    if !unnamed.is_empty() && labels.iter().any(|label| !matches!(label, Label::Plain(_))) {
        let symbols = listed(unnamed.iter().map(|&symbol| alphabet.spelling(symbol)), 8);
        watch.note(&format!("the arcs for any other symbol in {} stand for {symbols}", file.name));
    }
    unnamed.into_iter().map(Some).collect()
}
