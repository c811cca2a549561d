use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::life::chance::{Chance, Dice, soup};
use crate::life::{
    BoardView, Census, Edges, Grid, Laws, Mutation, Named, Rule, Size, State, World, step,
};
use crate::simulator::observe::{Fault, FaultInjector, FaultKind, MessageTap, Tracer};
use crate::simulator::runtime::wait::Waiter;
use crate::simulator::runtime::{Capacity, Error, ErrorKind, Supervision, ThreadGroup, Watchdog};

use crate::testing::{Exits, seeded, within_a_minute};

fn rules() -> impl Strategy<Value = Rule> {
    let any = ("0?1?2?3?4?5?6?7?8?", "0?1?2?3?4?5?6?7?8?")
        .prop_map(|(b, s)| format!("B{b}/S{s}").parse().unwrap());
    prop_oneof![Just(Rule::CONWAY), any]
}

fn worlds() -> impl Strategy<Value = World> {
    (prop_oneof![Just(Edges::Dead), Just(Edges::Torus)], rules()).prop_map(|(edges, rule)| World {
        edges,
        laws: Laws {
            rule,
            ..Laws::default()
        },
    })
}

fn random_board(width: usize, height: usize, seed: u64) -> Grid {
    soup(Size::new(width, height), Chance::of(0.4), seed)
}

/// Jitter also makes a small board use every worker.
fn assert_matches_reference(engine: Engine, board: Grid, world: World, workers: usize) {
    within_a_minute(move || {
        let mut setup = Setup {
            workers,
            ..Setup::new(engine, world)
        };
        if workers > 1 {
            setup.add_jitter(workers as u64);
        }
        let mut life = Simulation::start(board.clone(), 0, &setup).unwrap();
        let mut expected = board.clone();
        for (generations, reload) in [(1, false), (3, true), (2, false)] {
            for generation in life.generation() + 1..=life.generation() + generations {
                expected = step::next_board(&expected, &world, generation);
            }
            life.advance(generations).unwrap();
            assert_eq!(life.grid(), expected, "{engine}");
            if reload {
                expected = board.clone();
                life.load(board.clone()).unwrap();
            }
        }
    });
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_engine_matches_the_reference(
        width in prop_oneof![1..3_usize, 1..10_usize],
        height in prop_oneof![1..3_usize, 1..10_usize],
        world in worlds(), workers in 1..6_usize, seed: u64,
    ) {
        for &engine in Engine::ALL {
            assert_matches_reference(engine, random_board(width, height, seed), world, workers);
        }
    }

    #[test]
    fn every_engine_matches_the_reference_at_widths_around_a_word(
        width in prop_oneof![60..68_usize, 124..131_usize], height in 1..4_usize,
        world in worlds(), workers in 1..4_usize, seed: u64,
    ) {
        for &engine in Engine::ALL {
            assert_matches_reference(engine, random_board(width, height, seed), world, workers);
        }
    }

    #[test]
    fn bands_matches_the_reference_across_strips_and_on_its_side(
        (width, height) in prop_oneof![(1..70_usize, 1000..1300_usize), (60..700_usize, 60..200_usize), (100..900_usize, 1..12_usize)],
        world in worlds(), workers in 1..4_usize, seed: u64,
    ) {
        assert_matches_reference(Engine::Bands, random_board(width, height, seed), world, workers);
    }

    #[test]
    fn a_packed_board_is_counted_and_compared_as_its_cells_are(
        width in 1..200_usize, height in 1..90_usize, world in worlds(), workers in 1..4_usize, seed: u64,
    ) {
        let start = random_board(width, height, seed);
        let mut setup = Setup { workers, ..Setup::new(Engine::Bands, world) };
        setup.least_share = Some(1);
        let boards = within_a_minute(move || {
            let mut life = Simulation::start(start, 0, &setup).unwrap();
            let before = life.board();
            life.advance(1).unwrap();
            (before, life.board())
        });
        let (before, now) = boards;
        assert_eq!(now.census(&before), Census::of(&now.grid(), &before.grid()));
        assert_eq!(now.is_empty(), now.grid().population() == 0);
        let packed_afresh = now.with(now.grid());
        assert!(packed_afresh == now && packed_afresh.fingerprint() == now.fingerprint());
        let mut other = now.grid();
        let cell = &mut other.cells_mut()[seed as usize % (width * height)];
        *cell = State::from_alive(!cell.is_alive());
        let other = now.with(other);
        assert!(other != now && other.fingerprint() != now.fingerprint());
    }

    #[test] fn a_seed_gives_the_same_mutants_on_every_engine(
        width in 1..9_usize, height in 1..9_usize, mut world in worlds(), workers in 1..4_usize,
        mutate in 0.0..0.4, spread in 0.0..1.0, seed: u64,
    ) {
        world.laws.mutation = Mutation { mutate: Chance::of(mutate), spread: Chance::of(spread), seed };
        let mut dice = Dice::new(seed);
        let board = Grid::from_fn(Size::new(width, height), |_| State::ALL[dice.below(4).min(dice.below(4))]);
        for &engine in Engine::ALL.iter().filter(|&&engine| engine != Engine::Bands) {
            assert_matches_reference(engine, board.clone(), world, workers);
        }
    }
}

