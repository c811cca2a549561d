//! Output that draws on a terminal's screen, as curses does.
//!
//! Such a program moves the cursor, and prints only the cells that have changed. If the cursor's moves
//! were simply removed, the remaining text could look like a different board.

/// The codes that switch to the terminal's second screen. A curses program prints such a code first.
const SECOND_SCREEN: [&str; 2] = ["\x1b[?1049h", "\x1b[?47h"];
/// A frame of plain rows may have this many jumps, for a title and a line of status.
const JUMPS_OF_PLAIN_TEXT: usize = 2;

pub(super) const DRAWS: &str = "it draws on the screen by moving the cursor, as curses does; print \
    the last board as plain rows, after endwin()";

/// The way in which some output moves the cursor.
pub(super) enum CursorUse<'a> {
    /// The cursor never jumps, except to the top left corner.
    Plain,
    /// The cursor jumps, but too seldom to be drawing cells.
    FewJumps,
    /// Cells are drawn one by one. Only the text after the last jump can be read.
    Draws { afterwards: &'a str },
}

impl CursorUse<'_> {
    pub fn of(text: &str) -> CursorUse<'_> {
        let mut after_last_jump = None;
        let mut jumps_in_this_frame = 0;
        for (start, _) in text.match_indices("\x1b[") {
            let code = &text[start + 2..];
            let command = code.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';');
            let numbers = &code[..code.len() - command.len()];
            let (row, column) = numbers.split_once(';').unwrap_or((numbers, ""));
            let is_first = |number| ["", "0", "1"].contains(&number);
            if !command.starts_with(['H', 'f', 'd']) {
                continue;
            } else if is_first(row) && is_first(column) {
                jumps_in_this_frame = 0;
            } else {
                jumps_in_this_frame += usize::from(!is_first(column));
                after_last_jump = Some(&command[1..]);
            }
        }
        let uses_second_screen = SECOND_SCREEN.iter().any(|code| text.contains(code));
        match after_last_jump {
            None => CursorUse::Plain,
            Some(afterwards) if uses_second_screen || jumps_in_this_frame > JUMPS_OF_PLAIN_TEXT => {
                CursorUse::Draws { afterwards }
            }
            Some(_) => CursorUse::FewJumps,
        }
    }
}
