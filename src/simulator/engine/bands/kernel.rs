//! The step, compiled once for each set of vector instructions. The processor picks one as it runs.

use multiversion::multiversion;

use crate::life::Rule;
use crate::simulator::engine::packed::band::Band;
use crate::simulator::engine::packed::gates::{AnyRule, Conway};
use crate::simulator::engine::packed::strip::Strip;

type Step = fn(&mut Band, &mut Kernel, Span);

#[derive(Clone, Copy)]
pub(super) enum Span {
    /// One generation. The caller has already filled the halo.
    OneAmongBands,
    WholeBoard {
        generations: u64,
    },
}

pub(super) struct Kernel {
    /// `None` means Conway's rule, which needs far fewer gates.
    other_rule: Option<AnyRule>,
    spare: Strip,
    step: Step,
}

impl Kernel {
    /// The kernel works on any band with the shape of `band`.
    pub fn new(rule: Rule, band: &Band) -> Kernel {
        Kernel {
            other_rule: (rule != Rule::CONWAY).then(|| AnyRule::new(rule)),
            spare: band.strips[0].clone(),
            step: step_widest,
        }
    }

    pub fn run(&mut self, band: &mut Band, span: Span) {
        (self.step)(band, self, span);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn step_widest(band: &mut Band, kernel: &mut Kernel, span: Span) {
    step(band, kernel, span);
}

#[inline(always)]
fn step(band: &mut Band, kernel: &mut Kernel, span: Span) {
    let generations = match span {
        Span::OneAmongBands => 1,
        Span::WholeBoard { generations } => generations,
    };
    for _ in 0..generations {
        if let Span::WholeBoard { .. } = span {
            band.wrap_rows();
        }
        match &kernel.other_rule {
            None => band.step(&mut kernel.spare, &Conway),
            Some(rule) => band.step(&mut kernel.spare, rule),
        }
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::life::chance::{Chance, soup};
    use crate::life::{Edges, Size, World, step as reference};

    /// On a processor without AVX2, this falls back to the plain version.
    #[multiversion(targets("x86_64+avx2"))]
    fn step_avx2(band: &mut Band, kernel: &mut Kernel, span: Span) {
        step(band, kernel, span);
    }

    #[test]
    fn every_instruction_set_of_this_processor_matches_the_reference() {
        let sizes = [
            (1, 1),
            (20, 20),
            (61, 7),
            (62, 8),
            (63, 9),
            (124, 16),
            (125, 33),
            (200, 70),
        ];
        let rules = ["B3/S23", "B36/S23", "B0158/S0467", "B2467/S1358"];
        for (seed, (width, height)) in (0..).zip(sizes) {
            let start = soup(Size::new(width, height), Chance::of(0.5), seed);
            let mut board = start.clone();
            for (rule, edges) in rules
                .iter()
                .flat_map(|it| [(it, Edges::Dead), (it, Edges::Torus)])
            {
                let world = World::new(edges, rule.parse().unwrap());
                let right = reference::later_board(&start, &world, 0, 5);
                for step in [step, step_avx2, step_widest] as [Step; 3] {
                    let mut band = Band::new(&start, 0..height, Default::default(), edges);
                    let mut kernel = Kernel {
                        step,
                        ..Kernel::new(world.laws.rule, &band)
                    };
                    kernel.run(&mut band, Span::WholeBoard { generations: 5 });
                    band.unpack(&mut board);
                    assert_eq!(board, right, "{width}x{height} {edges} {rule}");
                }
            }
        }
    }
}