#[test]
fn bands_is_right_for_many_times_the_depth_of_its_halos() {
    within_a_minute(|| {
        for (edges, workers, height) in [(Edges::Dead, 3, 200), (Edges::Torus, 2, 1100)] {
            let (board, world) = (random_board(70, height, 1), World::new(edges, Rule::CONWAY));
            let mut setup = Setup {
                workers,
                ..Setup::new(Engine::Bands, world)
            };
            setup.least_share = Some(1);
            let mut life = Simulation::start(board.clone(), 0, &setup).unwrap();
            life.advance(70).and_then(|()| life.advance(33)).unwrap();
            assert_eq!(life.grid(), step::later_board(&board, &world, 0, 103));
        }
    });
}

#[test]
fn every_message_is_sent_even_on_a_dead_board() {
    within_a_minute(|| {
        for engine in [Engine::Actors, Engine::Pool] {
            let mut life = Simulation::builder(Grid::dead(Size::DEFAULT))
                .engine(engine)
                .start()
                .unwrap();
            life.advance(3).unwrap();
            assert_eq!(life.messages(), Some(3 * (2_964 + 4 * 400)));
        }
    });
}

#[test]
fn barrier_free_sends_every_state_and_one_order_and_shows_every_board() {
    within_a_minute(|| {
        let (board, world) = (random_board(20, 20, 1), World::default());
        let setup = Setup::new(Engine::BarrierFree, world);
        let mut life = Simulation::start(board.clone(), 0, &setup).unwrap();
        let right = (1..=30).map(|generation| step::later_board(&board, &world, 0, generation));
        assert!(right.eq(life.advance_showing_each(30).unwrap()));
        assert_eq!(life.messages(), Some(30 * 2_964 + 2 * 400));
    });
}

#[test]
fn a_small_board_uses_fewer_workers() {
    let threads = |engine, side| {
        let life = Simulation::builder(Grid::new(side, side).unwrap())
            .engine(engine)
            .workers(3)
            .start();
        life.unwrap().threads()
    };
    assert_eq!(
        [threads(Engine::Pool, 5), threads(Engine::Pool, 100)],
        [1, 3]
    );
    assert_eq!(
        [threads(Engine::Bands, 20), threads(Engine::Bands, 1024)],
        [1, 3]
    );
    assert_eq!([threads(Engine::Rows, 2), threads(Engine::Rows, 3)], [2, 3]);
}

#[test]
fn the_automatic_choice_follows_size_and_mutants() {
    let choose = |side, mutants: bool| {
        Engine::choose(Job {
            size: Size::new(side, side),
            is_plain: !mutants,
        })
    };
    let chosen = [
        choose(20, true),
        choose(65, false),
        choose(1024, true),
        choose(1025, false),
        choose(1025, true),
    ];
    assert_eq!(
        chosen,
        [
            Engine::Actors,
            Engine::Pool,
            Engine::Pool,
            Engine::Bands,
            Engine::Sequential
        ]
    );
}

