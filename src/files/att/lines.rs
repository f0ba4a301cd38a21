//! The lines of an AT&T file: states, weights, and labels that are still text.

use super::fields::{Fields, FourthFields, Role, weight};
use super::file::{Field, File};
use crate::alphabet::Alphabet;
use crate::{Error, Result, Watch};

pub struct ArcLine<'a> {
    pub from: u32,
    pub to: u32,
    pub input: Field<'a>,
    pub output: Field<'a>,
}

#[derive(Default)]
pub struct Lines<'a> {
    /// The state that the first line starts with, and its field.
    pub first_state: Option<(u32, Field<'a>)>,
    pub arcs: Vec<ArcLine<'a>>,
    pub finals: Vec<u32>,
}

const LAYOUT: &str =
    "an arc is `source target input output` and a final state is its number alone; a weight may follow either";

impl<'a> Lines<'a> {
    pub fn read(file: &'a File, alphabet: &'a Alphabet, watch: &Watch) -> Result<Self> {
        let fourth_fields = FourthFields::new(file, alphabet);
        let mut reader = Reader { file, fourth_fields, lines: Self::default(), is_weighted: false };
        for line in file.lines() {
            watch.check()?;
            reader.read_line(Fields::of(line).all())?;
        }
        if reader.is_weighted {
            watch.note(&format!("the weights in {} are ignored", file.name));
        }
        Ok(reader.lines)
    }

    pub fn has_state(&self, state: u32) -> bool {
        self.first_state.is_some_and(|(first, _)| first == state)
            || self.finals.contains(&state)
            || self.arcs.iter().any(|arc| arc.from == state || arc.to == state)
    }
}

struct Reader<'a> {
    file: &'a File,
    fourth_fields: FourthFields<'a>,
    lines: Lines<'a>,
    is_weighted: bool,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, fields: &[Field<'a>]) -> Result<()> {
        let Some((&source, rest)) = fields.split_first() else { return Ok(()) };
        let state = self.state(source)?;
        self.lines.first_state.get_or_insert((state, source));
        match *rest {
            [] => self.add_final(state, None),
            [weight] => self.add_final(state, Some(weight)),
            [number, ""] => Err(self.arc_or_final(number)),
            [target, label] => self.add_arc(state, target, [label, label], None),
            [target, input, fourth] => match self.fourth_fields.role(input, fourth) {
                Some(Role::Output) => self.add_arc(state, target, [input, fourth], None),
                Some(Role::Weight) => self.add_arc(state, target, [input, input], Some(fourth)),
                None => Err(self.output_or_weight(fourth)),
            },
            [target, input, output, weight] => self.add_arc(state, target, [input, output], Some(weight)),
            [.., last] => Err(self.file.error(last, "this line has more than five columns").with_help(LAYOUT)),
        }
    }

    fn add_final(&mut self, state: u32, weight: Option<Field>) -> Result<()> {
        if self.is_possible(weight)? {
            self.lines.finals.push(state);
        }
        Ok(())
    }

    fn add_arc(&mut self, from: u32, target: Field, labels: [Field<'a>; 2], weight: Option<Field>) -> Result<()> {
        // foma writes a space as a label between tabs.
        if let Some(space) = labels.into_iter().find(|&label| label == " ") {
            let error = self.file.error(space, "this label is a space, which is never a symbol");
            return Err(error.with_help("rename it, say to `_`"));
        }
        let to = self.state(target)?;
        if self.is_possible(weight)? {
            let [input, output] = labels;
            self.lines.arcs.push(ArcLine { from, to, input, output });
        }
        Ok(())
    }

    fn state(&self, field: Field) -> Result<u32> {
        field.parse().map_err(|_| {
            if field == "--" {
                let error = self.file.error(field, "this file holds several machines");
                return error.with_help("HFST separates them with `--`; save each in a file of its own");
            }
            self.file.error(field, format!("`{field}` is not the number of a state")).with_help(LAYOUT)
        })
    }

    /// An infinite weight is how OpenFst writes that a state is not final, or an arc not there.
    fn is_possible(&mut self, field: Option<Field>) -> Result<bool> {
        let Some(field) = field else { return Ok(true) };
        let Some(weight) = weight(field) else {
            return Err(self.file.error(field, format!("`{field}` is not a weight")).with_help(LAYOUT));
        };
        self.is_weighted |= weight != 0.0 && weight.is_finite();
        Ok(weight != f64::INFINITY)
    }

    fn output_or_weight(&self, field: Field) -> Error {
        let help = "if it is an output, print the machine with `fstprint --isymbols=… --osymbols=…`; \
                    if it is a weight, write both labels before it";
        self.file.error(field, format!("`{field}` could be this arc's output or its weight")).with_help(help)
    }

    fn arc_or_final(&self, field: Field) -> Error {
        let message = format!("`{field}` could be the target of an empty arc or the weight of a final state");
        self.file.error(field, message).with_help("write `@0@` as the arc's label, or remove the tab after the weight")
    }
}
