//! An actor as people name it: `coordinator`, or `cell-ROW-COLUMN`.

use std::fmt;

use arrayvec::ArrayString;

use crate::life::{Position, Size};
use crate::simulator::protocol::Address;

/// The coordinator sorts first, and then the cells row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Actor {
    Coordinator,
    Cell(Position),
}

impl Actor {
    /// Returns the actor at `address`, on a board of that size.
    pub fn at(address: Address, size: Size) -> Actor {
        match address {
            Address::Coordinator => Actor::Coordinator,
            Address::Cell(id) => Actor::Cell(size.position(id.index())),
        }
    }

    /// The name is built on the stack, since a full trace makes millions a second.
    pub fn name(self) -> ArrayString<48> {
        let mut name = ArrayString::new();
        match self {
            Actor::Coordinator => name.push_str("coordinator"),
            Actor::Cell(at) => {
                name.push_str("cell-");
                name.push_str(itoa::Buffer::new().format(at.row));
                name.push('-');
                name.push_str(itoa::Buffer::new().format(at.column));
            }
        }
        name
    }

    #[cfg(feature = "cli")]
    pub fn from_name(name: &str) -> Option<Actor> {
        if name == "coordinator" {
            return Some(Actor::Coordinator);
        }
        let (row, column) = name.strip_prefix("cell-")?.split_once('-')?;
        Some(Actor::Cell(Position {
            row: row.parse().ok()?,
            column: column.parse().ok()?,
        }))
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}
