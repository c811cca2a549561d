//! The public API, on patterns whose behaviour is well known.

#[path = "common/watchdog.rs"]
mod watchdog;

use threadlife::{
    Builder, Edges, Ending, Engine, ErrorKind, Format, Grid, Pattern, Reader, Rule, Simulation,
    Snapshot, State,
};
use watchdog::within_a_minute;

const BOARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/boards");

fn grid(picture: &str) -> Grid {
    picture.parse().unwrap()
}

fn after(builder: Builder, generations: u64) -> Grid {
    within_a_minute(move || {
        let mut life = builder.start().unwrap();
        life.advance(generations).unwrap();
        life.grid()
    })
}

/// Each picture must follow from the one before, on every engine.
fn assert_sequence(pictures: &[&str]) {
    for engine in [
        Engine::Actors,
        Engine::Pool,
        Engine::Spawn,
        Engine::Bands,
        Engine::Sequential,
        Engine::BarrierFree,
        Engine::Rows,
    ] {
        for pair in pictures.windows(2) {
            assert_eq!(
                after(Simulation::builder(grid(pair[0])).engine(engine), 1),
                grid(pair[1]),
                "{engine}"
            );
        }
    }
}

#[test]
fn still_lifes_stay() {
    for still in [
        ".... .XX. .XX. ....",
        "...... ..XX.. .X..X. ..XX.. ......",
        "XX. X.X .X.",
    ] {
        assert_sequence(&[still, still]);
    }
}

#[test]
fn oscillators_come_back() {
    assert_sequence(&["... XXX ...", ".X. .X. .X.", "... XXX ..."]);
    assert_sequence(&[
        ".... .XXX XXX. ....",
        "..X. X..X X..X .X..",
        ".... .XXX XXX. ....",
    ]);
    assert_sequence(&[
        "XX.. XX.. ..XX ..XX",
        "XX.. X... ...X ..XX",
        "XX.. XX.. ..XX ..XX",
    ]);
}

#[test]
fn a_glider_meets_a_wall_and_becomes_a_block() {
    assert_sequence(&[
        ".X... ..X.. XXX..",
        "..... X.X.. .XX..",
        "..... ..X.. .XX..",
        "..... .XX.. .XX..",
        "..... .XX.. .XX..",
    ]);
}

#[test]
fn a_glider_rounds_a_20x20_torus_in_80_generations() {
    within_a_minute(|| {
        let mut start = Grid::new(20, 20).unwrap();
        for at in [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)] {
            start[at] = State::Live;
        }
        let mut life = Simulation::builder(start.clone())
            .edges(Edges::Torus)
            .start()
            .unwrap();
        assert_eq!(life.engine(), Engine::Actors);
        for generation in 1..=80 {
            life.advance(1).unwrap();
            assert_eq!(
                (life.grid() == start, life.grid().population()),
                (generation == 80, 5)
            );
        }
    });
}

#[test]
fn on_a_tiny_torus_neighbours_count_once_for_each_direction() {
    let next = |picture, rule: &str| {
        after(
            Simulation::builder(grid(picture))
                .edges(Edges::Torus)
                .rule(rule.parse().unwrap()),
            1,
        )
    };
    assert_eq!(next("X", "B/S8"), grid("X"));
    assert_eq!(next("X. ..", "B2/S"), grid(".X X."));
    assert_eq!(next("X. ..", "B4/S"), grid(".. .X"));
}

fn mutant_step(picture: &str, mutate: f64, spread: f64) -> Grid {
    after(
        Simulation::builder(grid(picture))
            .mutate(mutate)
            .spread(spread),
        1,
    )
}

#[test]
fn a_macrophage_lives_on_beside_food_and_otherwise_starves() {
    assert_eq!(mutant_step("MX..M..MM", 0.0, 0.0), grid("M........"));
}

#[test]
fn a_macrophage_kills_normal_cells_and_converts_cancer() {
    assert_eq!(mutant_step("MX XX", 0.0, 1.0), grid("M. .."));
    assert_eq!(mutant_step("MCC", 0.0, 0.0), grid("MMC"));
}

#[test]
fn cancer_lives_on_alone_or_crowded() {
    assert_eq!(
        mutant_step("CCC..C CCC... CCC...", 0.0, 0.0),
        grid("CCC..C CCCX.. CCC...")
    );
}

#[test]
fn cancer_spreads_by_chance_or_leaves_it_to_the_rule() {
    assert_eq!(mutant_step("CX. X..", 0.0, 1.0), grid("CC. CC."));
    assert_eq!(mutant_step("CX. X..", 0.0, 0.0), grid("CX. XX."));
}

#[test]
fn only_a_cell_that_is_born_or_survives_mutates_and_into_either_kind() {
    let blinkers = ["....".repeat(50), "XXX.".repeat(50), "....".repeat(50)].join(" ");
    let text = mutant_step(&blinkers, 1.0, 0.0).to_string();
    assert_eq!(
        text.replace(['C', 'M'], "m"),
        vec!["OmOO".repeat(50); 3].join("\n")
    );
    assert!((55..=95).contains(&text.matches('C').count()), "{text}");
}

