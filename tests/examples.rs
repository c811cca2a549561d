//! The two whole programs in `docs/examples`, against the reference.

#[expect(dead_code, reason = "its `main` is not called here")]
#[path = "../docs/examples/life.rs"]
mod life;
#[path = "common/watchdog.rs"]
mod watchdog;

use std::process::Command;

use threadlife::{Engine, Grid, Simulation};
use watchdog::within_a_minute;

const GENERATIONS: u32 = 50;

fn assert_is_life(boards: &[Grid]) {
    assert_eq!(boards.len(), GENERATIONS as usize + 1);
    let builder = Simulation::builder(boards[0].clone());
    let mut reference = builder.engine(Engine::Sequential).start().unwrap();
    for (generation, board) in boards.iter().enumerate() {
        assert_eq!(*board, reference.grid(), "generation {generation}");
        assert!(board.population() > 0, "an empty board would test nothing");
        reference.advance(1).unwrap();
    }
}

fn grid(cells: &[bool]) -> Grid {
    let mark = |&alive: &bool| if alive { 'X' } else { 'O' };
    let row = |cells: &[bool]| cells.iter().map(mark).collect();
    let rows: Vec<String> = cells.chunks(20).map(row).collect();
    rows.join(" ").parse().unwrap()
}

#[test]
fn the_rust_example_gives_the_references_boards() {
    let soup: Vec<bool> = (0..400).map(|number| number * number % 37 < 14).collect();
    let start = grid(&soup);
    let boards = within_a_minute(|| {
        let mut boards = Vec::new();
        life::run(soup, GENERATIONS, |board| boards.push(grid(board)));
        boards
    });
    assert_eq!(boards[0], start);
    assert_is_life(&boards);
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_example_gives_the_references_boards() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/Life.java");
    let output = within_a_minute(move || Command::new("java").arg(source).output().unwrap());
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<&str> = text.split_whitespace().collect();
    let board = |rows: &[&str]| rows.join(" ").parse().unwrap();
    let boards: Vec<Grid> = rows.chunks(20).map(board).collect();
    assert_is_life(&boards);
}
