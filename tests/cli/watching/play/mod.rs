//! `play`, on a pseudo-terminal.

use expect_test::{expect, expect_file};
use nix::sys::signal::Signal;
use portable_pty::PtySize;

use crate::harness::{Folder, assert_matches};
use crate::terminal::Session;

mod messages;

impl Session {
    fn play(words: &str) -> Session {
        let mut session = Session::start(&format!("play --seed 1 {words}"), (80, 24), "");
        session.wait_for("q quit");
        session
    }
}

/// Button 0 presses and 32 drags, on a cell of the 20x20 board at 80x24.
fn mouse(button: u8, row: u16, column: u16) -> String {
    format!("\x1b[<{button};{};{}M", 4 + 2 * column, 3 + row)
}

#[test]
fn draw_step_end_reset_and_clear() {
    let mut session = Session::play("");
    session.press(&(mouse(0, 5, 4) + &mouse(32, 5, 6)), "Population 3");
    expect_file!["../screens/blinker.txt"].assert_eq(&session.text());
    session.press("h", "Counted");
    expect_file!["../screens/phase-view.txt"].assert_eq(&session.text());
    session.press("h", "Generation 1\n");
    assert_matches(&session.text(), "\n 4 · · · · · ██· ");
    session.press(" ", "A loop: period 2 from generation 0");
    session.press(" ", r"Generation ([5-9]|\d\d+)\n");
    session.press("r", "(?s)Paused.*Generation 0\n.*\n 5 · · · · ████");
    session.press(&mouse(0, 5, 4), "Population 2");
    session.press("n", "extinct at generation 1");
    session.press("r\x1b[B\x1b[C\r ", "still life from generation 1");
    session.press("c", "Population 0");
    session.press("q", "");
    session.assert_exits_restored(0);
}

#[test]
fn saving_asks_before_it_replaces_and_survives_a_failure() {
    let mut session = Session::play("--pattern blinker --size 3x3 -o last.txt");
    session.folder.write("a.txt", "old");
    session.press("sa.txt\r", "a.txt exists. Replace it?");
    session.press("nsnowhere/a.txt\r", "(?s)Not saved.*board is kept");
    assert_eq!(session.folder.read("a.txt"), "old");
    session.press("\ra.txt\ry", "Saved generation 0 to a.txt");
    assert_eq!(session.folder.read("a.txt"), "OOO\nXXX\nOOO\n");
    session.press("n", "Generation 1");
    session.press("k\rsb.rle\r", "cannot hold mutants");
    session.press("qq", "");
    session.assert_exits_restored(0);
    assert_eq!(session.folder.read("last.txt"), "OXO\nOCO\nOXO\n");
}

#[test]
fn the_picker_grows_the_board_for_the_gun_and_the_window_can_shrink() {
    let mut session = Session::play("");
    session.press("p\x1b[A\rn", "(?s)Generation 1\n.*840 threads");
    expect_file!["../screens/gun.txt"].assert_eq(&session.text());
    session
        .terminal
        .screen_mut()
        .set_size(5.try_into().unwrap(), 32.try_into().unwrap());
    session
        .master
        .resize(PtySize {
            rows: 5,
            cols: 32,
            ..PtySize::default()
        })
        .unwrap();
    session.wait_for("^gen 1  pop 39");
}

