//! Drawing a `DiagramLayout` as SVG. Kinds of message differ in their dashes as well as their colour,
//! so the diagram can be printed in grey.

use super::labels::{FONT_SIZE, LabelPlacer};
use super::layout::{Arrow, DiagramLayout, DiagramStrip};
use super::svg::{Svg, Xy};
use crate::life::State;
use crate::simulator::observe::{Actor, MessageFields};
use crate::simulator::protocol::MessageKind;
use crate::watching::trace::wording::{describe_briefly, describe_sent};
use crate::words::{as_text, clipped};

const LEFT: f64 = 96.0;
const RIGHT: f64 = 40.0;
const TOP: f64 = 64.0;
const LINE: f64 = 17.0;
/// The space above each strip, for its title and its barriers' names.
const STRIP_HEAD: f64 = 44.0;
const LANE: f64 = 26.0;
const NARROWEST: f64 = 760.0;
const NARROWEST_COLUMN: f64 = 13.0;
const LABELLED_COLUMN: f64 = 26.0;
/// Arrows get labels only in a strip with at most this many arrows.
const MOST_LABELLED: usize = 40;
const INK: &str = "#18202c";
const RED: &str = "#b3261e";

const CENTRED: &str = r#"text-anchor="middle""#;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
enum ArrowStyle {
    Order,
    Live,
    Dead,
    Answer,
    Unread,
}

impl ArrowStyle {
    fn of(arrow: &Arrow) -> ArrowStyle {
        let message = arrow.send.message;
        match message.kind() {
            _ if arrow.received_in.is_none() => ArrowStyle::Unread,
            MessageKind::Count | MessageKind::Commit | MessageKind::Run => ArrowStyle::Order,
            MessageKind::State if MessageFields::of(message).state == Some(State::Dead) => {
                ArrowStyle::Dead
            }
            MessageKind::State => ArrowStyle::Live,
            MessageKind::Counted | MessageKind::Committed | MessageKind::Done => ArrowStyle::Answer,
        }
    }

    /// Returns this style's legend label, colour, line width and dash pattern.
    fn look(self) -> (&'static str, &'static str, f64, &'static str) {
        match self {
            ArrowStyle::Order => ("order", "#005aa0", 1.1, "6 3"),
            ArrowStyle::Live => ("state: live", "#d55e00", 1.8, "none"),
            ArrowStyle::Dead => ("state: dead", "#8d95a1", 0.8, "none"),
            ArrowStyle::Answer => ("answer", "#00805c", 1.3, "2 2"),
            ArrowStyle::Unread => ("never received", RED, 2.4, "8 2 2 2"),
        }
    }

