//! Many small edits to each lab's fix. An edit that is called `mended` must be right on other boards too.

use std::rc::Rc;

use regex::Regex;

use super::*;
use crate::labs::exploration::Exploration;
use crate::labs::language::Machine;
use crate::labs::{Playable, all, seeds};
use crate::life::Size;
use crate::life::chance::{Chance, soup};

/// Each match of a pattern is replaced in turn, by each of its replacements.
#[rustfmt::skip]
const SLIPS: &[(&str, &[&str])] = &[
    (r"\bwhile\b",              &["if"]),
    (r"\bnotifyAll\b",          &["notify"]),
    (r"\b(synchronized|volatile) ", &[""]),
    (r"\b(WORKERS|ROWS)\b",     &["2", "3", "4", "COLUMNS", "(ROWS - 1)", "min(ROWS, 4)", "min(ROWS, 6)"]),
    (r"\bCOLUMNS\b",            &["3", "ROWS", "max(ROWS, 4)"]),
    (r"\bGENERATIONS\b",        &["1", "2", "min(GENERATIONS, 3)", "GENERATIONS % 2", "(GENERATIONS + 2)"]),
    (r"\b0\b",                  &["1"]),
    (r"\b1\b",                  &["0", "2"]),
    (r" == ",                   &[" != ", " >= ", " <= "]),
    (r" < ",                    &[" <= ", " != "]),
    (r" > ",                    &[" >= ", " != "]),
    (r" \+= ",                  &[" = ", " |= "]),
    (r"\+\+;",                  &["--;", " ^= 1;", " = 1;"]),
    (r"\[row\]",                &["[0]", "[row % 3]", "[ROWS - 1 - row]"]),
    (r"\bmin\b",                &["max"]),
    (r"\bmax\b",                &["min"]),
    (r"\bnext\b",               &["grid"]),
    (r"\bgrid\b",               &["next"]),
    (r" = lives",               &[" |= lives", " = lives && c.column < 3", " = lives && c.row < 4"]),
    (r"c\.thread\.join",        &["if (c.column < 2) c.thread.join", "if (c.row < 3) c.thread.join", "if (g < 2) c.thread.join"]),
    (r"while \(mine > seen\)",  &[
        "for (int n = 0; n < 2 && mine > seen; n++)",
        "for (int n = 0; n < 3 && mine > seen; n++)",
        "for (int n = 0; n < 4 && mine > seen; n++)",
    ]),
    (r"population \+= mine;",   &["if (mine == 0) return; population += mine;", "population += min(mine, 3);"]),
    (r"(?m)^ *[^ /\n][^\n{}]*;\n", &["", "$0$0"]),
    (r"(?m)^( *[^ /\n][^\n{}]*;\n)( *[^ /\n][^\n{}]*;\n)", &["$2$1"]),
];

/// The width, height and generations of extra boards, which no built-in lab is judged on.
const OTHER_BOARDS: [(usize, usize, u64); 8] = [
    (5, 2, 1),
    (2, 3, 3),
    (4, 3, 4),
    (6, 4, 1),
    (11, 5, 2),
    (3, 9, 5),
    (13, 6, 1),
    (7, 13, 6),
];

fn edits_of(fix: &str) -> Vec<String> {
    let code = fix.find("\n\n").unwrap()..fix.find("void check()").unwrap();
    let mut edits = Vec::new();
    for (pattern, replacements) in SLIPS {
        let pattern = Regex::new(pattern).unwrap();
        let mut from = code.start;
        while let Some(found) = pattern.captures_at(&fix[..code.end], from) {
            let whole = found.get(0).unwrap();
            for replacement in *replacements {
                let mut edited = fix[..whole.start()].to_owned();
                found.expand(replacement, &mut edited);
                edits.push(edited + &fix[whole.end()..]);
            }
            from = whole.start() + 1;
        }
    }
    edits
}

/// Uses only the plain search and its seeds, and none of the judge's boards.
fn fault_on_another_board(lab: &ProgramLab, text: &str) -> Option<String> {
    let input = CompilerInput {
        text,
        lab: Some(lab.program.text()),
        ..CompilerInput::default()
    };
    let program = Rc::new(compile(&input).unwrap());
    let budget = SearchBudget::new(10_000, 100_000_000);
    for (seed, (width, height, generations)) in (1_000..).zip(OTHER_BOARDS) {
        let experiment = Experiment {
            board: soup(Size::new(width, height), Chance::of(0.45), seed),
            generations,
            ..lab.settings.board.experiment()
        };
        let game = Rc::new(experiment.game());
        let start = Machine::new(program.clone(), game, SpuriousWakes::Any);
        let found = Exploration::ordinary(&start, budget);
        let a_seed_fails = || {
            seeds::try_some(&start, &Machine::has_failed)
                .shortest
                .is_some()
        };
        let fails =
            found.failing_schedule().is_some() || (found.limit().is_some() && a_seed_fails());
        if fails || !found.findings.races.is_empty() {
            return Some(format!("{width}x{height} for {generations}"));
        }
    }
    None
}

#[test]
#[ignore = "takes some minutes"]
fn no_small_wrong_edit_of_a_fix_is_mended() {
    let budget = SearchBudget::new(1_000_000, 1_500_000_000);
    let mut refused = 0;
    let mut false_marks = Vec::new();
    for entry in all() {
        let Some(lab) = entry.open(false).program else {
            continue;
        };
        let judge = RepairJudge::new(&lab, budget).unwrap();
        for edited in edits_of(&lab.best_source()) {
            match judge.judge("", &edited).verdict {
                RepairVerdict::Mended => {
                    let fault = fault_on_another_board(&lab, &edited);
                    false_marks.extend(fault.map(|board| format!("on {board}:\n{edited}")));
                }
                RepairVerdict::Fails | RepairVerdict::Racy => refused += 1,
                _ => {}
            }
        }
    }
    assert!(false_marks.is_empty(), "{}", false_marks.join("\n"));
    assert!(refused > 300, "{refused}");
}
