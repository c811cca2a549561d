//! The classic mistakes, with the simplest first. Each has a name, a line of advice, and faulty
//! programs.

use super::program::{
    Counting, Left, Length, Omission, Padding, Printing, ProgramModel, Split, UpdateOrder,
    UpdateStyle, Workers,
};
use crate::life::{Counts, Direction, Edges, Named, Rule, Size};

pub(crate) struct Mistake {
    pub name: &'static str,
    pub advice: &'static str,
    ways: Ways,
}

/// The ways of making a mistake.
enum Ways {
    /// A single way: a description, and the function that puts the mistake into a right program.
    One(&'static str, fn(&mut ProgramModel)),
    /// Several ways: a function that adds a variant for each way.
    Several(fn(&mut Variants)),
}

/// The faulty programs for one job.
pub(crate) struct Variants {
    pub right: ProgramModel,
    pub size: Size,
    pub variety: Variety,
    pub found: Vec<Variant>,
}

/// Says which settings differ among the tasks that one program is given. The start and the number of
/// generations may always differ.
#[derive(Clone, Copy, Default)]
pub(crate) struct Variety {
    pub threads: bool,
    pub sizes: bool,
}

#[derive(Clone)]
pub(crate) struct Variant {
    pub program: ProgramModel,
    /// A description of the fault, such as "one generation too many".
    pub what: String,
}

impl Variants {
    pub fn add_all_of(&mut self, mistake: &Mistake) {
        match mistake.ways {
            Ways::One(what, change) => self.add(what, change),
            Ways::Several(add_each) => add_each(self),
        }
    }

