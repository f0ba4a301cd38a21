//! The expressions inside a statement or another expression.

use super::tree::{Expression, Form, Logic, Name, Statement};

impl Statement {
    /// The name that it declares.
    pub fn declared(&self) -> Option<&Name> {
        match self {
            Self::Declare { name, .. } | Self::Learn { name, .. } => Some(name),
            _ => None,
        }
    }

    /// Its outermost expressions, from left to right.
    pub fn expressions(&self) -> Vec<&Expression> {
        match self {
            Self::Declare { value, .. } | Self::Assert(value) | Self::Print(value) => vec![value],
            Self::Learn { learner: first, data, .. } | Self::Check { subject: first, data } => vec![first, data],
            Self::Use(_) | Self::Node(_) | Self::Import(_) => Vec::new(),
        }
    }

    /// Its expressions at every depth.
    pub fn all_expressions(&self) -> impl Iterator<Item = &Expression> {
        let mut waiting = self.expressions();
        std::iter::from_fn(move || waiting.pop().inspect(|expression| waiting.extend(expression.node.operands())))
    }
}

impl Form {
    /// The expressions directly inside it, from left to right.
    pub fn operands(&self) -> Vec<&Expression> {
        match self {
            Self::Structure { over, .. } => over.as_deref().into_iter().collect(),
            Self::Collection(items) => {
                items.iter().flat_map(|item| std::iter::once(&item.value).chain(&item.output)).collect()
            }
            Self::Weights(rows) => rows.iter().map(|row| &row.value).collect(),
            Self::Call { callee, arguments } => {
                std::iter::once(&**callee).chain(arguments.iter().map(|argument| &argument.value)).collect()
            }
            Self::On(inner, _) | Self::Not(inner) => vec![inner],
            Self::Sum(terms) => terms.iter().map(|(_, term)| term).collect(),
            Self::Connect(_, operands) => operands.iter().collect(),
            Self::Compare(_, sides) => sides.iter().collect(),
            Self::Logic(logic) => match &**logic {
                Logic::Quantified { body, .. } | Logic::Predicate { body, .. } => vec![body],
                Logic::Applied { .. } | Logic::Infix(..) => Vec::new(),
            },
            _ => Vec::new(),
        }
    }
}
