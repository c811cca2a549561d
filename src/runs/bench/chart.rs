//! The results as an SVG chart: a dot for each median and a line for each spread, on a log scale.
//!
//! The chart uses dots and not bars, since a bar's length means nothing on a scale that has no zero.

use std::error::Error;
use std::io::{self, Write};

use plotters::prelude::*;

use super::BenchRow;
use super::speed_up_chart::{self, font};
use super::table::rounded;
use crate::words::{compact, plural};

const WIDTH: u32 = 860;
const ROW_HEIGHT: u32 = 26;
const LABELS_WIDTH: u32 = 290;
const INK: RGBColor = RGBColor(0, 90, 160);

pub(crate) fn write_svg(out: &mut dyn Write, rows: &[BenchRow], method: &str) -> io::Result<()> {
    let mut svg = String::new();
    let drawn = match rows.iter().any(|row| row.speed_up.is_some()) {
        true => speed_up_chart::draw(&mut svg, rows, method),
        false => draw(&mut svg, rows, method),
    };
    drawn.map_err(|error| io::Error::other(error.to_string()))?;
    out.write_all(svg.as_bytes())
}

fn draw(svg: &mut String, rows: &[BenchRow], method: &str) -> Result<(), Box<dyn Error>> {
    let page = SVGBackend::with_string(svg, (WIDTH, rows.len() as u32 * ROW_HEIGHT + 130))
        .into_drawing_area();
    page.fill(&WHITE)?;
    page.draw_text("Generations a second, by engine", &font(24), (16, 22))?;
    page.draw_text(method, &font(15), (16, 48))?;

    let slowest = rows.iter().filter_map(|row| row.slowest);
    let least = slowest.fold(f64::INFINITY, f64::min).log10().floor();
    let fastest = rows.iter().filter_map(|row| row.fastest);
    let most = fastest.fold(0.0, f64::max).log10().ceil() + 0.7;
    let mut chart = ChartBuilder::on(&page)
        .margin_top(70)
        .margin_left(LABELS_WIDTH)
        .margin_right(24)
        .x_label_area_size(56)
        .build_cartesian_2d(
            (10_f64.powf(least)..10_f64.powf(most)).log_scale(),
            0.0..rows.len() as f64,
        )?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .disable_y_axis()
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.12))
        .x_label_formatter(&|&rate| compact(rate))
        .x_desc(
            "generations a second (log scale); the line runs from the slowest turn to the fastest",
        )
        .label_style(("sans-serif", 15))
        .draw()?;

    for (index, row) in rows.iter().enumerate() {
        let place = |rate: f64| chart.backend_coord(&(rate, (rows.len() - index) as f64 - 0.5));
        let (left, y) = place(10_f64.powf(least));
        if index == 0 || rows[index - 1].size != row.size {
            let top = y - ROW_HEIGHT as i32 / 2;
            page.draw(&PathElement::new(
                [(16, top), (WIDTH as i32 - 24, top)],
                BLACK.mix(0.4),
            ))?;
            page.draw_text(&row.size, &font(16), (16, y))?;
        }
        page.draw_text(&row.label(), &font(16), (100, y))?;
        let Some(speeds) = row.speeds() else {
            page.draw_text("past its limit", &font(15), (left + 8, y))?;
            continue;
        };
        let threads = plural(row.threads.unwrap_or(0) as u64, "thread");
        page.draw_text(&threads, &font(14), (196, y))?;
        page.draw(&PathElement::new(
            [place(speeds.slowest), place(speeds.fastest)],
            INK.stroke_width(2),
        ))?;
        page.draw(&Circle::new(place(speeds.median), 5, INK.filled()))?;
        let (right, _) = place(speeds.fastest);
        page.draw_text(&rounded(speeds.median), &font(15), (right + 10, y))?;
    }
    Ok(page.present()?)
}
