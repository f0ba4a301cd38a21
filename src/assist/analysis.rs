//! What is known of a script up to the cursor.

use super::recovery::{Part, parts};
use crate::Error;
use crate::interpreter::Preview;
use crate::syntax::Source;
use crate::watch::with_room_to_nest;

pub struct Analysis {
    /// The names, values and faults before the cursor.
    pub preview: Preview,
    /// Those of the whole script.
    syntax_errors: Vec<Error>,
}

impl Analysis {
    /// Stops before the statement at the cursor, or after it if the cursor is on the name that it declares.
    pub fn up_to(cursor: usize, source: &Source, mut preview: Preview) -> Self {
        with_room_to_nest(|| {
            let (parts, syntax_errors) = parts(source);
            for part in parts.iter().take_while(|part| is_read(part, cursor)) {
                match part {
                    Part::Parsed(statement) => preview.visit(statement, source),
                    Part::Broken { keyword, name, .. } => preview.skip(keyword, name.as_ref(), source),
                }
            }
            Self { preview, syntax_errors }
        })
    }

    /// The last place of each is in the script itself.
    pub fn faults(&self) -> impl Iterator<Item = &Error> {
        self.syntax_errors.iter().chain(self.preview.faults())
    }
}

fn is_read(part: &Part, cursor: usize) -> bool {
    let is_on_its_name = part.declared().is_some_and(|name| (name.span.start..=name.span.end).contains(&cursor));
    part.span().end < cursor || is_on_its_name
}

/// What an editor shows beside the place of a fault.
pub fn fault_message(error: &Error) -> String {
    // A fault in another file says where it is.
    let is_imported = error.places().len() > 1;
    let mut message = if is_imported { error.to_string() } else { error.message().to_owned() };
    message.extend(error.help().map(|help| format!("\nhelp: {help}")));
    message
}
