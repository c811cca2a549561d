use super::*;
use crate::life::chance::{Chance, soup};
use crate::life::{Edges, Rule, Size, World};

/// Returns experiments with odd sizes, both kinds of edge, and a rule under which dead boards come to
/// life.
fn experiments() -> impl Iterator<Item = Experiment> {
    let sizes = [(1, 1), (2, 1), (1, 2), (2, 2), (3, 3), (2, 4), (5, 4)];
    (0..420).map(move |seed: u64| {
        let (width, height) = sizes[seed as usize % sizes.len()];
        let board = soup(Size::new(width, height), Chance::of(0.5), seed);
        let edges = [Edges::Dead, Edges::Torus][seed as usize % 2];
        let rule = if seed.is_multiple_of(5) {
            "B013/S24".parse().unwrap()
        } else {
            Rule::CONWAY
        };
        Experiment {
            seed,
            ..Experiment::new(board, World::new(edges, rule), 1 + seed % 3)
        }
    })
}

fn page(report: &Report, experiment: &Experiment) -> String {
    report.lay_out(experiment.board.size(), Detail::Whole)
}

#[test]
fn every_seeded_run_is_explained_and_its_schedule_replays_it_and_any_part_of_it() {
    for lab in all().map(|entry| entry.open(false)) {
        for mut experiment in experiments() {
            let seeded = lab.runner.run(&experiment);
            let shown = page(&seeded, &experiment);
            assert!(
                shown.lines().all(|line| line.chars().count() <= 80),
                "{shown}"
            );
            assert!(!seeded.failed || shown.contains("\nWhy\n"), "{shown}");

            let chosen = lab
                .runner
                .choose(&experiment, Choice::List(&seeded.schedule))
                .unwrap();
            experiment.schedule = chosen.schedule;
            let replayed = lab.runner.run(&experiment);
            assert_eq!(
                (replayed.failed, &replayed.schedule),
                (seeded.failed, &seeded.schedule)
            );
            if lab.name != "in-place" {
                assert_eq!(page(&replayed, &experiment), shown);
            }
            let schedule = experiment.schedule.as_mut().unwrap();
            schedule.truncate(schedule.len() * 2 / 3);
            let part = lab.runner.run(&experiment);
            assert!(seeded.schedule.starts_with(&part.schedule) && (seeded.failed || !part.failed));
        }
    }
}

#[test]
fn no_mended_program_fails() {
    for lab in all().map(|entry| entry.open(true)) {
        for mut experiment in experiments() {
            experiment.is_fixed = true;
            let report = lab.runner.run(&experiment);
            assert!(
                !report.failed,
                "{}: {}",
                lab.name,
                page(&report, &experiment)
            );
        }
    }
}

/// A player that follows every hint, and checks the size of every screen.
#[derive(Default)]
struct Follower {
    hint: Option<String>,
    questions: usize,
}

impl Player for Follower {
    fn show(&mut self, text: &str) {
        assert!(text.lines().count() <= 23, "{text}");
        assert!(
            text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
        let hint = text.strip_prefix("Hint: step ");
        self.hint = hint.map(|rest| rest.split('.').next().unwrap().to_owned());
    }

    fn ask(&mut self, _prompt: &str) -> Option<String> {
        self.questions += 1;
        (self.questions < 2000).then(|| self.hint.take().unwrap_or("hint".to_owned()))
    }
}

#[test]
fn hints_lead_to_the_failure_on_screens_that_fit() {
    let cannot_fail = [
        "join-in-loop",
        "no-commit-barrier",
        "slow-cell",
        "stale-flag",
    ];
    for lab in all()
        .map(|entry| entry.open(false))
        .filter(|lab| !cannot_fail.contains(&lab.name.as_str()))
    {
        let mut experiment = lab.small_board.experiment();
        let chosen = lab
            .runner
            .choose(&experiment, Choice::ByHand("", &mut Follower::default()));
        experiment.schedule = chosen.unwrap().schedule;
        let report = lab.runner.run(&experiment);
        assert!(
            report.failed && report.goal_met != Some(false),
            "{}",
            lab.name
        );
    }
}

#[test]
fn the_screen_of_a_large_board_fits_too() {
    let board = soup(Size::new(32, 32), Chance::of(0.5), 1);
    for entry in all() {
        for is_fixed in [false, true] {
            let lab = entry.open(is_fixed);
            let experiment = Experiment {
                is_fixed,
                ..Experiment::new(board.clone(), World::default(), 2)
            };
            let mut leaves_at_once = Follower {
                hint: None,
                questions: 2000,
            };
            lab.runner
                .choose(&experiment, Choice::ByHand("", &mut leaves_at_once))
                .unwrap();
        }
    }
}
