//! A drawing as SVG.

use super::drawing::{Drawing, FONT_SIZE, LINE_HEIGHT, Point, Shape, Stroke, block_size, point};
use crate::report::markup::escaped;

const MARGIN: Point = point(12.0, 12.0);
const INK: &str = "#1a1a1a";
pub const SERIES: &str = "#1f5fa8";
pub const GRID: &str = "#dddddd";
/// Fonts with the IPA first.
const FONTS: &str = "'Charis SIL', 'Doulos SIL', 'Times New Roman', 'Liberation Serif', serif";

fn rectangle(centre: Point, size: Point, style: &str) -> String {
    let Point { x, y } = centre - size * 0.5;
    format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{:.1}\" height=\"{:.1}\" {style}/>\n", size.x, size.y)
}

fn element(at: Point, shape: &Shape) -> String {
    let Point { x, y } = at;
    let outlined = format!("fill=\"#fff\" stroke=\"{INK}\"");
    match shape {
        Shape::Circle { radius } => format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" {outlined}/>\n"),
        Shape::Dot => format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill=\"{SERIES}\"/>\n"),
        Shape::Box { size } => rectangle(at, *size, &outlined),
        Shape::Text { lines, backed } => {
            let size = block_size(lines);
            let backing = backed.then(|| rectangle(at, size + point(2.0, -3.0), "fill=\"#fff\""));
            let line = |(index, line): (usize, &String)| {
                let baseline = y - size.y / 2.0 + (index as f64 + 0.5) * LINE_HEIGHT + 0.32 * FONT_SIZE;
                format!("<text x=\"{x:.1}\" y=\"{baseline:.1}\">{}</text>\n", escaped(line))
            };
            backing.into_iter().chain(lines.iter().enumerate().map(line)).collect()
        }
        Shape::Path { curves, stroke } => {
            let place = |offset: Point| format!("{:.1},{:.1}", x + offset.x, y + offset.y);
            let start = curves.first().map(|curve| format!("M{}", place(curve[0])));
            let steps = curves.iter().map(|&[_, b, c, d]| format!(" C{} {} {}", place(b), place(c), place(d)));
            let style = match stroke {
                Stroke::Arrow => format!("stroke=\"{INK}\" marker-end=\"url(#head)\""),
                Stroke::Axis => format!("stroke=\"{INK}\""),
                Stroke::Dashed => format!("stroke=\"{INK}\" stroke-dasharray=\"5 4\""),
                Stroke::Grid => format!("stroke=\"{GRID}\""),
                Stroke::Series => format!("stroke=\"{SERIES}\" stroke-width=\"2\""),
            };
            format!("<path d=\"{}\" fill=\"none\" {style}/>\n", start.into_iter().chain(steps).collect::<String>())
        }
    }
}

/// The picture has a white ground of its own, so it is legible on a dark page too.
pub fn write(drawing: &Drawing, title: &str) -> String {
    let (corner, size) = drawing.bounds();
    let size = size + MARGIN * 2.0;
    let Point { x: width, y: height } = point(size.x.ceil(), size.y.ceil());
    let shapes: String = drawing.shapes.iter().map(|(at, shape)| element(*at - corner + MARGIN, shape)).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{}</title>
<defs><marker id="head" markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="7" refX="8" refY="3.5" orient="auto"><path d="M0,0 L9,3.5 L0,7 L2,3.5 Z" fill="{INK}"/></marker></defs>
<rect width="{width}" height="{height}" rx="6" fill="#fff"/>
<g font-family="{FONTS}" font-size="{FONT_SIZE}" text-anchor="middle" fill="{INK}">
{shapes}</g>
</svg>
"##,
        escaped(title)
    )
}
