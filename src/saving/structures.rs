//! Collections of structures, in `.cnpl` and `.json` files.

use super::writer::push_item;
use crate::alphabet::Count;
use crate::files::{ILL_FORMED, Source, read_json, read_text};
use crate::structure::{Element, OwnSignature, Relation, Signature, Structure, StructureBuilder};
use crate::syntax::tree::{Declaration, Expression, Form, Statement};
use crate::syntax::{self, parse};
use crate::value::literal::Scope;
use crate::value::{Collection, Context, FromValue, Item, Names, Value};
use crate::{Error, Result};
use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};

const JSON_FORM: &str =
    r#"a file is a list of structures such as {"relations": {"parent": [["s", "o"]], "onset": [["o"]]}}"#;

/// The structures of a file. They are `over` a signature if one is given, and otherwise over the one that the file states.
pub fn read_structures(source: impl Into<Source>, over: Option<&Signature>, context: &Context) -> Result<Collection> {
    let source = source.into();
    let items = if source.extension() == "json" {
        from_json(&source, over, context)
    } else {
        from_script(&source, over, context)
    }?;
    Collection::new(items, context)
}

/// Reads declarations and collections of structures without running anything.
fn from_script(file: &Source, over: Option<&Signature>, context: &Context) -> Result<Vec<Item>> {
    let source = syntax::Source::new(&file.name(), read_text(file.clone())?);
    let line_starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(end, _)| end + 1)).collect();
    let mut reader = ScriptReader { source: &source, line_starts, names: Names::default(), over, context };
    let mut declared = Vec::new();
    let mut collected = None::<Vec<Item>>;
    let mut has_table = false;
    for statement in parse(&source)? {
        context.watch.check()?;
        let (name, expression) = match &statement.node {
            Statement::Declare { kind: Declaration::Alphabet | Declaration::Features, .. } | Statement::Use(_) => {
                // Everything is read under the current table, which cannot stand for two of the file's.
                if has_table && declared.iter().any(|item: &Item| item.value.alphabet().is_some()) {
                    let message = "`structures` reads under one alphabet, and this file changes to another";
                    return Err(source.error(&statement.span, message, "run this file with `import`"));
                }
                has_table = true;
                continue;
            }
            Statement::Node(_) => continue,
            Statement::Declare { name, value, .. } => (Some(name.node.as_str()), value),
            Statement::Print(value) => (None, value),
            _ => return Err(reader.refusal(&statement.span)),
        };
        if let Form::Collection(items) = &expression.node {
            for item in items {
                let structure = reader.item(&item.value, None).and_then(|read| {
                    item.output.is_none().then_some(read).ok_or_else(|| reader.refusal(&item.value.span))
                })?;
                collected.get_or_insert_default().push(Item { ill_formed: item.ill_formed, ..structure });
            }
        } else if let (Some(name), Form::Signature { .. }) = (name, &expression.node) {
            reader.names.insert(name.to_owned(), reader.value(expression)?);
        } else {
            let item = reader.item(expression, name)?;
            reader.names.extend(name.map(|name| (name.to_owned(), item.value.clone())));
            declared.push(item);
        }
    }
    Ok(collected.unwrap_or(declared))
}

struct ScriptReader<'a> {
    source: &'a syntax::Source,
    line_starts: Vec<usize>,
    names: Names,
    over: Option<&'a Signature>,
    context: &'a Context,
}

impl ScriptReader<'_> {
    fn refusal(&self, span: &syntax::Span) -> Error {
        self.source.error(
            span,
            "`structures` reads only signatures, structures and collections of them",
            "run this file with `import`",
        )
    }

    fn value(&self, expression: &Expression) -> Result<Value> {
        let (scope, span) =
            (Scope { source: self.source, names: &self.names, context: self.context }, &expression.span);
        Ok(match &expression.node {
            Form::Signature { relations, tier } => {
                Value::Signature(scope.signature(relations, tier.as_ref(), span)?.into())
            }
            Form::Structure { over: Some(stated), tuples } if self.over.is_none() => {
                let signature = scope.at(&stated.span, Signature::from_value(&self.value(stated)?, self.context))?;
                scope.structure(Some(&signature), tuples, span)?.into()
            }
            Form::Structure { tuples, .. } => scope.structure(self.over, tuples, span)?.into(),
            Form::Pattern(pieces) => Value::Formula(scope.pattern(pieces, span)?.into()),
            Form::Name(name) => self.names.get(name).cloned().ok_or_else(|| {
                self.source.error(
                    span,
                    format!("this file does not declare `{name}`"),
                    "declare it, or give a signature with `over`",
                )
            })?,
            _ => return Err(self.refusal(span)),
        })
    }

    /// A structure under its name, or else its line.
    fn item(&self, expression: &Expression, name: Option<&str>) -> Result<Item> {
        let value = self.value(expression)?;
        value.as_structure().ok_or_else(|| self.refusal(&expression.span))?;
        let title = match (name, &expression.node) {
            (Some(name), _) => name.into(),
            (None, Form::Name(name)) => name.as_str().into(),
            _ => format!(
                "{}:{}",
                self.source.name,
                self.line_starts.partition_point(|&start| start <= expression.span.start)
            )
            .into(),
        };
        Ok(Item { title: Some(title), ..value.into() })
    }
}

