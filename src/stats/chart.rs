//! `.svg`: the population and the speed over a run.
//!
//! Samples are merged into a fixed number of stretches. Each keeps its least and greatest
//! population, so that no peak is lost however long the run.

use std::error::Error;
use std::io::{self, Write};

use plotters::coord::Shift;
use plotters::prelude::*;

use super::StatsSample;
use crate::words::compact;

const MOST_STRETCHES: usize = 1024;
/// Fewer points than the population has, since one generation's time is mostly noise.
const SPEED_POINTS: usize = 128;
const INK: RGBColor = RGBColor(0, 90, 160);

pub(super) struct Chart {
    stretches: Vec<Stretch>,
    samples_each: u64,
}

#[derive(Clone, Copy)]
struct Stretch {
    samples: u64,
    first: StatsSample,
    last: StatsSample,
    least: usize,
    most: usize,
}

impl Stretch {
    fn followed_by(self, next: Stretch) -> Stretch {
        Stretch {
            samples: self.samples + next.samples,
            first: self.first,
            last: next.last,
            least: self.least.min(next.least),
            most: self.most.max(next.most),
        }
    }
}

impl Chart {
    pub fn new() -> Chart {
        Chart {
            stretches: Vec::new(),
            samples_each: 1,
        }
    }

    pub fn add(&mut self, sample: StatsSample) {
        if self.stretches.len() == MOST_STRETCHES {
            let pairs = self.stretches.chunks_exact(2);
            self.stretches = pairs.map(|pair| pair[0].followed_by(pair[1])).collect();
            self.samples_each *= 2;
        }
        let new = Stretch {
            samples: 1,
            first: sample,
            last: sample,
            least: sample.census.population,
            most: sample.census.population,
        };
        match self.stretches.last_mut() {
            Some(open) if open.samples < self.samples_each => *open = open.followed_by(new),
            _ => self.stretches.push(new),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut svg = String::new();
        self.draw(&mut svg)
            .map_err(|error| io::Error::other(error.to_string()))?;
        out.write_all(svg.as_bytes())
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn Error>> {
        let page = SVGBackend::with_string(svg, (860, 560)).into_drawing_area();
        page.fill(&WHITE)?;
        let (upper, lower) = page.split_vertically(280);
        self.draw_panel(&upper, "Population", self.populations())?;
        self.draw_panel(&lower, "Generations a second", self.speeds())?;
        Ok(page.present()?)
    }

    /// The line goes through both extremes of each stretch.
    fn populations(&self) -> Vec<(f64, f64)> {
        let mut points = Vec::new();
        for stretch in &self.stretches {
            let mut extremes = [stretch.least, stretch.most];
            if stretch.last.census.population < stretch.first.census.population {
                extremes.reverse();
            }
            let ends = [stretch.first, stretch.last].map(|end| end.generation as f64);
            points.extend(ends.into_iter().zip(extremes.map(|count| count as f64)));
        }
        points
    }

    fn speeds(&self) -> Vec<(f64, f64)> {
        let stride = self.stretches.len().div_ceil(SPEED_POINTS).max(1);
        let stretches = self.stretches.iter().step_by(stride);
        let marks: Vec<StatsSample> = stretches.map(|it| it.first).collect();
        let speed = |pair: &[StatsSample]| {
            let generations = (pair[1].generation - pair[0].generation) as f64;
            let seconds = (pair[1].seconds - pair[0].seconds).max(1e-9);
            (pair[1].generation as f64, generations / seconds)
        };
        marks.windows(2).map(speed).collect()
    }

    fn draw_panel(
        &self,
        area: &DrawingArea<SVGBackend, Shift>,
        title: &str,
        points: Vec<(f64, f64)>,
    ) -> Result<(), Box<dyn Error>> {
        let (first, last) = (self.stretches.first(), self.stretches.last());
        let left = first.map_or(0.0, |it| it.first.generation as f64);
        let right = last.map_or(0.0, |it| it.last.generation as f64);
        // Wide enough to have ticks, even where a float cannot tell the generations apart.
        let right = right.max(left + 1.0).max(left * (1.0 + 1e-6));
        let top = points.iter().map(|&(_, y)| y).fold(1.0, f64::max) * 1.08;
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
            .y_labels(6)
            .x_label_formatter(&|&number| compact(number))
            .y_label_formatter(&|&number| compact(number))
            .x_desc("generation")
            .label_style(("sans-serif", 15))
            .draw()?;
        chart.draw_series([PathElement::new(points, INK.stroke_width(2))])?;
        Ok(())
    }
}

#[test]
fn a_long_run_keeps_its_one_peak_in_a_fixed_number_of_stretches() {
    let mut chart = Chart::new();
    for generation in 0..1_000_000 {
        let mut sample = StatsSample {
            generation,
            ..StatsSample::default()
        };
        sample.census.population = if generation == 654_321 { 99 } else { 5 };
        chart.add(sample);
    }
    assert!(chart.stretches.len() <= MOST_STRETCHES);
    let mut peaks = chart.populations();
    peaks.retain(|&(_, population)| population == 99.0);
    assert_eq!(peaks.len(), 1);
    assert!((peaks[0].0 - 654_321.0).abs() < 2000.0);
}
