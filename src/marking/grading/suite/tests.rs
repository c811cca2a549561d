use std::time::Duration;

use super::*;
use crate::life::{Direction, Edges, Grid, Position, Rule, Size, World};
use crate::marking::Sample;
use crate::marking::mistakes::MistakeSearch;
use crate::marking::sandbox::run_limits::RunLimits;
use crate::marking::submission::Commands;

fn course(size: Size, world: World, arguments: &str) -> Course {
    Course {
        commands: Commands {
            build: None,
            run: None,
            arguments: arguments.to_owned(),
        },
        input: None,
        answer: None,
        board_name: String::new(),
        sample: Sample::plain(size).unwrap(),
        world,
        has_empty_border: false,
        only_count: None,
        threads: Course::THREADS.into(),
        timeout: Duration::ZERO,
        limits: RunLimits::FOR_TOOLS,
        budget: None,
        repeats: 1,
        required: Vec::new(),
    }
}

fn unseen(course: &Course, seed: u64) -> Vec<&'static str> {
    let suite = Suite::new(course, seed);
    let answers = suite.cases.iter().map(|case| case.output(&case.right));
    let search = MistakeSearch::new(course.right_program(), course.size(), suite.variety());
    let diagnosis = search.diagnose_all(&answers.collect::<Vec<_>>());
    assert!(diagnosis.untried.is_empty());
    diagnosis.names()
}

#[test]
fn no_way_of_making_any_mistake_passes_the_suite() {
    for size in [Size::DEFAULT, Size::new(30, 11), Size::new(8, 8)] {
        for edges in [Edges::Dead, Edges::Torus] {
            for rule in [Rule::CONWAY, "B36/S23".parse().unwrap()] {
                for seed in 1..=5 {
                    let told = if seed == 5 {
                        "{rows} {columns} {threads}"
                    } else {
                        ""
                    };
                    let unseen = unseen(&course(size, World::new(edges, rule), told), seed);
                    assert_eq!(unseen, [""; 0], "{size} {edges} {rule} {seed}");
                }
            }
        }
    }
}

#[test]
fn one_generation_alone_cannot_show_an_aliased_board() {
    let mut course = course(Size::DEFAULT, World::default(), "");
    course.only_count = Some(1);
    assert!(unseen(&course, 1).contains(&"aliased"));
}

/// Returns `true` if a `corner` of a torus lives when the cell `instead` is counted in place of the
/// neighbour `left_out`.
fn lives(start: &Grid, corner: Position, left_out: Direction, instead: Option<Position>) -> bool {
    let neighbours = start.size().neighbours(corner, Edges::Torus);
    let counted = neighbours
        .filter(|&(way, _)| way != left_out)
        .map(|(_, at)| at);
    let count = counted
        .chain(instead)
        .filter(|&at| start.at(at).is_alive())
        .count();
    count == 3 || (count == 2 && start.at(corner).is_alive())
}

#[test]
fn every_neighbour_of_every_corner_matters_on_every_seed() {
    let course = course(Size::DEFAULT, World::new(Edges::Torus, Rule::CONWAY), "");
    let corners =
        [(0, 0), (0, 19), (19, 0), (19, 19)].map(|(row, column)| Position { row, column });
    for seed in 0..20 {
        let mut cases = Suite::new(&course, seed).cases;
        cases.retain(|case| case.group == Group::Edges);
        assert!(cases.len() <= 12);
        for corner in corners {
            for (way, neighbour) in Size::DEFAULT.neighbours(corner, Edges::Torus) {
                let others = corners.into_iter().filter(|&other| other != neighbour);
                for instead in others.map(Some).chain([None]) {
                    let shows = |case: &Arc<Case>| {
                        lives(&case.start, corner, way, instead) != case.right.at(corner).is_alive()
                    };
                    assert!(
                        cases.iter().any(shows),
                        "seed {seed}, {corner}, {way:?}, {instead:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn sizes_stay_within_the_sample_or_20x20() {
    let sizes = |sample| {
        let suite = Suite::new(&course(sample, World::default(), "{rows} {columns}"), 1);
        let cases = suite.cases.iter().filter(|case| case.group == Group::Sizes);
        cases
            .map(|case| case.start.size().to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(sizes(Size::new(6, 5)), ["20x12", "12x20", "19x17"]);
    assert_eq!(sizes(Size::new(60, 10)), ["40x6", "6x10", "37x7"]);
}
