//! The comment that lets a `.cells` file or an image go on as the same game:
//! `Generation 12, B36/S23, torus edges, 9x7 board`.

use super::{Drawing, FormatError, Snapshot};
use crate::life::{Edges, Rule, Size};

pub(super) fn comment(snapshot: &Snapshot) -> String {
    let (generation, rule, edges) = (snapshot.generation, snapshot.rule, snapshot.edges);
    let size = snapshot.grid.size();
    format!("Generation {generation}, {rule}, {edges} edges, {size} board")
}

/// Whether a file with no comment would be read as this game.
pub(super) fn is_usual(snapshot: &Snapshot) -> bool {
    snapshot.generation == 0 && snapshot.rule == Rule::CONWAY && snapshot.edges == Edges::Dead
}

/// Takes the game from the drawing's comments, if one of them is ours. Returns the board's size,
/// which version 0.1 did not record.
pub(super) fn apply(drawing: &mut Drawing) -> Result<Option<Size>, FormatError> {
    let is_ours = |text: &&String| text.starts_with("Generation ") && text.contains(" edges");
    let Some(comment) = drawing.comments.iter().find(is_ours).cloned() else {
        return Ok(None);
    };
    read(&comment, drawing).ok_or_else(|| {
        let example = "Generation 0, B3/S23, dead edges, 20x20 board";
        let problem = format!("cannot read the comment '{comment}'");
        FormatError::new(format!("{problem}; expected one like '{example}'"))
    })
}

/// `None` if it is damaged.
fn read(comment: &str, drawing: &mut Drawing) -> Option<Option<Size>> {
    let mut parts = comment.strip_prefix("Generation ")?.split(", ");
    drawing.generation = parts.next()?.parse().ok()?;
    drawing.rule = Some(Ok(parts.next()?.parse().ok()?));
    drawing.edges = Some(parts.next()?.strip_suffix(" edges")?.parse().ok()?);
    let Some(size) = parts.next() else {
        return Some(None);
    };
    Size::from_text(size.strip_suffix(" board")?).map(Some)
}
