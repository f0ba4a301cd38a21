//! A derivation as a chain: a box for each form, and an arrow for each rule that changes it.

use super::graph::{Arrow, Capacity, Figure, Flow, Form, Graph, Node};
use crate::Result;
use crate::report::functions::Derivation;
use crate::value::Value;

/// The derivation that `derive` gave with a word.
pub fn behind(value: &Value) -> Option<&Derivation> {
    value.reason()?.as_kind()
}

pub fn figure(derivation: &Derivation, capacity: Capacity) -> Result<Figure> {
    let mut nodes = vec![Node::new(&derivation.input, Form::Box)];
    let mut arrows = Vec::new();
    for stage in derivation.stages.iter().filter(|stage| stage.changed) {
        let level = nodes.len();
        nodes.push(Node { level, ..Node::new(stage.output.as_deref().unwrap_or_default(), Form::Box) });
        arrows.push(Arrow { from: level - 1, to: level, label: vec![stage.step.clone()] });
    }
    let mut figure = Figure::default();
    figure.add(Graph { flow: Flow::Down, caption: None, nodes, arrows }, capacity)?;
    Ok(figure)
}
