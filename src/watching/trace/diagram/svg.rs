//! The few SVG shapes that the diagram needs.

use std::fmt::Write;

use crate::words::as_text;

/// A point on the page. `x` grows to the right, and `y` grows downward.
pub(super) type Xy = (f64, f64);

#[derive(Default)]
pub(super) struct Svg(pub String);

impl Svg {
    pub fn add(&mut self, markup: impl std::fmt::Display) {
        writeln!(self.0, "{markup}").expect("a string takes any write");
    }

    pub fn line(&mut self, (x1, y1): Xy, (x2, y2): Xy, style: &str) {
        let ends = format!(r#"x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}""#);
        self.add(format!("<line {ends} {style}/>"));
    }

    pub fn dot(&mut self, (x, y): Xy) {
        self.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2"/>"#));
    }

    /// Adds a text element. `words` is escaped, since the text may come from the user.
    pub fn text(&mut self, (x, y): Xy, style: &str, words: &str) {
        let words = as_text(words).replace(['\u{fffe}', '\u{ffff}'], "?");
        let words = words.replace('&', "&amp;");
        let words = words.replace('<', "&lt;").replace('>', "&gt;");
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" {style}>{words}</text>"#
        ));
    }
}
