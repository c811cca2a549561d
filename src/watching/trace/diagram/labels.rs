//! Finding a free place for each arrow's label.

use super::svg::Xy;

pub(super) const FONT_SIZE: f64 = 9.0;
const LETTER_WIDTH: f64 = 0.56 * FONT_SIZE;
/// The free space around a label.
const MARGIN: f64 = 1.5;

/// The lines and labels already on the page, which a new label should avoid.
#[derive(Default)]
pub(super) struct LabelPlacer {
    pub lines: Vec<(Xy, Xy)>,
    labels: Vec<LabelBox>,
}

#[derive(Clone, Copy)]
struct LabelBox {
    centre: Xy,
    half_width: f64,
}

impl LabelBox {
    const HALF_HEIGHT: f64 = FONT_SIZE / 2.0 + MARGIN;

    fn contains(self, (x, y): Xy) -> bool {
        let (across, down) = (x - self.centre.0, y - self.centre.1);
        across.abs() < self.half_width && down.abs() < LabelBox::HALF_HEIGHT
    }

    fn is_crossed_by(self, (from, to): (Xy, Xy)) -> bool {
        let steps = (to.0 - from.0).hypot(to.1 - from.1).ceil().max(1.0);
        (0..=steps as usize).any(|step| self.contains(along(from, to, step as f64 / steps)))
    }

    fn overlaps(self, other: LabelBox) -> bool {
        let (across, down) = (
            other.centre.0 - self.centre.0,
            other.centre.1 - self.centre.1,
        );
        across.abs() < self.half_width + other.half_width && down.abs() < FONT_SIZE + MARGIN
    }
}

impl LabelPlacer {
    /// Chooses a place beside an arrow for the label `text`, and returns the label's centre. The place
    /// with the fewest clashes wins. On a tie, places near the arrow's ends are preferred, the tail
    /// first.
    pub fn place(&mut self, text: &str, (tail, head): (Xy, Xy)) -> Xy {
        let half_width = LETTER_WIDTH * text.len() as f64 / 2.0 + MARGIN;
        let mut places = Vec::new();
        for share in [0.0, 1.0, 0.15, 0.85, 0.3, 0.7, 0.5] {
            let (x, y) = along(tail, head, share);
            let beside = half_width + 2.0;
            for right in [0.0, -beside, beside] {
                for down in [-1.0, 1.0] {
                    let centre = (x + right, y + down * (LabelBox::HALF_HEIGHT + 1.0));
                    places.push(LabelBox { centre, half_width });
                }
            }
        }
        let best = places.into_iter().min_by_key(|&place| self.clashes(place));
        let best = best.expect("there are places");
        self.labels.push(best);
        best.centre
    }

    /// Counts the labels and the lines that a label at `place` would cover. Labels come first in the
    /// pair, since covering a label is worse than crossing any number of lines.
    fn clashes(&self, place: LabelBox) -> (usize, usize) {
        let labels = self.labels.iter().filter(|other| place.overlaps(**other));
        let lines = self.lines.iter().filter(|line| place.is_crossed_by(**line));
        (labels.count(), lines.count())
    }
}

fn along(from: Xy, to: Xy, share: f64) -> Xy {
    (
        from.0 + share * (to.0 - from.0),
        from.1 + share * (to.1 - from.1),
    )
}
