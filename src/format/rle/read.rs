//! Reading RLE: its comments, its header, and where its cells lie.

use super::runs::{Tags, each_run};
use super::write::OUR_NOTE;
use crate::format::drawing::{Drawing, Frame};
use crate::format::text::{
    TextLine, error_at_end, excerpt, filled_lines, integer, place_of, strip_prefix_any_case,
};
use crate::format::{Format, FormatError, Note, Remedy, settings};
use crate::life::{Edges, RuleError, Size};

pub(in crate::format) fn is_header(line: TextLine) -> bool {
    // `x = [[0, 1], [1, 0]]` is a list of cells, and not a header.
    let is_list = || line.bytes.iter().any(|byte| b"[{".contains(byte));
    value_of("x", line.trimmed()).is_some() && !is_list()
}

fn is_comment(line: &TextLine) -> bool {
    line.trimmed().starts_with(b"#")
}

/// Returns the lines of the `notes` that were given to `write`.
pub(in crate::format) fn our_notes(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let comments = filled_lines(bytes).take_while(is_comment);
    comments.filter_map(|line| line.bytes.strip_prefix(OUR_NOTE.as_bytes()))
}

/// Returns `true` for RLE that has no header. The test is strict, so that neither a title such as `go!`
/// nor a grid with one stray `$` is taken for RLE.
pub(in crate::format) fn is_headless(bytes: &[u8]) -> bool {
    let mut line_count = 0;
    let mut closed = false;
    let mut seen = [false; 256];
    'lines: for line in filled_lines(bytes).filter(|line| !is_comment(line)) {
        line_count += 1;
        for (offset, &byte) in line.bytes.iter().enumerate() {
            let next = line.bytes.get(offset + 1);
            match byte {
                b'!' if next.is_none_or(u8::is_ascii_whitespace) => {
                    closed = true;
                    break 'lines;
                }
                b'0'..=b'9' | b'a'..=b'z' | b'A' | b'.' | b'$' | b' ' | b'\t' => {
                    seen[usize::from(byte)] = true
                }
                _ => return false,
            }
        }
    }
    let has = |byte: u8| seen[usize::from(byte)];
    let other_letters = (b'a'..=b'z').any(|letter| has(letter) && !b"bo".contains(&letter));
    if has(b'$') {
        closed || (!other_letters && (line_count == 1 || has(b'b')))
    } else {
        closed && (has(b'o') || has(b'A')) && !other_letters && (line_count == 1 || has(b'b'))
    }
}

pub(in crate::format) fn parse(bytes: &[u8]) -> Result<Drawing<'_>, FormatError> {
    let header = filled_lines(bytes).find(|&line| is_header(line));
    let first_of_data = header.map_or(0, |line| line.number + 1);
    let data =
        filled_lines(bytes).filter(move |line| line.number >= first_of_data && !is_comment(line));

    let tags = match our_notes(bytes).next() {
        Some(_) => Tags::WithMutants,
        None => Tags::TwoStates,
    };
    let painted = data.clone();
    let mut drawing = Drawing::new(Size::default(), Frame::Pattern, move |canvas| {
        each_run(painted.clone(), tags, |row, column, length, state| {
            if state.is_alive() {
                canvas.put_run(row, column, length, state)
            } else {
                Ok(())
            }
        })
    });
    let mut corner = None;
    let end_of_preamble = data.clone().next().map_or(usize::MAX, |line| line.number);
    let mut is_at_top = true;
    for line in filled_lines(bytes).take_while(|line| line.number < end_of_preamble) {
        let is_position = line.trimmed().starts_with(b"#CXRLE");
        is_at_top &= is_position;
        match line.trimmed() {
            _ if is_at_top => read_position(line, &mut corner, &mut drawing.generation)?,
            _ if is_position => drawing.notes.push(Note::LatePosition),
            note if note.starts_with(OUR_NOTE.as_bytes()) => {}
            [b'#', b'r', b' ' | b'\t', rule @ ..] => read_rule(line, rule, &mut drawing)?,
            [b'#', b'N' | b'C' | b'c' | b'O' | b'D', text @ ..] => drawing.add_comment(text),
            _ if is_header(line) => read_header(line, &mut drawing)?,
            text if !is_comment(&line) && settings::changes_game(&excerpt(text, 200)) => {
                let problem = "RLE has no settings above its header; remove this line";
                return Err(line.error(0, problem));
            }
            _ => {}
        }
    }
    let promised = drawing.extent;
    if let Frame::Bounded(size, _) = drawing.frame {
        // With no header, Golly puts the first cell in the middle.
        let gollys = header.map_or((0, 0), |_| corner_without_pos(promised, size));
        drawing.frame = Frame::Bounded(size, corner.or(Some(gollys)));
    }
    let mut found = Size::default();
    each_run(data.clone(), tags, |row, column, length, _| {
        found = Size::new(found.width.max(column + length), row + 1);
        Ok(())
    })
    // If the rule is unsupported, report the rule, since its extra states explain any unknown letters.
    .map_err(|error| drawing.rule.clone().and_then(Result::err).unwrap_or(error))?;
    if !data.clone().any(|line| line.bytes.contains(&b'!')) {
        check_is_whole(bytes, promised, found)?;
    }
    drawing.notes.push(Note::FromGolly);
    drawing.extent = Size::new(
        promised.width.max(found.width),
        promised.height.max(found.height),
    );
    Ok(drawing)
}

