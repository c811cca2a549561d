//! The real driver, mailboxes and thread group, under shuttle's seeded schedules.
//!
//! shuttle fails a schedule in which every thread waits. `.ci/run` has the command.

use std::panic;
use std::sync::Once;

use shuttle::scheduler::{PctScheduler, RandomScheduler};
use shuttle::{Config, FailurePersistence, Runner};

use super::{Engine, Setup, Simulation};
use crate::life::{Edges, Grid, Rule, World, step};
use crate::simulator::observe::{Fault, FaultKind};
use crate::simulator::runtime::{ErrorKind, sync};

const ENGINES: [Engine; 3] = [Engine::Actors, Engine::Pool, Engine::BarrierFree];
/// For each kind of schedule, on each of five boards: 10,000 in all.
const SCHEDULES: usize = 1000;
const BOARDS: [(&str, Edges); 5] = [
    ("X", Edges::Torus),
    ("XXX", Edges::Dead),
    ("XX X.", Edges::Dead),
    ("X. .X", Edges::Torus),
    ("... XXX ...", Edges::Dead),
];

#[derive(Clone)]
struct ShuttleCase {
    board: Grid,
    setup: Setup,
}

impl ShuttleCase {
    fn start(&self) -> Result<Simulation, crate::Error> {
        Simulation::start(self.board.clone(), 0, &self.setup)
    }

    fn right_board(&self, generation: u64) -> Grid {
        step::later_board(&self.board, &self.setup.world, 0, generation)
    }

    fn inject(&mut self, kind: FaultKind, among: usize, generation: u64) {
        use shuttle::rand::Rng;
        let cell = shuttle::rand::thread_rng().gen_range(0..among);
        self.setup.injector.fault = Some(Fault {
            kind,
            cell,
            generation,
        });
    }
}

/// Half the schedules are uniformly random. The others starve some threads for long.
fn explore(scenario: fn(ShuttleCase)) {
    for engine in ENGINES {
        for (seed, (picture, edges)) in (0..).zip(BOARDS) {
            let mut setup = Setup::new(engine, World::new(edges, Rule::CONWAY));
            setup.workers = 3;
            setup.least_share = Some(1);
            let board = picture.parse().unwrap();
            let case = ShuttleCase { board, setup };
            let run = move || {
                silence_injected_panics();
                scenario(case.clone());
                assert_eq!(sync::threads_running(), 0, "a thread was not joined");
            };
            let random = RandomScheduler::new_from_seed(seed, SCHEDULES);
            assert_eq!(Runner::new(random, config()).run(run.clone()), SCHEDULES);
            let starving = PctScheduler::new_from_seed(seed, 3, SCHEDULES);
            assert_eq!(Runner::new(starving, config()).run(run), SCHEDULES);
        }
    }
}

fn config() -> Config {
    let mut config = Config::new();
    config.failure_persistence = FailurePersistence::Print;
    config.silence_warnings = true;
    config.stack_size = 1 << 18;
    config
}

/// shuttle's panic hook would print a schedule for each injected panic.
fn silence_injected_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if info.payload().downcast_ref() != Some(&"a fault was injected") {
                report(info);
            }
        }));
    });
}

#[test]
fn a_normal_run_gives_the_right_boards_and_stops() {
    explore(|case| {
        let mut life = case.start().unwrap();
        for generation in [2, 3] {
            life.advance(generation - life.generation()).unwrap();
            assert_eq!(life.grid(), case.right_board(generation));
        }
    });
}

#[test]
fn a_drop_between_the_phases_stops_every_thread() {
    explore(|case| {
        let mut life = case.start().unwrap();
        let has_phases = case.setup.engine != Engine::BarrierFree;
        assert_eq!(life.count().unwrap().is_some(), has_phases);
        assert_eq!(life.grid(), case.board);
    });
}

#[test]
fn a_cells_panic_is_reported_and_keeps_the_last_board() {
    explore(|mut case| {
        case.inject(FaultKind::Panic, case.board.size().cells(), 2);
        let mut life = case.start().unwrap();
        life.advance(1).unwrap();
        assert_eq!(life.advance(2).unwrap_err().kind(), ErrorKind::Panic);
        assert_eq!(life.grid(), case.right_board(1));
    });
}

#[test]
fn a_refused_spawn_stops_the_threads_that_had_started() {
    explore(|mut case| {
        let threads = case.start().unwrap().threads();
        case.inject(FaultKind::HugeStack, threads, 0);
        assert_eq!(case.start().unwrap_err().kind(), ErrorKind::Spawn);
    });
}
