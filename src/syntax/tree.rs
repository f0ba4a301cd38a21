//! The typed tree. Names are in composed form (NFC); words and texts have lost their quotes.

use super::source::{Span, Spanned};
use crate::alphabet::Sign;

pub type Name = Spanned<String>;
/// A symbol, class, feature, relation or element, as written.
pub type Word = Spanned<String>;
pub type Expression = Spanned<Form>;

#[derive(Clone, Debug)]
pub enum Statement {
    Declare { kind: Declaration, name: Name, value: Expression },
    Use(Name),
    Node(Node),
    Learn { name: Name, learner: Expression, data: Expression },
    Check { subject: Expression, data: Expression },
    Assert(Expression),
    Import(Spanned<String>),
    Print(Expression),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    Alphabet,
    Features,
    Class,
    Signature,
    Structure,
    Formula,
    Predicate,
    Pattern,
    Rule,
    Weights,
    Let,
}

#[derive(Clone, Debug)]
pub enum Form {
    Name(String),
    /// Digits, perhaps with a sign and a point.
    Number(String),
    Text(String),
    Constant(bool),
    Symbols(Vec<Word>),
    Rows(Vec<TableEntry>),
    Class(Spanned<Slot>),
    Signature {
        relations: Vec<Relation>,
        tier: Option<Spanned<Slot>>,
    },
    Structure {
        over: Option<Box<Expression>>,
        tuples: Vec<Tuple>,
    },
    Pattern(Pieces),
    Rewrite(Box<Rewrite>),
    Weights(Vec<WeightRow>),
    Collection(Vec<Item>),
    Call {
        callee: Box<Expression>,
        arguments: Vec<Argument>,
    },
    On(Box<Expression>, Spanned<Slot>),
    /// The first term's sign is plus.
    Sum(Vec<(Sign, Expression)>),
    Not(Box<Expression>),
    /// Two or more operands.
    Connect(Connective, Vec<Expression>),
    Compare(Comparator, Box<[Expression; 2]>),
    Logic(Box<Logic>),
}

/// The parts of a sentence that bind or name variables.
#[derive(Clone, Debug)]
pub enum Logic {
    Quantified {
        is_universal: bool,
        variables: Vec<Name>,
        body: Expression,
    },
    /// The value of `formula NAME(x, …) = …`.
    Predicate {
        name: Name,
        parameters: Vec<Name>,
        body: Expression,
    },
    /// `+voice` is a word here, as in a [`Tuple`].
    Applied {
        head: Spanned<Slot>,
        arguments: Vec<Name>,
    },
    Infix(Infix, [Name; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Successor,
    Precedence,
    Equal,
    NotEqual,
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
    Implies,
    Iff,
    Then,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparator {
    Satisfies,
    NotSatisfies,
    Equal,
    NotEqual,
    AtMost,
    AtLeast,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub option: Option<Name>,
    pub value: Expression,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub ill_formed: bool,
    pub value: Expression,
    pub output: Option<Expression>,
}

/// A row of a weighted grammar.
#[derive(Clone, Debug)]
pub struct WeightRow {
    /// The weight's digits, or none for `lengths`.
    pub weight: Spanned<Option<String>>,
    pub value: Expression,
}

/// What stands before a feature's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Bare,
    Signed(Sign),
    Zero,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub mark: Mark,
    /// A Greek letter before the name: a variable in a pattern or rule, part of the name elsewhere.
    pub variable: Option<char>,
    pub feature: String,
}

impl Label {
    /// The feature's name, a Greek letter included.
    pub fn whole_name(&self) -> String {
        self.variable.into_iter().chain(self.feature.chars()).collect()
    }
}

#[derive(Clone, Debug)]
pub enum Slot {
    /// A symbol, or the name of a class.
    Word(String),
    Bundle(Vec<Spanned<Label>>),
    /// A bundle with lists in it: `[{a e i} +long]`.
    Narrowed(Vec<Spanned<Slot>>, Vec<Spanned<Label>>),
    /// `{…}`: any of these.
    List(Vec<Spanned<Slot>>),
    /// Braces with both commas and spaces, which could hold one list or several sequences.
    Groups(Vec<Vec<Spanned<Slot>>>),
    /// Slots joined or subtracted in turn.
    Sum(Vec<(Sign, Spanned<Slot>)>),
    Not(Box<Spanned<Slot>>),
    /// A boundary inside `{…}`, which only a pattern may have.
    Boundary(char),
}

#[derive(Clone, Debug)]
pub enum Position {
    /// `#`, `⋊` or `⋉`.
    Boundary(char),
    Slot(Spanned<Slot>),
}

/// A pattern, or a side or context of a rule.
pub type Pieces = Vec<Spanned<Piece>>;

#[derive(Clone, Debug)]
pub enum Piece {
    /// A word may end in a suffix, as `C*` does. Only the alphabet and the names can tell.
    Slot(Spanned<Slot>),
    /// `#`, `⋊` or `⋉`.
    Boundary(char),
    Gap,
    /// `∅` or `()`.
    Nothing,
    /// `(…)`
    Optional(Pieces),
    /// `{…}`: the sequences between its commas or, if it has none, each piece alone.
    Choice(Vec<Pieces>),
    Suffixed(Box<Spanned<Piece>>, Spanned<Suffix>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suffix {
    /// `*`, `0` or `₀`.
    Star,
    Index(u8),
}

impl Suffix {
    pub fn of(letter: char) -> Option<Self> {
        match letter {
            '*' | '0' | '₀' => Some(Self::Star),
            '1'..='9' => Some(Self::Index(letter as u8 - b'0')),
            '₁'..='₉' => Some(Self::Index((letter as u32 - '₀' as u32) as u8)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum TableEntry {
    Row(Row),
    Node(Node),
    /// `changes follow ipa`
    FollowsIpa,
}

/// `node place = {labial coronal}`
#[derive(Clone, Debug)]
pub struct Node {
    pub name: Name,
    pub features: Vec<Word>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub symbol: Word,
    pub labels: Vec<Spanned<Label>>,
}

#[derive(Clone, Debug)]
pub struct Relation {
    pub name: Word,
    pub arity: Option<Spanned<String>>,
}

#[derive(Clone, Debug)]
pub struct Tuple {
    /// The relation; `+voice` is a word here, since only the alphabet can tell a label from a symbol.
    pub head: Spanned<Position>,
    /// None when the head is a bare element.
    pub elements: Option<Vec<Word>>,
}

#[derive(Clone, Debug)]
pub struct Rewrite {
    /// Empty for `∅`, as the result is.
    pub target: Spanned<Pieces>,
    pub result: Spanned<Pieces>,
    /// None if the rule applies everywhere.
    pub environments: Vec<Spanned<Environment>>,
    /// The environments after `except`.
    pub exceptions: Vec<Spanned<Environment>>,
    pub tier: Option<Spanned<Slot>>,
    pub direction: Option<Direction>,
    /// Where `optional` stands.
    pub optional: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Environment {
    pub left: Pieces,
    pub right: Pieces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Rightward,
    Leftward,
}
