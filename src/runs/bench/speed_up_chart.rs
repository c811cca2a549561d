//! Speed-up against workers as an SVG chart, beside the ideal line and the number of cores.

use std::error::Error;

use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::BenchRow;
use crate::simulator::runtime::limits;
use crate::words::plural;

const SIZE: (u32, u32) = (860, 560);
const LEGEND_WIDTH: u32 = 200;
/// Okabe and Ito's palette, whose colours a colour-blind reader can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

/// The speed-ups of one engine at one size.
struct Curve {
    label: String,
    /// Each point is a number of threads and its speed-up.
    points: Vec<(f64, f64)>,
}

fn curves(rows: &[BenchRow]) -> Vec<Curve> {
    let curve = |rows: &[BenchRow]| {
        let point = |row: &BenchRow| Some((row.threads? as f64, row.speed_up?));
        let mut points: Vec<_> = rows.iter().filter_map(point).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let label = format!("{} {}", rows[0].engine, rows[0].size);
        (!points.is_empty()).then_some(Curve { label, points })
    };
    let groups = rows.chunk_by(|a, b| a.engine == b.engine && a.size == b.size);
    groups.filter_map(curve).collect()
}

pub(super) fn draw(
    svg: &mut String,
    rows: &[BenchRow],
    method: &str,
) -> Result<(), Box<dyn Error>> {
    let curves = curves(rows);
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let cores = limits::cores() as f64;
    let right = 1.05 * points().map(|point| point.0).fold(cores, f64::max);
    let top = 1.25 * points().map(|point| point.1).fold(cores, f64::max);

    let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    page.draw_text("Speed-up against one worker", &font(24), (16, 22))?;
    page.draw_text(method, &font(15), (16, 48))?;
    let mut chart = ChartBuilder::on(&page)
        .margin_top(84)
        .margin_left(12)
        .margin_right(LEGEND_WIDTH)
        .x_label_area_size(56)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..right, 0.0..top)?;
    let whole_only = |&count: &f64| match count.fract() == 0.0 {
        true => count.to_string(),
        false => String::new(),
    };
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.1))
        .x_label_formatter(&whole_only)
        .x_desc("workers")
        .y_desc("speed-up")
        .label_style(("sans-serif", 15))
        .draw()?;

    let place = |point: (f64, f64)| chart.backend_coord(&point);
    let (x, y) = place((cores, top));
    let upright = [place((cores, 0.0)), (x, y)];
    page.draw(&DashedPathElement::new(upright, 6, 4, BLACK))?;
    page.draw_text(&plural(cores as u64, "core"), &font(15), (x - 22, y - 10))?;

    let end = right.min(top);
    let diagonal = vec![(0.0, 0.0), (end, end)];
    let ideal = (&"ideal".to_owned(), &diagonal, BLACK.mix(0.35));
    let coloured = curves.iter().zip(COLOURS.iter().cycle());
    let measured = coloured.map(|(curve, colour)| (&curve.label, &curve.points, colour.to_rgba()));
    for (number, (label, points, colour)) in [ideal].into_iter().chain(measured).enumerate() {
        let path: Vec<_> = points.iter().map(|&point| place(point)).collect();
        for &dot in path.iter().filter(|_| number > 0) {
            page.draw(&Circle::new(dot, 4, colour.filled()))?;
        }
        page.draw(&PathElement::new(path, colour.stroke_width(2)))?;
        let (x, y) = ((SIZE.0 - LEGEND_WIDTH + 16) as i32, 96 + 22 * number as i32);
        page.draw(&PathElement::new(
            [(x, y), (x + 24, y)],
            colour.stroke_width(3),
        ))?;
        page.draw_text(label, &font(15), (x + 32, y))?;
    }
    Ok(page.present()?)
}

pub(super) fn font(size: u32) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", size).into_font()).pos(Pos::new(HPos::Left, VPos::Center))
}
