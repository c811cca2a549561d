//! Colour on the screen, unless `--color` or `NO_COLOR` turns it off.

use std::sync::LazyLock;

use anstream::ColorChoice;
use ratatui::style::{Color, Style};

static HAS_COLOUR: LazyLock<bool> = LazyLock::new(|| match ColorChoice::global() {
    ColorChoice::Auto => std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    asked => asked != ColorChoice::Never,
});

pub(super) fn has_colour() -> bool {
    *HAS_COLOUR
}

pub(super) fn coloured(colour: Color) -> Style {
    if *HAS_COLOUR {
        Style::new().fg(colour)
    } else {
        Style::new()
    }
}