fn from_json(source: &Source, over: Option<&Signature>, context: &Context) -> Result<Vec<Item>> {
    let (whole, file) = (read_json(source)?, source.name());
    let list = whole.get("structures").unwrap_or(&whole);
    let list = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice);
    let stated = whole.get("signature").and_then(Json::as_object).filter(|_| over.is_none()).map(|relations| {
        OwnSignature::new(relations.iter().map(|(name, arity)| (name.as_str(), arity.as_u64().unwrap_or(0) as usize)))
            .map(Signature::Own)
    });
    let stated = stated.transpose()?;
    let read = |(index, object): (usize, &Json)| {
        context.watch.check()?;
        let builder =
            match over.or(stated.as_ref()) {
                Some(signature) => StructureBuilder::over(signature),
                None => StructureBuilder::words(context.alphabet().map_err(|_| {
                    Error::new(format!("{file} states no signature")).with_help("give one with `over`")
                })?),
            };
        let title = object["name"].as_str().map_or_else(|| format!("structure {} of {file}", index + 1), str::to_owned);
        let structure = json_structure(object, builder).map_err(|error| {
            Error::new(format!("in {title}: {}", error.message())).with_help(error.help().unwrap_or(JSON_FORM))
        })?;
        let count = json_count(&object["count"]).unwrap_or(Count::ONE);
        let ill_formed = object[ILL_FORMED] == true;
        Ok(Item { count, ill_formed, title: Some(title.into()), ..Value::from(structure).into() })
    };
    list.iter().enumerate().map(read).collect()
}

fn json_count(value: &Json) -> Option<Count> {
    Count::parse(value.as_number()?.as_str())
}

fn json_structure(object: &Json, mut builder: StructureBuilder) -> Result<Structure> {
    let fields = object.as_object().ok_or_else(|| Error::new("this is not an object"))?;
    for (key, value) in fields {
        let fits = match key.as_str() {
            "name" => value.is_string(),
            "count" => json_count(value).is_some(),
            ILL_FORMED => value.is_boolean(),
            "elements" => value.is_array(),
            "relations" | "signature" => value.is_object(),
            _ => return Err(Error::new(format!("a structure has no \"{key}\""))),
        };
        fits.then_some(()).ok_or_else(|| Error::new(format!("\"{key}\" has the wrong kind of value")))?;
    }
    let names = |tuple: &Json| -> Result<Vec<String>> {
        let name = |element: &Json| match element {
            Json::String(name) => Ok(name.clone()),
            Json::Number(number) => Ok(number.to_string()),
            _ => Err(Error::new("an element is a name or a number")),
        };
        tuple.as_array().map_or(std::slice::from_ref(tuple), Vec::as_slice).iter().map(name).collect()
    };
    fields.get("elements").map(names).transpose()?.iter().flatten().for_each(|name| _ = builder.element(name));
    for (relation, tuples) in object["relations"].as_object().into_iter().flatten() {
        for tuple in tuples.as_array().ok_or_else(|| Error::new(format!("`{relation}` is not a list of tuples")))? {
            builder.tuple(relation, &names(tuple)?.iter().map(String::as_str).collect::<Vec<_>>())?;
        }
    }
    Ok(builder.build())
}

/// The JSON that [`read_structures`] reads.
pub(super) fn json_text(items: &Collection) -> Result<String> {
    let unfit = || Error::new("JSON cannot hold a pattern with a class or a tier").with_help("save it as .cnpl");
    let structures = items.structures().ok_or_else(unfit)?;
    let has_other_labels = |structure: &Structure| {
        let is_label = |(relation, _): &(Relation<'_>, _)| matches!(relation, Relation::Label(_));
        structure.alphabet() != items.alphabet() && structure.facts().iter().any(is_label)
    };
    if structures.iter().any(|structure| has_other_labels(structure)) {
        return Err(Error::new("JSON cannot hold labels from several feature tables").with_help("save it as .cnpl"));
    }
    let mut objects = String::new();
    for (index, structure) in structures.iter().enumerate() {
        let name = |element: Element| structure.name(element).into_owned();
        let mut relations: IndexMap<String, Vec<Vec<String>>> = IndexMap::new();
        for (relation, elements) in structure.facts() {
            let tuples = relations.entry(relation_name(structure, relation).ok_or_else(unfit)?).or_default();
            tuples.push(elements.into_iter().map(name).collect());
        }
        let (Item { count, ill_formed, title, .. }, elements) =
            (items.item(index), structure.elements().map(name).collect::<Vec<_>>());
        let relations: Map<String, Json> = relations.into_iter().map(|(name, tuples)| (name, tuples.into())).collect();
        let mut object =
            json!({ "elements": elements, "relations": relations, "count": count, ILL_FORMED: ill_formed });
        title.inspect(|title| object["name"] = json!(&**title));
        push_item(&mut objects, &object.to_string());
    }
    let own = structures.first().and_then(|first| first.own_signature());
    let signature: Option<Map<String, Json>> =
        own.map(|own| own.relations().map(|(name, arity)| (name.to_owned(), arity.into())).collect());
    Ok(format!("{{\"signature\": {}, \"structures\": [{objects}\n]}}\n", json!(signature)))
}

/// A relation as [`StructureBuilder::tuple`] takes it; a class has no name.
fn relation_name(structure: &Structure, relation: Relation<'_>) -> Option<String> {
    Some(match relation {
        Relation::Start => "⋊".to_owned(),
        Relation::End => "⋉".to_owned(),
        Relation::Link(link) => link.name().to_owned(),
        Relation::Own(name) => name.to_owned(),
        Relation::Symbol(symbol) => structure.alphabet()?.spelling(symbol).to_owned(),
        Relation::Label(label) => {
            format!("{}{}", label.sign.as_char(), structure.alphabet()?.feature_name(label.feature))
        }
        Relation::Class(_) => return None,
    })
}
