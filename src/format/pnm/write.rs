//! Writing PBM and PGM.

#[cfg(feature = "cli")]
use std::io::{self, Write};

#[cfg(feature = "cli")]
use crate::format::{Snapshot, saved_game};
#[cfg(feature = "cli")]
use crate::life::State;

/// Writes the header. The comment is left out for a game with the default settings, because many
/// students' programs cannot skip a comment.
#[cfg(feature = "cli")]
fn write_header(out: &mut dyn Write, kind: &str, snapshot: &Snapshot) -> io::Result<()> {
    writeln!(out, "{kind}")?;
    if !saved_game::is_usual(snapshot) {
        writeln!(out, "# {}", saved_game::comment(snapshot))?;
    }
    writeln!(out, "{} {}", snapshot.grid.width(), snapshot.grid.height())
}

#[cfg(feature = "cli")]
pub(crate) fn write_pbm(out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
    write_header(out, "P4", snapshot)?;
    snapshot
        .grid
        .rows()
        .try_for_each(|row| out.write_all(&pack(row)))
}

/// Packs a row into bytes, with eight cells in each byte.
#[cfg(feature = "cli")]
pub(crate) fn pack(row: &[State]) -> Vec<u8> {
    let byte = |eight: &[State]| {
        (0..8)
            .zip(eight)
            .map(|(bit, state)| u8::from(state.is_alive()) << (7 - bit))
            .sum::<u8>()
    };
    row.chunks(8).map(byte).collect()
}

#[cfg(feature = "cli")]
pub(crate) fn write_pgm(out: &mut dyn Write, snapshot: &Snapshot) -> io::Result<()> {
    write_header(out, "P5", snapshot)?;
    writeln!(out, "255")?;
    let shade = |state: &State| if state.is_alive() { 255 } else { 0 };
    snapshot
        .grid
        .rows()
        .try_for_each(|row| out.write_all(&row.iter().map(shade).collect::<Vec<u8>>()))
}
