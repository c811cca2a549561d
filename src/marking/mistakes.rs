//! The classic mistakes, the simplest first: each a name, a line of advice, and its programs.

use super::program::{Counting, Left, Length, Omission, Order, Printing, Program, Update};
use crate::life::{Counts, Direction, Edges, Named, Rule, Size};

pub(super) struct Mistake {
    pub name: &'static str,
    pub advice: &'static str,
    /// Adds each way of making it.
    pub variants: fn(&mut Variants),
}

/// The faulty programs for one job.
pub(super) struct Variants {
    pub right: Program,
    pub size: Size,
    pub found: Vec<Variant>,
}

#[derive(Clone)]
pub(super) struct Variant {
    pub program: Program,
    /// What it does, such as "one generation too many".
    pub what: String,
}

impl Variants {
    fn add(&mut self, what: impl Into<String>, change: impl FnOnce(&mut Program)) {
        let mut program = self.right.clone();
        change(&mut program);
        if program != self.right && self.found.iter().all(|known| known.program != program) {
            let what = what.into();
            self.found.push(Variant { program, what });
        }
    }
}

const LOOP_BOUNDS: &str = "the start is board 0; check the bounds of the loop over generations";
const OTHER_EDGES: &str = "check the border, or give --edges if that is what the course wants";
const WHOLE_BOARD: &str =
    "compute the outer ring too, and skip only neighbours that are off the board";

pub(super) const WRONG_RULE: Mistake = Mistake {
    name: "wrong-rule",
    advice: "check the counts at which a cell is born and survives, and that every other cell dies",
    variants: nearby_rules,
};

pub(super) const MISTAKES: [Mistake; 19] = [
    Mistake {
        name: "one-too-many",
        advice: LOOP_BOUNDS,
        variants: |all| {
            all.add("one generation too many", |it| {
                it.length = Length::OneTooMany
            })
        },
    },
    Mistake {
        name: "one-too-few",
        advice: LOOP_BOUNDS,
        variants: |all| all.add("one generation too few", |it| it.length = Length::OneTooFew),
    },
    Mistake {
        name: "unchanged",
        advice: "check that the new board is kept, and that it is the one printed",
        variants: |all| {
            all.add("the start, printed unchanged", |it| {
                it.length = Length::Nothing
            })
        },
    },
    Mistake {
        name: "inverted",
        advice: "check which character is printed for a live cell",
        variants: |all| {
            all.add("live and dead swapped", |it| {
                it.printing = Printing::Inverted
            })
        },
    },
    Mistake {
        name: "swapped",
        advice: "check the order of the indices in reading and printing",
        variants: |all| {
            all.add("rows and columns swapped", |it| {
                it.printing = Printing::Swapped
            })
        },
    },
    Mistake {
        name: "counts-itself",
        advice: "leave out the centre of the 3x3 block",
        variants: counts_itself,
    },
    WRONG_RULE,
    Mistake {
        name: "edges-wrap",
        advice: OTHER_EDGES,
        variants: |all| all.add("edges that wrap around", |it| it.edges = Edges::Torus),
    },
    Mistake {
        name: "edges-dead",
        advice: OTHER_EDGES,
        variants: |all| all.add("edges that do not wrap around", |it| it.edges = Edges::Dead),
    },
    Mistake {
        name: "negative-index",
        advice: "in Python, index -1 is the last cell and no error; test the bounds yourself",
        variants: |all| {
            all.add("edges that wrap at the top and the left alone", |it| {
                it.counting = Counting::NegativeIndex
            })
        },
    },
    Mistake {
        name: "row-overflow",
        advice: "in a flat array, test the column's bounds and not only the index's",
        variants: |all| {
            all.add("a row's end that touches the next row's start", |it| {
                it.counting = Counting::Flat
            })
        },
    },
    Mistake {
        name: "border-frozen",
        advice: WHOLE_BOARD,
        variants: |all| {
            all.add("an outer ring that never changes", |it| {
                it.omission = Omission::Border(Left::Unchanged)
            })
        },
    },
    Mistake {
        name: "border-dead",
        advice: WHOLE_BOARD,
        variants: |all| {
            all.add("an outer ring that is always dead", |it| {
                it.omission = Omission::Border(Left::Dead)
            })
        },
    },
    Mistake {
        name: "bounds",
        advice: "a neighbour is on the board if 0 <= index < size; check for > 0 and size - 1",
        variants: bounds,
    },
    Mistake {
        name: "missing-neighbour",
        advice: "check the eight offsets for one that is missing",
        variants: missing_neighbour,
    },
    Mistake {
        name: "in-place",
        advice: "count every cell's neighbours before changing any cell",
        variants: in_place,
    },
    Mistake {
        name: "aliased",
        advice: "`grid = next` gives one board two names; swap the two, or copy the cells",
        variants: aliased,
    },
    Mistake {
        name: "no-halo",
        advice: "each worker needs the row above its band and the row below, in every generation",
        variants: no_halo,
    },
    Mistake {
        name: "rows-skipped",
        advice: "rows / workers rounds down; give the remainder to a worker",
        variants: rows_skipped,
    },
];

