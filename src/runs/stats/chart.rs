//! `.svg`: the population, the speed, the memory and the time over a whole job.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::history::{JobHistory, Stretch, StretchEnd};
use crate::words::compact;

/// The speed has fewer points than the population, since the time of a single generation is mostly
/// noise.
const SPEED_POINTS: usize = 128;
const MOST_LABELLED_RESUMES: usize = 6;
const INK: RGBColor = RGBColor(0, 90, 160);
const RESUME_INK: RGBColor = RGBColor(213, 94, 0);

/// Each point is a generation and a value.
type ChartPoints = Vec<(f64, f64)>;
type DrawingResult = Result<(), Box<dyn Error>>;

/// `first` is the number of the job's first board.
pub(super) fn draw(history: &JobHistory, first: u64, svg: &mut String) -> DrawingResult {
    let stride = history.stretches.len().div_ceil(SPEED_POINTS).max(1);
    let lines = |points: &dyn Fn(&[Stretch]) -> ChartPoints| history.runs().map(points).collect();
    let mut panels: Vec<(&str, Vec<ChartPoints>)> = vec![
        ("Population", lines(&populations)),
        ("Generations a second", lines(&|run| speeds(run, stride))),
        ("Memory in MB", lines(&megabytes)),
        ("Elapsed time in seconds", lines(&seconds)),
    ];
    if history.stretches.iter().all(|it| it.rss_bytes.is_none()) {
        panels[2].0 = "Memory (only Linux reports it)";
    }
    let page = SVGBackend::with_string(svg, (860, 900)).into_drawing_area();
    page.fill(&WHITE)?;
    let areas = page.split_evenly((panels.len(), 1));
    for (area, (title, lines)) in areas.iter().zip(panels) {
        draw_panel(area, title, lines, history, first)?;
    }
    Ok(page.present()?)
}

/// Returns points for both the least and the greatest population of each stretch.
fn populations(run: &[Stretch]) -> ChartPoints {
    let mut points = Vec::new();
    for stretch in run {
        let mut extremes = [stretch.least, stretch.most];
        if stretch.last.population < stretch.first.population {
            extremes.reverse();
        }
        let ends = [stretch.first, stretch.last].map(|end| end.generation as f64);
        points.extend(ends.into_iter().zip(extremes.map(|count| count as f64)));
    }
    points
}

fn speeds(run: &[Stretch], stride: usize) -> ChartPoints {
    let marks: Vec<StretchEnd> = run.iter().step_by(stride).map(|it| it.first).collect();
    let speed = |pair: &[StretchEnd]| {
        let generations = pair[1].generation.saturating_sub(pair[0].generation) as f64;
        let seconds = (pair[1].seconds - pair[0].seconds).max(1e-9);
        (pair[1].generation as f64, generations / seconds)
    };
    marks.windows(2).map(speed).collect()
}

fn megabytes(run: &[Stretch]) -> ChartPoints {
    let point = |it: &Stretch| Some((it.last.generation as f64, it.rss_bytes? as f64 / 1e6));
    run.iter().filter_map(point).collect()
}

fn seconds(run: &[Stretch]) -> ChartPoints {
    let point = |it: &Stretch| (it.last.generation as f64, it.last.seconds);
    run.iter().map(point).collect()
}

/// Draws one panel. `lines` has a line for each run of the job.
fn draw_panel(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    lines: Vec<ChartPoints>,
    history: &JobHistory,
    first: u64,
) -> DrawingResult {
    let left = first as f64;
    let right = history.last_generation().unwrap_or(first) as f64;
    // Wide enough to have ticks, even where a float cannot tell the generations apart.
    let right = right.max(left + 1.0).max(left * (1.0 + 1e-6));
    let highest = lines.iter().flatten().map(|&(_, y)| y).fold(0.0, f64::max);
    let top = if highest > 0.0 {
        highest.clamp(0.001, 1e30) * 1.15
    } else {
        1.0
    };
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(10)
        .margin_right(36)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d(left..right, 0.0..top)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.12))
        .y_labels(5)
        .x_label_formatter(&|&number| compact(number))
        .y_label_formatter(&|&number| compact(number))
        .x_desc("generation")
        .label_style(("sans-serif", 15))
        .draw()?;
    let line = |points| PathElement::new(points, INK.stroke_width(2));
    chart.draw_series(lines.into_iter().map(line))?;
    for (number, &resume) in history.resumes.iter().enumerate() {
        let x = resume as f64;
        chart.draw_series([PathElement::new([(x, 0.0), (x, top)], RESUME_INK)])?;
        if number == 0 || history.resumes.len() <= MOST_LABELLED_RESUMES {
            let font = ("sans-serif", 13).into_font().color(&RESUME_INK);
            let label = EmptyElement::at((x, top)) + Text::new("resumed", (4, 2), font);
            chart.draw_series([label])?;
        }
    }
    Ok(())
}
