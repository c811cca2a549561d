//! What programs print around their rows: frames, labels, ranks and colours.

use crate::format::course::respell::Respeller;
use crate::format::course::row::{self, is_separator};
use crate::format::text::{Line, integer, lines};
use crate::life::Size;

pub(super) fn without_escapes(bytes: &[u8]) -> Vec<u8> {
    anstream::adapter::strip_bytes(bytes).into_vec()
}

/// With a bar for each box-drawing character.
pub(super) fn with_plain_bars(line: &[u8]) -> Vec<u8> {
    if line.is_ascii() {
        return line.to_vec();
    }
    let is_box_drawing = |character| ('\u{2500}'..='\u{257f}').contains(&character);
    String::from_utf8_lossy(line)
        .replace(is_box_drawing, "|")
        .into_bytes()
}

/// The text with each row of the expected width in the basic symbols, and nothing else on its line.
pub(super) fn plain_rows(bytes: &[u8], expected: Size) -> Vec<u8> {
    let reader = RowReader {
        respeller: Respeller::new(bytes),
        expected,
    };
    let mut rows: Vec<Row> = Vec::new();
    for line in lines(bytes) {
        let line = with_plain_bars(line.bytes);
        let previous = rows.iter().rev().take(2).find(|row| !row.text.is_empty());
        let row = reader.read(&line, previous.and_then(|row| row.label));
        rows.push(row.unwrap_or(Row {
            text: line,
            label: None,
        }));
    }
    // Threads and ranks print their rows in any order.
    for labelled in rows.chunk_by_mut(|one, next| one.label.is_some() && next.label.is_some()) {
        for board in labelled.chunks_exact_mut(expected.height) {
            board.sort_by_key(|row| row.label);
        }
    }
    let texts: Vec<Vec<u8>> = rows.into_iter().map(|row| row.text).collect();
    texts.join(&b'\n')
}

struct Row {
    text: Vec<u8>,
    /// Its row's number, or its rank's.
    label: Option<i64>,
}

struct RowReader {
    respeller: Respeller,
    expected: Size,
}

impl RowReader {
    /// `None` if the line is no row.
    fn read(&self, line: &[u8], previous_label: Option<i64>) -> Option<Row> {
        let unlabelled = |text| Some(Row { text, label: None });
        if row::width(as_line(line)) == Some(self.expected.width) && !self.is_respelled(line) {
            return unlabelled(line.to_vec());
        }
        if is_rule(line) && row::marks(as_line(line)).count() != self.expected.width {
            return unlabelled(Vec::new());
        }
        if let Some(cells) = self.cells(line) {
            return unlabelled(cells);
        }
        let labelled = self
            .after_prefix(line)
            .or_else(|| self.after_label(line, previous_label));
        labelled.or_else(|| unlabelled(self.stretched(line)?))
    }

    fn is_respelled(&self, line: &[u8]) -> bool {
        self.respeller.row(line).is_some()
    }

    /// After `0: `, `Row 3:`, `[1]` or `rank 2>`.
    fn after_prefix(&self, line: &[u8]) -> Option<Row> {
        let bracket = || line.starts_with(b"[").then(|| memchr::memchr(b']', line))?;
        let end = line
            .iter()
            .rposition(|byte| b":>)".contains(byte))
            .or_else(bracket)?;
        let mut numbers = line[..end].split(|byte| !byte.is_ascii_digit());
        let label = Some(
            numbers
                .rfind(|digits| !digits.is_empty())
                .and_then(integer)?,
        );
        let text = self.cells(&line[end + 1..])?;
        Some(Row { text, label })
    }

    /// After a bare number or letter, and perhaps before it again. A cell can look like one, so
    /// they must count up.
    fn after_label(&self, line: &[u8], previous: Option<i64>) -> Option<Row> {
        let line = &line[line.iter().position(|&byte| !is_separator(byte))?..];
        let (word, rest) = line.split_at(line.iter().position(|&byte| is_separator(byte))?);
        let label = match word {
            [letter] if letter.is_ascii_alphabetic() => {
                i64::from(letter.to_ascii_lowercase() - b'a')
            }
            _ => integer(word.strip_suffix(b".").unwrap_or(word))?,
        };
        let counts_up = match previous {
            Some(previous) => label == previous.saturating_add(1) || (label <= 1 && previous > 1),
            None => label <= 1,
        };
        let text = self
            .cells(rest)
            .or_else(|| self.cells(rest.strip_suffix(word)?))?;

        counts_up.then_some(Row {
            text,
            label: Some(label),
        })
    }

    /// If the text is exactly a row.
    fn cells(&self, text: &[u8]) -> Option<Vec<u8>> {
        self.any_cells(text)
            .filter(|cells| cells.len() == self.expected.width)
    }

    /// A row between two posts, a row with each cell printed twice, or a whole board.
    fn stretched(&self, line: &[u8]) -> Option<Vec<u8>> {
        let Size { width, height } = self.expected;
        let cells = self.any_cells(line)?;
        let is_doubled = cells.len() == 2 * width && cells.chunks(2).all(|two| two[0] == two[1]);
        match &cells[..] {
            _ if height > 1 && cells.len() == width * height => {
                Some(cells.chunks(width).collect::<Vec<_>>().join(&b'\n'))
            }
            [b'#', inside @ .., b'#'] | [b'*', inside @ .., b'*'] if inside.len() == width => {
                Some(inside.to_vec())
            }
            _ if is_doubled => Some(cells.iter().copied().step_by(2).collect()),
            // A row of another length, which makes a grid of the wrong size.
            _ => (cells.len() > 2 && self.is_respelled(line)).then_some(cells),
        }
    }

    fn any_cells(&self, text: &[u8]) -> Option<Vec<u8>> {
        let respelled = self.respeller.row(text);
        let line = as_line(respelled.as_deref().unwrap_or(text));
        row::width(line)?;
        Some(row::marks(line).map(|(_, byte)| byte).collect())
    }
}

/// Such as `+-----+`, or `---+------` below the column numbers.
pub(super) fn is_rule(line: &[u8]) -> bool {
    line.contains(&b'+') && line.trim_ascii().iter().all(|byte| b"+-=".contains(byte))
}

fn as_line(bytes: &[u8]) -> Line<'_> {
    Line { number: 0, bytes }
}