#[test]
fn a_large_window_has_grid_lines_and_mutants_need_no_colour() {
    let mut session = Session::start("play --size 4x2 --seed 1", (80, 24), "1");
    session.wait_for("q quit");
    session.press(
        "\rk\x1b[D\x1b[D\rk\x1b[A\x1b[C\r\x1b[C\x1b[C",
        "Cursor     0,3",
    );
    let board: String = session
        .terminal
        .screen()
        .rows(0, 19)
        .take(6)
        .map(|row| row.trim_end().to_owned() + "\n")
        .collect();
    expect![[r#"
            0   1   2   3
          ┌───▗▄▄▄▖───┬───┐
        0 │   ▐ M ▌   │[ ]│
          ▗▄▄▄▞▀▀▀▚▄▄▄▖───┤
        1 ▐ C ▌   ▐███▌   │
          ▝▀▀▀▘───▝▀▀▀▘───┘
    "#]]
    .assert_eq(&board);
    assert!((0..6).all(|row| {
        (0..19).all(|x| {
            session.terminal.screen().cell(row, x).unwrap().fgcolor() == vt100::Color::Default
        })
    }));
}

#[test]
fn keys_answer_while_a_generation_never_ends() {
    let mut session = Session::play("--pattern glider --inject-fault stall:0:1");
    session.press(" ", "Running");
    session.press("?", "any key closes");
    session.press("q", "");
    session.assert_exits_restored(0);
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_sigterm_and_a_panic() {
    let mut session = Session::play("--pattern glider");
    session.press("\x03", "");
    session.assert_exits_restored(130);

    let mut session = Session::play("--pattern block --size 2x2 -o last.txt");
    session.signal(Signal::SIGTERM);
    session.assert_exits_restored(130);
    assert_eq!(session.folder.read("last.txt"), "XX\nXX\n");

    let mut session = Session::play("--pattern glider --inject-fault panic:21:1");
    session.press("n", "");
    session.assert_exits_restored(1);
    assert_matches(&session.text(), "error: cell-1-1 panicked");
}

#[test]
fn on_a_terminal_run_colours_its_grid_unless_told_not_to() {
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let mut session = Session::start("--pattern block --size 3x2", (80, 24), no_color);
        session.assert_exits_restored(0);
        let colour = |column| session.terminal.screen().cell(1, column).unwrap().fgcolor();
        assert_eq!(
            (colour(0) != colour(2), session.text().lines().nth(1)),
            (is_coloured, Some("XXO"))
        );
    }
}

#[test]
fn a_long_run_on_a_terminal_shows_a_bar_and_a_faster_engine_and_clears_up() {
    let mut session = Session::start("-g 1e9 --size 3x3", (180, 24), "");
    session.wait_for(r"(?s)--engine bands.*--skip-repeats.*generation [\d,]+, [\d,.]+/s, .* left");
    session.signal(Signal::SIGINT);
    session.assert_exits_restored(130);
    assert!(
        !session.text().contains("left") && session.text().contains("\nThe final configuration")
    );
}

#[test]
fn a_panic_in_the_coordinator_ends_the_game_and_keeps_the_board() {
    let mut session = Session::play("--pattern block --size 2x2 --inject-fault panic:4:1");
    session.press("n", "");
    session.assert_exits_restored(1);
    assert_matches(
        &session.text(),
        r"\(0\):\nXX\nXX\nerror: coordinator panicked",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_while_boards_are_printed_is_exit_130_and_keeps_the_board() {
    use nix::fcntl::OFlag;
    use nix::pty::{grantpt, posix_openpt, ptsname_r, unlockpt};

    // No other test's child may inherit it, or the terminal would never hang up.
    let mut master = posix_openpt(OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_CLOEXEC).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let folder = Folder::new();
    let words = "-g 1e15 --every 1 --engine bands -o a.rle --checkpoint b.rle";
    let running = folder.shell(&format!("exec $0 {words} >{}", ptsname_r(&master).unwrap()));
    crate::watchdog::within_a_minute(move || std::io::Read::read_exact(&mut master, &mut [0]))
        .unwrap();
    running.finish().exits(130);
    assert_eq!(folder.run("a.rle -g 0").ok(), folder.run("b.rle -g 0").ok());
}

fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
fn a_paste_is_a_pattern_or_a_message_and_never_keys() {
    let mut session = Session::play("--pattern block --size 5x5 -o a.txt");
    assert!(session.terminal.screen().bracketed_paste());
    for text in ["cat quick.txt\r", "echo $home", "c", "..."] {
        session.press(&paste(text), "(?s)Population 4.*not a pattern");
        session.press("?", "any key closes");
        session.press("x", "Population 4");
    }
    session.press(
        &format!("\x1b[B\x1b[B{}", paste("x = 3, y = 1\r3o!")),
        "Population 7",
    );
    session.press(
        &format!("s{}\r", paste("b c.txt\r")),
        "Saved generation 0 to b c.txt",
    );
    session.press("q", "");
    session.assert_exits_restored(0);
    assert!(!session.terminal.screen().bracketed_paste());
    assert_eq!(
        session.folder.read("a.txt"),
        "OOOOO\nOXXOO\nOXXOO\nOOOOO\nOXXXO\n"
    );
}

#[test]
fn every_edit_is_undone_in_turn() {
    let mut session = Session::play("--pattern blinker");
    session.press("n", "Generation 1");
    session.press(
        &(mouse(0, 2, 2) + &mouse(32, 2, 4) + &mouse(32, 2, 6)),
        "Population 8",
    );
    session.press("p\x1b[A\r", "grew to 42x20");
    session.press("c", "Population 0");
    session.press("uu", "(?s)Population 8.*20x20");
    session.press("u", "(?s)Generation 1\n.*Population 3");
    session.press("u", "nothing to undo");
}

#[test]
fn a_mutant_that_could_not_be_saved_is_refused_at_once() {
    let mut session = Session::play("--pattern block -o a.rle");
    session.press("k\r", "Not done: the -o file cannot hold mutants");
    session.press("q", "");
    session.assert_exits_restored(0);
}

#[test]
fn quitting_asks_before_it_drops_a_drawing() {
    let mut session = Session::play("");
    session.press("\rq", "not saved. Quit without saving");
    session.press("n\x1b[C\r", "Population 2");
    session.press("qy", "");
    session.assert_exits_restored(0);

    let mut session = Session::play("--size 2x1");
    session.press("\r", "Population 1");
    session.press("\x03", r"configuration \(0\):\nOX\n");
    session.assert_exits_restored(130);
}

#[test]
fn quitting_asks_before_it_replaces_a_file_that_it_did_not_load() {
    for (keys, code, file, backup) in [
        ("qn", 0, "XX", 0),
        ("qy", 0, "OO\n", 0),
        ("\x03", 130, "OO\n", 1),
    ] {
        let folder = Folder::new();
        folder.write("mine.txt", "XX");
        let mut session = Session::start_in(folder, "play --size 2x1 -o mine.txt", (80, 24), "");
        session.wait_for("q quit");
        session.press(keys, "");
        session.assert_exits_restored(code);
        assert_eq!(session.folder.read("mine.txt"), file);
        assert_eq!(session.folder.files(), 1 + backup);
    }
}