#[test]
fn a_half_step_shows_the_tallies_and_can_be_committed_or_edited_away() {
    within_a_minute(|| {
        let blinker: Grid = "... XXX ...".parse().unwrap();
        let mut life = Simulation::builder(blinker.clone()).start().unwrap();
        let live: Vec<u8> = life
            .count()
            .unwrap()
            .unwrap()
            .iter()
            .map(|tally| tally.live)
            .collect();
        assert_eq!(live, [2, 3, 2, 1, 2, 1, 2, 3, 2]);
        assert_eq!((life.grid(), life.generation()), (blinker.clone(), 0));
        life.advance(1).unwrap();
        assert_eq!(life.grid(), blinker.transposed());

        life.count().unwrap();
        life.load_as("XX. X.. ...".parse().unwrap(), 0).unwrap();
        life.advance(1).unwrap();
        assert_eq!(
            (life.grid(), life.generation()),
            ("XX. XX. ...".parse().unwrap(), 1)
        );
    });
}

const THREADED: [Engine; 6] = [
    Engine::Actors,
    Engine::Pool,
    Engine::Spawn,
    Engine::Bands,
    Engine::BarrierFree,
    Engine::Rows,
];

/// Runs a 4x4 board on four workers until the fault strikes `cell`, in generation 2.
fn failure(engine: Engine, kind: FaultKind, cell: usize) -> Error {
    within_a_minute(move || {
        let mut setup = Setup {
            workers: 4,
            ..Setup::new(engine, World::default())
        };
        setup.add_jitter(0);
        setup.injector.fault = Some(Fault {
            kind,
            cell,
            generation: 2,
        });
        setup.watchdog = (kind == FaultKind::Stall).then_some(Watchdog {
            patience: Duration::from_secs(1),
            is_excused: || false,
        });
        let board = random_board(4, 4, 1);
        let mut life = match Simulation::start(board.clone(), 0, &setup) {
            Ok(life) => life,
            Err(error) => return error,
        };
        let error = life.advance(1).and_then(|()| life.advance(1)).unwrap_err();
        assert_eq!(
            life.grid(),
            Simulation::replay(&board, &setup.world, 0, life.generation())
        );
        assert_eq!(life.advance(1).unwrap_err().to_string(), error.to_string());
        error
    })
}

#[test]
fn a_panic_ends_the_run_and_names_the_thread() {
    for (engine, name) in THREADED.into_iter().zip([
        "cell-1-2", "worker-1", "cell-1-2", "band-1", "cell-1-2", "rows-1",
    ]) {
        let error = failure(engine, FaultKind::Panic, 6);
        assert_eq!(error.kind(), ErrorKind::Panic);
        assert!(
            error.to_string().starts_with(&format!("{name} panicked")),
            "{error}"
        );
    }
}

#[test]
fn a_stall_names_the_silent_cells_and_is_not_joined() {
    for (engine, name) in THREADED.into_iter().zip([
        "cell-1-2",
        "cell-1-2",
        "cell-1-2",
        "band-1",
        "from cell-1-2",
        "rows-1",
    ]) {
        let error = failure(engine, FaultKind::Stall, 6);
        assert_eq!(error.kind(), ErrorKind::Stall);
        assert!(
            error.to_string().starts_with("generation 2 stalled")
                && error.to_string().contains(name),
            "{error}"
        );
    }
}

#[test]
fn a_refused_spawn_says_how_many_had_started() {
    for engine in THREADED {
        let error = failure(engine, FaultKind::HugeStack, 3);
        assert_eq!(error.kind(), ErrorKind::Spawn);
        assert!(error.to_string().contains("after 3 of"), "{error}");
    }

    // Every engine starts its threads through the same code, so one engine is enough.
    let fault = Some(Fault {
        kind: FaultKind::HugeStack,
        cell: 3,
        generation: 0,
    });
    let injector = FaultInjector {
        fault,
        jitter: None,
    };
    let tap = Arc::new(MessageTap::new(Tracer::new(Size::DEFAULT, None), injector));
    let supervision = Supervision {
        tap,
        watchdog: None,
    };
    static EXITS: Exits = Exits::new();
    let spawn_five = move || {
        let mut group = ThreadGroup::<(), ()>::new(5, Capacity::Unbounded, &supervision);
        (0..5).try_for_each(|number| {
            group.spawn(format!("thread-{number}"), 0..0, |endpoint| {
                while endpoint.receive(Waiter::Cell).is_some() {}
                EXITS.exit_slowly();
                Ok(())
            })
        })
    };
    assert!(within_a_minute(spawn_five).is_err());
    assert_eq!(EXITS.count(), 3);
}