    fn add(&mut self, what: impl Into<String>, change: impl FnOnce(&mut ProgramModel)) {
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

pub(crate) const WRONG_RULE: Mistake = Mistake {
    name: "wrong-rule",
    advice: "check the counts at which a cell is born and survives, and that every other cell dies",
    ways: Ways::Several(nearby_rules),
};

pub(crate) const MISTAKES: [Mistake; 20] = [
    Mistake {
        name: "one-too-many",
        advice: LOOP_BOUNDS,
        ways: Ways::One("one generation too many", |it| {
            it.length = Length::OneTooMany
        }),
    },
    Mistake {
        name: "one-too-few",
        advice: LOOP_BOUNDS,
        ways: Ways::One("one generation too few", |it| it.length = Length::OneTooFew),
    },
    Mistake {
        name: "unchanged",
        advice: "check that the new board is kept, and that it is the one printed",
        ways: Ways::One("the start, printed unchanged", |it| {
            it.length = Length::Nothing
        }),
    },
    Mistake {
        name: "inverted",
        advice: "check which character is printed for a live cell",
        ways: Ways::One("live and dead swapped", |it| {
            it.printing = Printing::Inverted
        }),
    },
    Mistake {
        name: "swapped",
        advice: "check the order of the indices in reading and printing",
        ways: Ways::One("rows and columns swapped", |it| {
            it.printing = Printing::Swapped
        }),
    },
    Mistake {
        name: "counts-itself",
        advice: "leave out the centre of the 3x3 block",
        ways: Ways::Several(counts_itself),
    },
    WRONG_RULE,
    Mistake {
        name: "edges-wrap",
        advice: OTHER_EDGES,
        ways: Ways::One("edges that wrap around", |it| it.edges = Edges::Torus),
    },
    Mistake {
        name: "edges-dead",
        advice: OTHER_EDGES,
        ways: Ways::One("edges that do not wrap around", |it| it.edges = Edges::Dead),
    },
    Mistake {
        name: "negative-index",
        advice: "in Python, index -1 is the last cell and no error; test the bounds yourself",
        ways: Ways::One("edges that wrap at the top and the left alone", |it| {
            it.counting = Counting::NegativeIndex
        }),
    },
    Mistake {
        name: "row-overflow",
        advice: "in a flat array, test the column's bounds and not only the index's",
        ways: Ways::One("a row's end that touches the next row's start", |it| {
            it.counting = Counting::Flat
        }),
    },
    Mistake {
        name: "border-frozen",
        advice: WHOLE_BOARD,
        ways: Ways::Several(frozen_border),
    },
    Mistake {
        name: "border-dead",
        advice: WHOLE_BOARD,
        ways: Ways::Several(|all| border(all, Left::Dead, "is always dead")),
    },
    Mistake {
        name: "bounds",
        advice: "a neighbour is on the board if 0 <= index < size; check for > 0 and size - 1",
        ways: Ways::Several(bounds),
    },
    Mistake {
        name: "missing-neighbour",
        advice: "check the eight offsets for one that is missing",
        ways: Ways::Several(missing_neighbour),
    },
    Mistake {
        name: "in-place",
        advice: "count every cell's neighbours before changing any cell",
        ways: Ways::Several(in_place),
    },
    Mistake {
        name: "aliased",
        advice: "`grid = next` gives one board two names; swap the two, or copy the cells",
        ways: Ways::Several(aliased),
    },
    Mistake {
        name: "live-padding",
        advice: "the ring of cells around the board must stay dead; compute only those inside it",
        ways: Ways::Several(live_padding),
    },
    Mistake {
        name: "no-halo",
        advice: "each worker needs the row above its band and the row below, in every generation",
        ways: Ways::Several(no_halo),
    },
    Mistake {
        name: "rows-skipped",
        advice: "rows / workers rounds down; give the remainder to a worker",
        ways: Ways::Several(rows_skipped),
    },
];

const ORDERS: [(&str, UpdateOrder); 2] = [
    ("by rows", UpdateOrder::ByRows),
    ("by columns", UpdateOrder::ByColumns),
];

fn counts_itself(all: &mut Variants) {
    let counts = all.right.rule.survival.iter();
    let survival = counts.filter_map(|count| count.checked_sub(1)).collect();
    all.add("a cell counted as its own neighbour", |it| {
        it.rule.survival = survival
    });
}

/// Adds the rules that differ from the right rule in one or two digits, and a rule in which cells never
/// die.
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

pub(crate) fn describe_rule(rule: Rule) -> String {
    match rule.survival.iter().count() {
        9 => format!("the rule {rule}, in which cells never die"),
        _ => format!("the rule {rule}"),
    }
}

fn border(all: &mut Variants, left: Left, what: &str) {
    if !all.right.has_empty_border {
        all.add(format!("an outer ring that {what}"), |it| {
            it.omission = Omission::Border(left)
        });
    }
}

fn frozen_border(all: &mut Variants) {
    border(all, Left::Unchanged, "never changes");
    let what = "is never computed in either of two swapped boards";
    border(all, Left::Swapped, what);
}

fn live_padding(all: &mut Variants) {
    all.add("an empty border whose cells come alive", |it| {
        it.has_empty_border = false
    });
    if all.right.edges == Edges::Dead && !all.right.has_empty_border {
        all.add("a ring of padding whose cells come alive", |it| {
            it.padding = Padding::AllRound
        });
        all.add(
            "padding below and to the right whose cells come alive",
            |it| it.padding = Padding::BelowAndRight,
        );
    }
}

fn bounds(all: &mut Variants) {
    use Direction::{East, North, South, West};
    const SHORT_LOOKS: [(&str, &[Direction]); 7] = [
        ("upward and leftward", &[North, West]),
        ("downward and rightward", &[South, East]),
        ("upward", &[North]),
        ("leftward", &[West]),
        ("downward", &[South]),
        ("rightward", &[East]),
        ("in every direction", &[North, West, South, East]),
    ];
    for (which, counting) in [
        ("first", Counting::NeverTheFirst),
        ("last", Counting::NeverTheLast),
    ] {
        let what = format!("the {which} row and column never counted as neighbours");
        all.add(what, |it| it.counting = counting);
    }
    for (words, ways) in SHORT_LOOKS {
        let what = format!("neighbour checks {words} that stop one cell short of the edge");
        all.add(what, |it| it.counting = Counting::ShortOf(ways));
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
        all.add(&what, |it| it.update = UpdateStyle::InPlace(order));
        for &edges in Edges::ALL {
            all.add(format!("{what}, with {edges} edges"), |it| {
                it.update = UpdateStyle::InPlace(order);
                it.edges = edges;
            });
        }
    }
}

fn aliased(all: &mut Variants) {
    for (words, order) in ORDERS {
        let what = format!("the board updated in place from generation 2, {words}");
        all.add(what, |it| it.update = UpdateStyle::Aliased(order));
    }
}

const SPLITS: [Split; 4] = [
    Split::Evenly,
    Split::ToTheLast,
    Split::ToTheFirstFew,
    Split::FromTheLast,
];

fn no_halo(all: &mut Variants) {
    let rows = all.size.height;
    if all.variety.threads {
        for split in SPLITS {
            let what = "a band of rows for each thread, and they never see each other";
            all.add(what, |it| {
                it.counting = Counting::InBands(Workers::Told, split)
            });
        }
    }
    for bands in 2..=rows.min(8) {
        // If the rows divide evenly among the bands, every `Split` gives the same bands.
        let differ = !rows.is_multiple_of(bands) || all.variety.sizes;
        for &split in &SPLITS[..if differ { SPLITS.len() } else { 1 }] {
            let what = format!("{bands} bands of rows that never see each other");
            all.add(what, |it| {
                it.counting = Counting::InBands(Workers::Fixed(bands), split)
            });
        }
    }
}

fn rows_skipped(all: &mut Variants) {
    const LEFT: [(&str, Left); 3] = [
        ("left unchanged", Left::Unchanged),
        ("left dead", Left::Dead),
        ("swapped in and out with the two boards", Left::Swapped),
    ];
    let (variety, rows) = (all.variety, all.size.height);
    let mut skip = |what: String, omission: &dyn Fn(Left) -> Omission| {
        for (words, left) in LEFT {
            let what = format!("{what} never computed, and {words}");
            all.add(what, |it| it.omission = omission(left));
        }
    };
    if variety.threads {
        let what = "the rows that do not divide among the threads".to_owned();
        skip(what, &|left| Omission::Remainder(Workers::Told, left));
    }
    for skipped in 1..rows.min(8) {
        let what = match skipped {
            1 => "the last row".to_owned(),
            _ => format!("the last {skipped} rows"),
        };
        skip(what, &|left| Omission::LastRows(skipped, left));
    }
    for workers in (2..=8).filter(|_| variety.sizes) {
        let what = format!("the rows that do not divide among {workers} workers");
        skip(what, &|left| {
            Omission::Remainder(Workers::Fixed(workers), left)
        });
    }
}
