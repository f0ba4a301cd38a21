//! Values as pictures: SVG, Graphviz, LaTeX and web pages.
//!
//! A value becomes a `Figure` of nodes and arrows, which Graphviz takes as it is. For the other
//! formats `layout` turns that into a `Drawing` of shapes with places.

mod classes;
mod curve;
mod derivation;
mod dot;
mod drawing;
mod graph;
mod layout;
mod levels;
mod machines;
mod scatter;
mod scene;
mod structures;
mod svg;
mod tex;
mod transducers;

use super::page;
use super::weights::Correlation;
use crate::Result;
use crate::value::{Context, Value};
use graph::Capacity;
use scene::{Scene, learning_curve};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Dot,
    Tex,
    Html,
}

impl Format {
    /// The format of files that end in this extension, given in lower case and without its dot.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "svg" => Some(Self::Svg),
            "dot" => Some(Self::Dot),
            "tex" => Some(Self::Tex),
            "html" => Some(Self::Html),
            _ => None,
        }
    }
}

/// The whole text of a file that shows the value.
pub fn render(value: &Value, title: &str, format: Format, context: &Context) -> Result<String> {
    // Of all reasons, only a derivation and a correlation are drawn.
    let has_drawn_reason = derivation::behind(value).is_some() || Correlation::behind(value).is_some();
    let value = if has_drawn_reason { value } else { value.plain() };
    let watch = &context.watch;
    match format {
        Format::Svg => Ok(svg::write(&Scene::of(value, Capacity::DRAWN, context)?.drawing(watch)?, title)),
        Format::Dot => Ok(match Scene::of(value, Capacity::LISTED, context)? {
            Scene::Figure(figure) => dot::of_figure(&figure),
            Scene::Chart(chart) => dot::of_chart(&chart),
        }),
        Format::Tex => tex::write(value, context),
        Format::Html => page::of_value(title, value, illustration(value, title, context)?.as_deref(), context),
    }
}

/// The picture for a value's page. The page has the value's text too, so it can do without one that is too large.
pub fn illustration(value: &Value, title: &str, context: &Context) -> Result<Option<String>> {
    let is_drawn = match value.plain() {
        Value::Collection(items) => !items.is_empty() && items.structures().is_some(),
        Value::Formula(formula) => value.as_structure().is_some() || formula.domain().alphabet().is_some(),
        Value::Structure(_) | Value::Function(_) | Value::Word(_) => true,
        _ => learning_curve(value).is_some() || Correlation::behind(value).is_some(),
    };
    if !is_drawn {
        return Ok(None);
    }
    let picture = context.watch.attempt(1.0, |_| render(value, title, Format::Svg, context))?;
    Ok(picture
        .inspect_err(|refusal| context.watch.note(&format!("the page has no picture: {}", refusal.message())))
        .ok())
}