#[test]
fn a_bad_request_is_an_error_of_the_right_kind() {
    let kind = |builder: Builder| builder.start().unwrap_err().kind();
    assert_eq!(
        kind(Simulation::builder(grid("X")).mutate(1.5)),
        ErrorKind::InvalidInput
    );
    assert_eq!(
        kind(Simulation::builder(grid("X")).workers(0)),
        ErrorKind::InvalidInput
    );
    assert_eq!(
        kind(Simulation::builder(grid("C")).engine(Engine::Bands)),
        ErrorKind::Limit
    );
    assert_eq!(
        kind(Simulation::builder(Grid::new(128, 128).unwrap()).engine(Engine::Actors)),
        ErrorKind::Limit
    );

    let mut life = Simulation::builder(grid("X"))
        .engine(Engine::Bands)
        .start()
        .unwrap();
    assert_eq!(
        life.load(grid("XX")).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    assert_eq!(life.load(grid("M")).unwrap_err().kind(), ErrorKind::Limit);
    life.advance(1).unwrap();
    assert_eq!(life.advance(u64::MAX).unwrap_err().kind(), ErrorKind::Limit);
    assert!(
        ["", "XX X", "XQ"]
            .iter()
            .all(|text| text.parse::<Grid>().is_err())
    );
}

#[test]
fn every_format_is_read_from_a_file() {
    let open = |name: &str| Reader::new().open(format!("{BOARDS}/{name}")).unwrap();
    let glider = Pattern::find("Glider").unwrap().grid();
    for name in [
        "glider.rle",
        "glider.cells",
        "glider-105.lif",
        "glider-106.lif",
    ] {
        assert_eq!(open(name).grid, glider, "{name}");
    }
    let course = open("course-count-last.txt");
    assert_eq!(course.generations_to_run, Some(5));
    for name in ["coordinates.txt", "image.pbm", "image.pgm"] {
        assert_eq!(open(name).grid, course.grid, "{name}");
    }
}

#[test]
fn a_reader_can_be_told_the_size_the_format_and_the_rule() {
    let ambiguous = "2 2\n0 1\n1 0";
    let as_grid = Reader::new().format(Format::Grid).size(4, 2);
    assert_eq!(as_grid.parse(ambiguous).unwrap().grid, grid("..X. .X.."));
    let wireworld = "x = 1, y = 1, rule = WireWorld\no!";
    let with_rule = Reader::new().rule(Rule::CONWAY).parse(wireworld);
    assert_eq!(with_rule.unwrap().grid.population(), 1);

    let errors = [
        Reader::new().parse(ambiguous).unwrap_err().to_string(),
        Reader::new().parse(wireworld).unwrap_err().to_string(),
        Reader::new()
            .size(2, 2)
            .parse("3o!")
            .unwrap_err()
            .to_string(),
        Reader::new().open("missing.rle").unwrap_err().to_string(),
        "B3/S23:T5,5".parse::<Rule>().unwrap_err().to_string(),
    ];
    for error in errors {
        assert!(!error.contains("--"), "a library has no flags: {error}");
    }
}

#[test]
fn a_game_goes_on_from_its_rle() {
    within_a_minute(|| {
        let start = Pattern::find("r-pentomino")
            .unwrap()
            .centred_on(9, 7)
            .unwrap();
        let builder = Simulation::builder(start)
            .edges(Edges::Torus)
            .rule("B36/S23".parse().unwrap());
        let mut unbroken = builder.start().unwrap();
        unbroken.advance(4).unwrap();
        let mut rle = Vec::new();
        unbroken.snapshot().write_rle(&mut rle).unwrap();

        let saved = Reader::new().parse(rle).unwrap();
        let mut resumed = Simulation::resume(saved).start().unwrap();
        resumed.advance(9).unwrap();
        unbroken.advance(9).unwrap();
        assert_eq!(resumed.snapshot(), unbroken.snapshot());
        assert_eq!(resumed.generation(), 13);
    });
    assert!(Snapshot::new(grid("C")).write_rle(Vec::new()).is_err());
}

#[test]
fn running_to_an_ending_stops_on_it() {
    let run = |name: &str, most| {
        let start = Pattern::find(name).unwrap().centred_on(40, 40).unwrap();
        let mut life = Simulation::builder(start)
            .engine(Engine::Bands)
            .start()
            .unwrap();
        (life.run_to_ending(most).unwrap(), life.generation())
    };
    assert_eq!(
        run("diehard", u64::MAX),
        (Some(Ending::Extinct { at: 130 }), 130)
    );
    assert_eq!(run("diehard", 129), (None, 129));
    assert_eq!(run("block", 9), (Some(Ending::StillLife { from: 0 }), 1));
    assert_eq!(
        run("pulsar", 3),
        (Some(Ending::Loop { period: 3, from: 0 }), 3)
    );
}

#[test]
fn names_parse_and_a_cell_off_the_board_is_none() {
    assert_eq!("Pool".parse(), Ok(Engine::Pool));
    assert_eq!("torus".parse(), Ok(Edges::Torus));
    let error = "klein".parse::<Edges>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "found 'klein'; expected one of dead, torus"
    );

    let board = grid(".X ..");
    assert_eq!(board.get(0, 1), Some(State::Live));
    assert_eq!([board.get(0, 2), board.get(2, 0)], [None, None]);
}
