//! A layout as SVG. Kinds of message differ in their dashes too, for a report printed in grey.

use std::io::{self, Write};

use super::layout::{Arrow, Layout, Strip};
use crate::life::State;
use crate::observe::{Actor, Contents, Transfer};
use crate::protocol::Kind;
use crate::trace::wording::describe_sent;
use crate::words::{as_text, clipped};

const LEFT: f64 = 96.0;
const RIGHT: f64 = 40.0;
const TOP: f64 = 64.0;
const LINE: f64 = 17.0;
/// Above each strip, for its title and its barriers' names.
const STRIP_HEAD: f64 = 44.0;
const LANE: f64 = 26.0;
const NARROWEST: f64 = 760.0;
const NARROWEST_COLUMN: f64 = 13.0;
/// With no more in a strip, each arrow has its id.
const MOST_LABELLED: usize = 40;
const INK: &str = "#18202c";
const RED: &str = "#b3261e";

struct Look {
    name: &'static str,
    label: &'static str,
    colour: &'static str,
    width: f64,
    dashes: &'static str,
}

const fn look(
    name: &'static str,
    label: &'static str,
    colour: &'static str,
    width: f64,
    dashes: &'static str,
) -> Look {
    Look {
        name,
        label,
        colour,
        width,
        dashes,
    }
}

const ORDER: Look = look("order", "order", "#005aa0", 1.1, "6 3");
const LIVE: Look = look("live", "state: live", "#d55e00", 1.8, "none");
const DEAD: Look = look("dead", "state: dead", "#8d95a1", 0.8, "none");
const ANSWER: Look = look("answer", "answer", "#00805c", 1.3, "2 2");
const UNREAD: Look = look("unread", "never received", RED, 2.4, "8 2 2 2");
const LOOKS: [&Look; 5] = [&ORDER, &LIVE, &DEAD, &ANSWER, &UNREAD];

#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

pub(super) fn draw(out: &mut Vec<u8>, layout: &Layout) -> io::Result<()> {
    let columns = layout
        .strips
        .iter()
        .map(|strip| strip.columns + 1)
        .max()
        .unwrap_or(1) as f64;
    let width = NARROWEST.max(LEFT + NARROWEST_COLUMN * columns + RIGHT);
    let strip_height = STRIP_HEAD + LANE * layout.actors.len() as f64;
    let notes_top = TOP + strip_height * layout.strips.len() as f64;
    let wrapped = |note: &String| textwrap::fill(&as_text(note), 110);
    let notes = layout
        .notes
        .iter()
        .map(wrapped)
        .collect::<Vec<_>>()
        .join("\n");
    let height = notes_top + LINE * (notes.lines().count() + 1) as f64;

    begin(out, width, height, &layout.title)?;
    for (number, strip) in layout.strips.iter().enumerate() {
        let frame = Frame {
            actors: Vec::from_iter(layout.actors.iter().copied()),
            top: TOP + strip_height * number as f64 + STRIP_HEAD,
            column: (width - LEFT - RIGHT) / columns,
        };
        frame.draw_strip(out, strip)?;
    }
    for (number, line) in notes.lines().enumerate() {
        text(
            out,
            Point {
                x: 12.0,
                y: notes_top + LINE * (number as f64 + 0.5),
            },
            "",
            line,
        )?;
    }
    writeln!(out, "</svg>")
}

