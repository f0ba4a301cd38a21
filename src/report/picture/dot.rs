//! Figures and charts in Graphviz's language.

use super::drawing::{Drawing, Point, Shape, Stroke};
use super::graph::{Figure, Flow, Form, Graph, Node};
use super::layout::half_size;
use super::svg::{GRID, SERIES};
use crate::report::markup::printable;
use std::collections::BTreeMap;

/// Lines as a quoted label. Graphviz reads both backslashes and HTML entities in one.
fn label(lines: &[String]) -> String {
    let escaped = |line: &String| {
        line.chars().map(printable).collect::<String>().replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", lines.iter().map(escaped).collect::<Vec<_>>().join("\\n"))
}

/// Graphviz puts an outside label wherever it finds room. So a node's labels are lines of its own label, which
/// may overflow a shape of fixed size, and as many blank lines on the other side keep its name in the middle.
fn node_label(node: &Node, flow: Flow) -> String {
    let name = std::slice::from_ref(&node.name);
    if node.labels.is_empty() {
        return format!("label={}", label(name));
    }
    let inches = 2.0 * half_size(node).x / 72.0;
    let blank = |count| vec![" ".to_owned(); count];
    let gap = blank((inches * 2.5).round() as usize);
    let labels = node.labels.clone();
    let none = blank(node.labels.len());
    let (above, below) = if flow == Flow::Down { (labels, none) } else { (none, labels) };
    format!("fixedsize=shape, width={inches:.2}, label={}", label(&[&above, &gap, name, &gap, &below].concat()))
}

/// The statements for a graph whose nodes are numbered from `first`.
fn statements(graph: &Graph, first: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut levels = BTreeMap::<usize, Vec<String>>::new();
    for (number, node) in (first..).zip(&graph.nodes) {
        let shape = match node.form {
            Form::Circle => "circle",
            Form::Double => "doublecircle",
            Form::Box => "box",
            Form::Unseen => "none, width=0, height=0",
        };
        lines.push(format!("n{number} [shape={shape}, {}];", node_label(node, graph.flow)));
        levels.entry(node.level).or_default().push(format!("n{number};"));
    }
    for arrow in &graph.arrows {
        lines.push(format!("n{} -> n{} [label={}];", first + arrow.from, first + arrow.to, label(&arrow.label)));
    }
    if !runs_right(graph) && levels.len() > 1 {
        let shared = levels.values().filter(|nodes| nodes.len() > 1);
        lines.extend(shared.map(|nodes| format!("{{ rank=same; {} }}", nodes.join(" "))));
    }
    lines
}

/// A row of elements is a graph that runs to the right, as Graphviz sees it.
fn runs_right(graph: &Graph) -> bool {
    graph.flow == Flow::Right || graph.nodes.iter().all(|node| node.level == 0)
}

fn block(head: &str, lines: Vec<String>) -> String {
    format!("{head} {{\n{}\n}}", crate::phrase::indented(lines.join("\n"), "  "))
}

pub fn of_figure(figure: &Figure) -> String {
    let direction = if figure.graphs.iter().all(runs_right) { "LR" } else { "TB" };
    let mut lines = vec![format!("rankdir={direction};"), "nodesep=0.45;".to_owned()];
    lines.extend((!figure.key.is_empty()).then(|| format!("label={};", label(&figure.key))));
    let mut first = 0;
    for (index, graph) in figure.graphs.iter().enumerate() {
        let mut own = statements(graph, first);
        first += graph.nodes.len();
        if figure.graphs.len() > 1 || graph.caption.is_some() {
            own.insert(0, format!("label={}; pencolor=transparent;", label(graph.caption.as_slice())));
            own = vec![block(&format!("subgraph cluster_{index}"), own)];
        }
        lines.extend(own);
    }
    block("digraph", lines) + "\n"
}

/// A chart, whose strokes are straight, with every point pinned to its place.
pub fn of_chart(drawing: &Drawing) -> String {
    let mut lines = vec!["layout=neato; inputscale=96; node [shape=plaintext, fontsize=10.5, label=\"\"];".to_owned()];
    let pinned = |name: String, at: Point, style: &str| format!("{name} [pos=\"{:.1},{:.1}!\", {style}];", at.x, -at.y);
    for (index, (at, shape)) in drawing.shapes.iter().enumerate() {
        match shape {
            Shape::Text { lines: text, .. } => {
                lines.push(pinned(format!("n{index}"), *at, &format!("label={}", label(text))));
            }
            Shape::Path { curves, stroke } => {
                let ends = curves.iter().take(1).map(|curve| curve[0]).chain(curves.iter().map(|curve| curve[3]));
                let name = |step: usize| format!("n{index}_{step}");
                lines.extend(
                    ends.enumerate()
                        .map(|(step, end)| pinned(name(step), *at + end, "shape=point, width=0, style=invis")),
                );
                let style = match stroke {
                    Stroke::Series => format!("color=\"{SERIES}\", penwidth=1.5"),
                    Stroke::Grid => format!("color=\"{GRID}\""),
                    Stroke::Dashed => "style=dashed".to_owned(),
                    Stroke::Axis | Stroke::Arrow => "style=solid".to_owned(),
                };
                let path: Vec<String> = (0..=curves.len()).map(name).collect();
                lines.push(format!("{} [{style}];", path.join(" -- ")));
            }
            Shape::Dot | Shape::Circle { .. } | Shape::Box { .. } => {
                lines.push(pinned(format!("n{index}"), *at, &format!("shape=point, width=0.07, color=\"{SERIES}\"")));
            }
        }
    }
    block("graph", lines) + "\n"
}