/// Returns Golly's top left corner for a file with no `Pos=`. Golly centres the size in the header. If
/// that size is empty or does not fit, the pattern starts at the board's corner.
fn corner_without_pos(promised: Size, board: Size) -> (i64, i64) {
    let fits = (1..=board.width).contains(&promised.width)
        && (1..=board.height).contains(&promised.height);
    let centred = if fits { promised } else { board };
    let half = |side: usize| (side / 2) as i64;
    (-half(centred.width), -half(centred.height))
}

/// Checks that a file with no closing `!` was not cut off. People often leave the `!` out, but programs
/// that write `#CXRLE` never do.
fn check_is_whole(bytes: &[u8], promised: Size, found: Size) -> Result<(), FormatError> {
    let is_from_a_program = is_cut_before_header(bytes)
        || filled_lines(bytes).any(|line| line.trimmed().starts_with(b"#CXRLE"));
    if !is_from_a_program && found.height >= promised.height {
        return Ok(());
    }
    let problem = "the file is cut off: its closing '!' is missing; fetch it again";
    let error = error_at_end(bytes, problem);
    if is_from_a_program || bytes.contains(&b'$') {
        return Err(error);
    }
    // The file may be a grid of `o` and `x`, below a line that looks like an RLE header.
    Err(error.with(Remedy::Format(Format::Grid)))
}

/// Returns `true` if the file begins like `#CXRLE`, but ends before its header.
pub(in crate::format) fn is_cut_before_header(bytes: &[u8]) -> bool {
    let is_preamble = |line: TextLine| is_comment(&line) || line.trimmed() == b"x";
    b"#CXRLE".starts_with(bytes)
        || (bytes.starts_with(b"#CXRLE") && filled_lines(bytes).all(is_preamble))
}

/// Reads a header such as `x = 3, y = 3, rule = B3/S23`. Some programs add keys of their own, such as
/// `w = 12`.
fn read_header(line: TextLine, drawing: &mut Drawing) -> Result<(), FormatError> {
    let mut rest = line.trimmed();
    for (key, side) in [
        ("x", &mut drawing.extent.width),
        ("y", &mut drawing.extent.height),
    ] {
        let value = value_of(key, rest).unwrap_or_default();
        let length = value.iter().take_while(|it| it.is_ascii_digit()).count();
        let (digits, after) = value.split_at(length);
        let offset = line.bytes.len() - rest.len();
        let number = integer(digits)
            .ok_or_else(|| line.error(offset, format!("expected '{key} = ' and a size")))?;
        *side = usize::try_from(number).unwrap_or(usize::MAX);
        let gap = after.iter().take_while(|byte| b", \t".contains(byte));
        rest = &after[gap.count()..];
    }
    let mut has_rule = false;
    while !rest.is_empty() {
        let offset = line.bytes.len() - rest.len();
        let Some((key, after_sign)) = split_key(rest) else {
            return Err(line.unexpected(offset, "'rule = ' or the end of the line"));
        };
        let value;
        (value, rest) = split_value(after_sign);
        if key.eq_ignore_ascii_case("rule") && !has_rule {
            read_rule(line, value, drawing)?;
            has_rule = true;
        } else if settings::is_label_of_game(key) {
            let problem = format!("'{key}' would change the game, but is not read here");
            return Err(line.error(offset, format!("{problem}; remove it from the header")));
        }
    }
    Ok(())
}