fn begin(out: &mut Vec<u8>, width: f64, height: f64, title: &str) -> io::Result<()> {
    let size = format!(r#"width="{width}" height="{height}""#);
    let font = format!(r#"font-family="sans-serif" font-size="12" fill="{INK}""#);
    let namespace = r#"xmlns="http://www.w3.org/2000/svg""#;
    writeln!(
        out,
        r#"<svg {namespace} {size} viewBox="0 0 {width} {height}" {font}>"#
    )?;
    writeln!(out, r#"<rect {size} fill="white"/>"#)?;
    text(
        out,
        Point { x: 12.0, y: 22.0 },
        r#"font-size="15" font-weight="bold""#,
        &clipped(title, 85),
    )?;
    let mut x = 12.0;
    for look in LOOKS {
        let Look { name, colour, .. } = look;
        let (shape, tip) = match *name == UNREAD.name {
            true => (
                format!(r#"d="M1 1L7 7M1 7L7 1" stroke="{colour}" stroke-width="1.8""#),
                4,
            ),
            false => (format!(r#"d="M0 1L8 4L0 7z" fill="{colour}""#), 10),
        };
        let fit = r#"refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse""#;
        writeln!(
            out,
            r#"<marker id="{name}" refX="{tip}" {fit} orient="auto"><path {shape}/></marker>"#
        )?;
        line(
            out,
            Point { x, y: 44.0 },
            Point {
                x: x + 32.0,
                y: 44.0,
            },
            &look.stroke(),
        )?;
        text(
            out,
            Point {
                x: x + 40.0,
                y: 48.0,
            },
            "",
            look.label,
        )?;
        x += 60.0 + 6.5 * look.label.len() as f64;
    }
    Ok(())
}

impl Look {
    fn of(arrow: &Arrow) -> &'static Look {
        let said = arrow.send.message;
        match said.kind() {
            _ if arrow.received_in.is_none() => &UNREAD,
            Kind::Count | Kind::Commit | Kind::Run => &ORDER,
            Kind::State if Contents::of(said).state == Some(State::Dead) => &DEAD,
            Kind::State => &LIVE,
            Kind::Counted | Kind::Committed | Kind::Done => &ANSWER,
        }
    }

    fn stroke(&self) -> String {
        let Look {
            name,
            colour,
            width,
            dashes,
            ..
        } = self;
        format!(
            r#"stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}" marker-end="url(#{name})""#
        )
    }
}

/// Where one strip lies.
struct Frame {
    actors: Vec<Actor>,
    top: f64,
    /// The width of each.
    column: f64,
}

impl Frame {
    fn at(&self, actor: Actor, column: usize) -> Point {
        let lane = self.actors.partition_point(|&other| other < actor);
        Point {
            x: LEFT + self.column * column as f64,
            y: self.top + LANE * lane as f64,
        }
    }

    fn draw_strip(&self, out: &mut Vec<u8>, strip: &Strip) -> io::Result<()> {
        let generations = || {
            strip
                .arrows
                .iter()
                .map(|arrow| arrow.send.moment.generation)
        };
        let title = match generations().min().zip(generations().max()) {
            Some((first, last)) if first < last => format!("Generations {first} to {last}"),
            Some((only, _)) => format!("Generation {only}"),
            None => String::new(),
        };
        text(
            out,
            Point {
                x: 12.0,
                y: self.top - 20.0,
            },
            r#"font-weight="bold""#,
            &title,
        )?;
        for &actor in &self.actors {
            let start = self.at(actor, 0);
            text(
                out,
                Point {
                    x: 12.0,
                    y: start.y + 4.0,
                },
                "",
                &actor.name(),
            )?;
            line(
                out,
                start,
                self.at(actor, strip.columns + 1),
                r##"stroke="#c4c9d0""##,
            )?;
        }
        for barrier in &strip.barriers {
            let x = self.at(Actor::Coordinator, barrier.column).x;
            let bottom = self.top + LANE * (self.actors.len() as f64 - 0.6);
            let bar = format!(r#"class="barrier" stroke="{INK}" stroke-width="3""#);
            line(
                out,
                Point {
                    x,
                    y: self.top - 12.0,
                },
                Point { x, y: bottom },
                &bar,
            )?;
            text(
                out,
                Point {
                    x,
                    y: self.top - 18.0,
                },
                r#"text-anchor="middle""#,
                &barrier.label,
            )?;
        }
        let has_labels = strip.arrows.len() <= MOST_LABELLED;
        // Those that were never received go on top.
        let (received, unread): (Vec<_>, Vec<_>) =
            strip.arrows.iter().partition(|it| it.received_in.is_some());
        received
            .into_iter()
            .chain(unread)
            .try_for_each(|arrow| self.draw_arrow(out, arrow, has_labels))
    }

    fn draw_arrow(&self, out: &mut Vec<u8>, arrow: &Arrow, has_label: bool) -> io::Result<()> {
        let Transfer {
            id,
            from,
            to,
            message,
            ..
        } = arrow.send;
        let tail = self.at(from, arrow.sent_in);
        let mut head = self.at(to, arrow.received_in.unwrap_or(arrow.sent_in + 1));
        if arrow.received_in.is_none() && head.y != tail.y {
            head.y += LANE / 3.0 * (tail.y - head.y).signum();
        }
        writeln!(
            out,
            r#"<g class="message"><title>#{id} {from} to {to}: {}</title>"#,
            describe_sent(message)
        )?;
        line(out, tail, head, &Look::of(arrow).stroke())?;
        for Point { x, y } in [Some(tail), arrow.received_in.map(|_| head)]
            .into_iter()
            .flatten()
        {
            writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2"/>"#)?;
        }
        if has_label {
            // On the side that the arrow does not take, and small enough for the next to fit.
            let y = tail.y + if head.y > tail.y { -5.0 } else { 11.0 };
            let style = format!(
                r#"font-size="{:.1}" text-anchor="middle""#,
                self.label_size(id)
            );
            text(out, Point { y, ..tail }, &style, &id.to_string())?;
        }
        writeln!(out, "</g>")
    }

    fn label_size(&self, id: u64) -> f64 {
        (1.5 * self.column / id.to_string().len() as f64).min(9.0)
    }
}

fn line(out: &mut Vec<u8>, from: Point, to: Point, style: &str) -> io::Result<()> {
    let start = format!(r#"x1="{:.1}" y1="{:.1}""#, from.x, from.y);
    writeln!(
        out,
        r#"<line {start} x2="{:.1}" y2="{:.1}" {style}/>"#,
        to.x, to.y
    )
}

/// `words` may be the user's.
fn text(out: &mut Vec<u8>, at: Point, style: &str, words: &str) -> io::Result<()> {
    let words = as_text(words).replace(['\u{fffe}', '\u{ffff}'], "?");
    let words = words
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    writeln!(
        out,
        r#"<text x="{:.1}" y="{:.1}" {style}>{words}</text>"#,
        at.x, at.y
    )
}
