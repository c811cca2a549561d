//! How a sample's text was saved, so that other boards can be saved in the same way.

use crate::format::text::Wide;

const MARK: &str = "\u{feff}";

pub(super) struct Encoding {
    has_mark: bool,
    /// Gives the two bytes of a unit of UTF-16. `None` is UTF-8, or bytes.
    wide: Option<fn(u16) -> [u8; 2]>,
}

impl Encoding {
    pub fn of(file: &[u8]) -> Encoding {
        let marks: [&[u8]; 3] = [MARK.as_bytes(), b"\xff\xfe", b"\xfe\xff"];
        Encoding {
            has_mark: marks.iter().any(|mark| file.starts_with(mark)),
            wide: match Wide::of(file) {
                Some(Wide::LittleEndian) => Some(u16::to_le_bytes),
                Some(Wide::BigEndian) => Some(u16::to_be_bytes),
                None => None,
            },
        }
    }

    pub fn encode(&self, mut text: Vec<u8>) -> Vec<u8> {
        if self.has_mark {
            text.splice(0..0, MARK.bytes());
        }
        match self.wide {
            Some(bytes_of) => {
                let text = String::from_utf8_lossy(&text);
                text.encode_utf16().flat_map(bytes_of).collect()
            }
            None => text,
        }
    }
}
