//! Structures as graphs: elements are nodes, unary relations labels above them, and binary ones arrows.

use super::classes::{class, label, wrapped};
use super::graph::{Arrow, Capacity, Figure, Flow, Form, Graph, Node};
use super::levels::{self, Pair};
use crate::Result;
use crate::structure::{Link, Relation, Structure};
use indexmap::IndexMap;

/// What a relation is called in a picture or a sentence.
pub fn relation_name(structure: &Structure, relation: Relation<'_>) -> String {
    match (relation, structure.alphabet()) {
        (Relation::Start, _) => "⋊".to_owned(),
        (Relation::End, _) => "⋉".to_owned(),
        (Relation::Link(Link::Successor), _) => "◁".to_owned(),
        (Relation::Link(Link::Precedence), _) => "<".to_owned(),
        (Relation::Own(name), _) => name.to_owned(),
        (Relation::Symbol(symbol), Some(alphabet)) => alphabet.spelling(symbol).to_owned(),
        (Relation::Label(which), Some(alphabet)) => label(alphabet, which),
        (Relation::Class(symbols), Some(alphabet)) => class(alphabet, symbols),
        (_, None) => String::new(),
    }
}

pub fn add(figure: &mut Figure, structure: &Structure, caption: Option<String>, capacity: Capacity) -> Result<()> {
    capacity.expect_room(structure.size(), 0)?;
    let mut nodes: Vec<Node> = structure.elements().map(|each| Node::new(structure.name(each), Form::Circle)).collect();
    let mut names: IndexMap<Pair, Vec<String>> = IndexMap::new();
    let mut relations = IndexMap::<String, Vec<Pair>>::new();
    let mut spokes = Vec::new();
    for (relation, elements) in structure.facts() {
        let name = relation_name(structure, relation);
        if let Relation::Link(link) = relation {
            figure.explain(format!("{name} {}", link.name()));
        }
        match elements[..] {
            [only] => nodes[only.index()].labels.extend(wrapped(&name)),
            [from, to] => {
                names.entry((from.index(), to.index())).or_default().push(name.clone());
                relations.entry(name).or_default().push((from.index(), to.index()));
            }
            _ => {
                for (place, element) in (1_usize..).zip(&elements) {
                    names.entry((nodes.len(), element.index())).or_default().push(place.to_string());
                    spokes.push((nodes.len(), element.index()));
                }
                nodes.push(Node::new(name, Form::Box));
            }
        }
        capacity.expect_room(nodes.len(), names.len())?;
    }
    if structure.own_signature().is_some() {
        let mut relations: Vec<Vec<Pair>> = relations.into_values().chain([spokes]).collect();
        relations.retain(|pairs| !pairs.is_empty());
        relations.iter_mut().for_each(|pairs| pairs.sort_unstable());
        let levels = levels::of_relations(nodes.len(), &relations);
        nodes.iter_mut().zip(levels).for_each(|(node, level)| node.level = level);
    }
    let arrows = names.into_iter().map(|((from, to), names)| Arrow { from, to, label: wrapped(&names.join(", ")) });
    figure.add(Graph { flow: Flow::Down, caption, nodes, arrows: arrows.collect() }, capacity)
}