    fn stroke(self) -> String {
        let (_, colour, width, dashes) = self.look();
        let line = format!(r#"stroke="{colour}" stroke-width="{width}""#);
        format!(r#"{line} stroke-dasharray="{dashes}" marker-end="url(#{self})""#)
    }

    /// Returns the SVG definition of the arrowhead: a cross for a message that was never received, and
    /// otherwise a triangle.
    fn marker(self) -> String {
        let (_, colour, ..) = self.look();
        let cross = format!(r#"d="M1 1L7 7M1 7L7 1" stroke="{colour}" stroke-width="1.8""#);
        let (shape, tip) = match self {
            ArrowStyle::Unread => (cross, 4),
            _ => (format!(r#"d="M0 1L8 4L0 7z" fill="{colour}""#), 10),
        };
        let fit = r#"refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse""#;
        format!(r#"<marker id="{self}" refX="{tip}" {fit} orient="auto"><path {shape}/></marker>"#)
    }
}

pub(super) fn draw(layout: &DiagramLayout) -> String {
    let widest = layout.strips.iter().map(|strip| strip.columns).max();
    let columns = (widest.unwrap_or(0) + 1) as f64;
    let column = match layout.strips.iter().any(has_labels) {
        true => LABELLED_COLUMN,
        false => NARROWEST_COLUMN,
    };
    let width = NARROWEST.max(LEFT + column * columns + RIGHT);
    let strip_height = STRIP_HEAD + LANE * layout.actors.len() as f64;
    let notes_top = TOP + strip_height * layout.strips.len() as f64;
    let wrapped = |note: &String| textwrap::fill(&as_text(note), 110);
    let notes = Vec::from_iter(layout.notes.iter().map(wrapped)).join("\n");
    let height = notes_top + LINE * (notes.lines().count() + 1) as f64;

    let mut svg = begin(width, height, &layout.title);
    for (number, strip) in layout.strips.iter().enumerate() {
        let area = StripArea {
            actors: Vec::from_iter(layout.actors.iter().copied()),
            top: TOP + strip_height * number as f64 + STRIP_HEAD,
            column_width: (width - LEFT - RIGHT) / columns,
        };
        area.draw_strip(&mut svg, strip);
    }
    for (number, line) in notes.lines().enumerate() {
        svg.text((12.0, notes_top + LINE * (number as f64 + 0.5)), "", line);
    }
    svg.add("</svg>");
    svg.0
}

fn has_labels(strip: &DiagramStrip) -> bool {
    strip.arrows.len() <= MOST_LABELLED
}

/// Starts the SVG document, and draws the title and the legend.
fn begin(width: f64, height: f64, title: &str) -> Svg {
    let size = format!(r#"width="{width}" height="{height}""#);
    let view = format!(r#"viewBox="0 0 {width} {height}""#);
    let font = format!(r#"font-family="sans-serif" font-size="12" fill="{INK}""#);
    let namespace = r#"xmlns="http://www.w3.org/2000/svg""#;
    let mut svg = Svg::default();
    svg.add(format!("<svg {namespace} {size} {view} {font}>"));
    svg.add(format!(r#"<rect {size} fill="white"/>"#));
    let large = r#"font-size="15" font-weight="bold""#;
    svg.text((12.0, 22.0), large, &clipped(title, 85));
    let mut x = 12.0;
    for style in <ArrowStyle as strum::VariantArray>::VARIANTS {
        let (label, ..) = style.look();
        svg.add(style.marker());
        svg.line((x, 44.0), (x + 32.0, 44.0), &style.stroke());
        svg.text((x + 40.0, 48.0), "", label);
        x += 60.0 + 6.5 * label.len() as f64;
    }
    svg
}

/// The position and scale of a strip on the page.
struct StripArea {
    actors: Vec<Actor>,
    top: f64,
    column_width: f64,
}

impl StripArea {
    fn at(&self, actor: Actor, column: usize) -> Xy {
        let lane = self.actors.partition_point(|&other| other < actor);
        let x = LEFT + self.column_width * column as f64;
        (x, self.top + LANE * lane as f64)
    }

    fn draw_strip(&self, svg: &mut Svg, strip: &DiagramStrip) {
        let generations = strip.arrows.iter().map(|it| it.send.moment.generation);
        let title = match generations.clone().min().zip(generations.max()) {
            Some((first, last)) if first < last => format!("Generations {first} to {last}"),
            Some((only, _)) => format!("Generation {only}"),
            None => String::new(),
        };
        svg.text((12.0, self.top - 20.0), r#"font-weight="bold""#, &title);
        let mut placer = LabelPlacer::default();
        for &actor in &self.actors {
            let (x, y) = self.at(actor, 0);
            let end = self.at(actor, strip.columns + 1);
            svg.text((12.0, y + 4.0), "", &actor.name());
            svg.line((x, y), end, r##"stroke="#c4c9d0""##);
            placer.lines.push(((x, y), end));
        }
        for barrier in &strip.barriers {
            let (x, _) = self.at(Actor::Coordinator, barrier.column);
            let bottom = self.top + LANE * (self.actors.len() as f64 - 0.6);
            let bar = format!(r#"class="barrier" stroke="{INK}" stroke-width="3""#);
            svg.line((x, self.top - 12.0), (x, bottom), &bar);
            svg.text((x, self.top - 18.0), CENTRED, &barrier.label);
            placer.lines.push(((x, self.top - 30.0), (x, bottom)));
        }
        // Draw the messages that were never received last, so that their arrows are on top.
        let mut arrows: Vec<&Arrow> = strip.arrows.iter().collect();
        arrows.sort_by_key(|arrow| arrow.received_in.is_none());
        for arrow in arrows {
            self.draw_arrow(svg, arrow);
            placer.lines.push(self.ends(arrow));
        }
        if has_labels(strip) {
            for arrow in &strip.arrows {
                self.draw_label(svg, arrow, &mut placer);
            }
        }
    }

    /// Returns the positions of the arrow's tail and head. The arrow of a message that was never
    /// received stops short of the receiver's line.
    fn ends(&self, arrow: &Arrow) -> (Xy, Xy) {
        let (x, y) = self.at(arrow.send.from, arrow.sent_in);
        let column = arrow.received_in.unwrap_or(arrow.sent_in + 1);
        let (head_x, mut head_y) = self.at(arrow.send.to, column);
        if arrow.received_in.is_none() && head_y != y {
            head_y += LANE / 3.0 * (y - head_y).signum();
        }
        ((x, y), (head_x, head_y))
    }

    fn draw_arrow(&self, svg: &mut Svg, arrow: &Arrow) {
        let (id, from, to) = (arrow.send.id, arrow.send.from, arrow.send.to);
        let (tail, head) = self.ends(arrow);
        let words = describe_sent(arrow.send.message);
        let title = format!("#{id} {from} to {to}: {words}");
        svg.add(format!(r#"<g class="message"><title>{title}</title>"#));
        svg.line(tail, head, &ArrowStyle::of(arrow).stroke());
        svg.dot(tail);
        if arrow.received_in.is_some() {
            svg.dot(head);
        }
        svg.add("</g>");
    }

    /// Draws an arrow's label. A white outline keeps the label readable even on top of a line.
    fn draw_label(&self, svg: &mut Svg, arrow: &Arrow, placer: &mut LabelPlacer) {
        let label = describe_briefly(arrow.send.message);
        let (x, y) = placer.place(&label, self.ends(arrow));
        let colour = match ArrowStyle::of(arrow) {
            ArrowStyle::Dead => "#5d6572",
            style => style.look().1,
        };
        let outline = r#"stroke="white" stroke-width="3" paint-order="stroke""#;
        let style = format!(r#"font-size="{FONT_SIZE}" fill="{colour}" {outline} {CENTRED}"#);
        svg.text((x, y + FONT_SIZE / 3.0), &style, &label);
    }
}