const ORDERS: [(&str, Order); 2] = [("by rows", Order::ByRows), ("by columns", Order::ByColumns)];

fn counts_itself(all: &mut Variants) {
    let counts = all.right.rule.survival.iter();
    let survival = counts.filter_map(|count| count.checked_sub(1)).collect();
    all.add("a cell counted as its own neighbour", |it| {
        it.rule.survival = survival
    });
}

/// Those within two digits of the right one, and cells that never die.
fn nearby_rules(all: &mut Variants) {
    let right = all.right.rule;
    let one_away: Vec<Rule> = one_digit_from(right).collect();
    let two_away = one_away.iter().flat_map(|&rule| one_digit_from(rule));
    let survival: Counts = (0..=8).collect();
    let immortal = Rule { survival, ..right };
    for rule in one_away.iter().copied().chain([immortal]).chain(two_away) {
        all.add(describe_rule(rule), |it| it.rule = rule);
    }
}

fn one_digit_from(rule: Rule) -> impl Iterator<Item = Rule> {
    (0..=8).flat_map(move |count| {
        let birth = rule.birth.toggled(count);
        let survival = rule.survival.toggled(count);
        [Rule { survival, ..rule }, Rule { birth, ..rule }]
    })
}

pub(super) fn describe_rule(rule: Rule) -> String {
    match rule.survival.iter().count() {
        9 => format!("the rule {rule}, in which cells never die"),
        _ => format!("the rule {rule}"),
    }
}

fn bounds(all: &mut Variants) {
    for (which, counting) in [
        ("first", Counting::NeverTheFirst),
        ("last", Counting::NeverTheLast),
    ] {
        let what = format!("the {which} row and column never counted as neighbours");
        all.add(what, |it| it.counting = counting);
    }
}

fn missing_neighbour(all: &mut Variants) {
    for &direction in Direction::ALL {
        let what = format!("the {} neighbour never counted", direction.name());
        all.add(what, |it| it.counting = Counting::Without(direction));
    }
}

fn in_place(all: &mut Variants) {
    for (words, order) in ORDERS {
        let what = format!("the board updated in place, {words}");
        all.add(&what, |it| it.update = Update::InPlace(order));
        for &edges in Edges::ALL {
            all.add(format!("{what}, with {edges} edges"), |it| {
                it.update = Update::InPlace(order);
                it.edges = edges;
            });
        }
    }
}

fn aliased(all: &mut Variants) {
    for (words, order) in ORDERS {
        let what = format!("the board updated in place from generation 2, {words}");
        all.add(what, |it| it.update = Update::Aliased(order));
    }
}

/// The first row of band `number`, when `rows` are shared among `bands`.
type Split = fn(rows: usize, bands: usize, number: usize) -> usize;

/// The remainder is spread evenly, or goes to the last band, or to the first few, or is taken from
/// the last.
const SPLITS: [Split; 4] = [
    |rows, bands, number| number * rows / bands,
    |rows, bands, number| number * (rows / bands),
    |rows, bands, number| number * (rows / bands) + number.min(rows % bands),
    |rows, bands, number| number * rows.div_ceil(bands),
];

fn no_halo(all: &mut Variants) {
    let rows = all.size.height;
    for bands in 2..=rows.min(8) {
        for split in SPLITS {
            let firsts = (1..bands).map(|number| split(rows, bands, number));
            let firsts: Vec<usize> = firsts.filter(|&first| first < rows).collect();
            let what = format!(
                "{} bands of rows that never see each other",
                firsts.len() + 1
            );
            all.add(what, |it| it.counting = Counting::InBands(firsts));
        }
    }
}

fn rows_skipped(all: &mut Variants) {
    let rows = all.size.height;
    for skipped in 1..rows.min(8) {
        let which = match skipped {
            1 => "row".to_owned(),
            _ => format!("{skipped} rows"),
        };
        for (words, left) in [("unchanged", Left::Unchanged), ("dead", Left::Dead)] {
            let what = format!("the last {which} never computed, and left {words}");
            all.add(what, |it| {
                it.omission = Omission::Rows(rows - skipped..rows, left)
            });
        }
    }
}