/// Splits `w = 12` into the key and the text after the sign.
fn split_key(text: &[u8]) -> Option<(&str, &[u8])> {
    let key = &text[..text.iter().position(|byte| !is_in_key(byte))?];
    let key = str::from_utf8(key).ok().filter(|key| !key.is_empty())?;
    Some((key, value_of(key, text)?))
}

/// Splits `text` where the next key begins. Splitting at a comma would fail, since the value `:T20,20`
/// has a comma.
fn split_value(text: &[u8]) -> (&[u8], &[u8]) {
    let Some(sign) = text.iter().position(|&byte| byte == b'=') else {
        return (text, &[]);
    };
    let up_to_sign = text[..sign].trim_ascii_end();
    let key = up_to_sign.iter().rev().take_while(|byte| is_in_key(byte));
    text.split_at(up_to_sign.len() - key.count())
}

fn is_in_key(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

fn value_of<'a>(key: &str, text: &'a [u8]) -> Option<&'a [u8]> {
    let after_key = strip_prefix_any_case(text, key)?.trim_ascii_start();
    Some(after_key.strip_prefix(b"=")?.trim_ascii_start())
}

/// Reads a rule such as `B3/S23`, perhaps followed by a bounded grid such as `:T20,20`. `text` must be
/// a slice of `line`.
pub(in crate::format) fn read_rule(
    line: TextLine,
    text: &[u8],
    drawing: &mut Drawing,
) -> Result<(), FormatError> {
    let error = |message: String| line.error(place_of(text, line.bytes).start, message);
    let text = excerpt(text, 200);
    let text = text.trim().trim_end_matches(',');
    let (rule, grid) = text.split_once(':').unwrap_or((text, ""));
    if !rule.is_empty() {
        let refusal = |problem: RuleError| error(problem.to_string()).with(Remedy::Rule);
        drawing.rule = Some(rule.parse().map_err(refusal));
    }
    if !grid.is_empty() {
        let expected = "expected :P or :T and a size, as in :T20,20";
        let refusal = |what| error(format!("{what} is not supported; {expected}"));
        let (edges, size) = bounded_grid(grid.trim()).map_err(refusal)?;
        drawing.edges = Some(edges);
        drawing.frame = Frame::Bounded(size, None);
    }
    Ok(())
}

fn bounded_grid(text: &str) -> Result<(Edges, Size), &'static str> {
    let letter = text.bytes().next();
    let edges = match letter.map(|it| it.to_ascii_uppercase()) {
        Some(b'P') => Edges::Dead,
        Some(b'T') => Edges::Torus,
        Some(b'K') => return Err("a Klein bottle"),
        Some(b'C') => return Err("a cross-surface"),
        Some(b'S') => return Err("a sphere"),
        _ => return Err("this grid"),
    };
    let sides = &text[1..];
    if sides.contains(['+', '-']) {
        return Err("a shifted grid");
    }
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    let side = |text: &str| match integer(text.trim().as_bytes()) {
        Some(0) => Err("an infinite strip"),
        Some(side) => Ok(usize::try_from(side).unwrap_or(usize::MAX)),
        None => Err("this grid"),
    };
    Ok((edges, Size::new(side(width)?, side(height)?)))
}

/// Reads a line such as `#CXRLE Pos=-4,-3 Gen=40`.
fn read_position(
    line: TextLine,
    corner: &mut Option<(i64, i64)>,
    generation: &mut u64,
) -> Result<(), FormatError> {
    let text = excerpt(line.bytes, 1000)
        .replace(", ", ",")
        .replace(" =", "=")
        .replace("= ", "=");
    for word in text.split_whitespace() {
        let bad = |expected| line.error(0, format!("found '{word}'; expected {expected}"));
        if let Some(pair) = word.strip_prefix("Pos=") {
            let numbers = pair
                .split_once(',')
                .and_then(|(x, y)| integer(x.as_bytes()).zip(integer(y.as_bytes())));
            *corner = Some(numbers.ok_or_else(|| bad("Pos=X,Y"))?);
        } else if let Some(number) = word.strip_prefix("Gen=") {
            *generation = number
                .replace(',', "")
                .parse()
                .map_err(|_| bad("a generation from 0 to 2^64 - 1"))?;
        }
    }
    Ok(())
}
