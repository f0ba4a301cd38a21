//! The typed tree. Names are in composed form (NFC); words and texts have lost their quotes.

use super::source::Spanned;
use crate::alphabet::Sign;

pub type Name = Spanned<String>;
/// A symbol, class, feature, relation or element, as written.
pub type Word = Spanned<String>;
pub type Expression = Spanned<Form>;

#[derive(Clone, Debug)]
pub enum Statement {
    Declare { kind: Declaration, name: Name, value: Expression },
    Use(Name),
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
    Rule,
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
    Rows(Vec<Row>),
    Class(Spanned<Slot>),
    Signature {
        relations: Vec<Relation>,
        tier: Option<Spanned<Slot>>,
    },
    Structure {
        over: Option<Box<Expression>>,
        tuples: Vec<Tuple>,
    },
    /// Each position, and whether `..` stands before it.
    Pattern(Vec<(bool, Spanned<Position>)>),
    Rewrite(Box<Rewrite>),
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
    /// A Greek letter before the name: a variable in a rule, part of the name elsewhere.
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
    /// Slots joined or subtracted in turn; `{…}` joins them all.
    Sum(Vec<(Sign, Spanned<Slot>)>),
    Not(Box<Spanned<Slot>>),
    /// A boundary inside `{…}`, which only a rule's context may have.
    Boundary(char),
}

#[derive(Clone, Debug)]
pub enum Position {
    /// `#`, `⋊` or `⋉`.
    Boundary(char),
    Slot(Spanned<Slot>),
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
    /// None for `∅`.
    pub target: Option<Spanned<Slot>>,
    pub result: Option<Spanned<Slot>>,
    pub left: Vec<Spanned<Position>>,
    pub right: Vec<Spanned<Position>>,
    pub tier: Option<Spanned<Slot>>,
    pub direction: Option<Direction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Rightward,
    Leftward,
}
