//! The comment that records a game's settings in a `.cells` file or an image, such as `Generation 12,
//! B36/S23, torus edges, 9x7 board`.

#[cfg(feature = "cli")]
use super::Snapshot;
use super::{Drawing, FormatError};
use crate::life::Size;
#[cfg(feature = "cli")]
use crate::life::{Edges, Rule};

#[cfg(feature = "cli")]
pub(super) fn comment(snapshot: &Snapshot) -> String {
    let (generation, rule, edges) = (snapshot.generation, snapshot.rule, snapshot.edges);
    let size = snapshot.grid.size();
    format!("Generation {generation}, {rule}, {edges} edges, {size} board")
}

/// Returns `true` if `snapshot` has the default settings, so that its file needs no comment.
#[cfg(feature = "cli")]
pub(super) fn is_usual(snapshot: &Snapshot) -> bool {
    snapshot.generation == 0 && snapshot.rule == Rule::CONWAY && snapshot.edges == Edges::Dead
}

/// Applies the settings in the drawing's comments, if threadlife wrote such a comment. Returns the
/// board's size from the comment. Files from version 0.1 do not record the size.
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

/// Applies `comment` to `drawing`. Returns `None` if the comment is damaged, and `Some(None)` if the
/// comment has no size.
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
