//! Up to 64 cells as the bits of a word, and back. The first cell is the lowest bit.

use crate::life::State;

/// Multiplying by this moves the lowest bit of each of eight bytes into the top byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

/// The eight cells that each byte stands for.
static CELLS_OF_BYTE: [[State; 8]; 256] = {
    let mut table = [[State::Dead; 8]; 256];
    let mut place = 0;
    while place < 256 * 8 {
        let (byte, bit) = (place / 8, place % 8);
        if byte >> bit & 1 == 1 {
            table[byte][bit] = State::Live;
        }
        place += 1;
    }
    table
};

#[inline]
pub(super) fn pack(states: &[State]) -> u64 {
    let mut padded = [State::Dead; 64];
    padded[..states.len()].copy_from_slice(states);
    let ones = padded.map(|state| u8::from(state.is_alive()));
    let (eights, _) = ones.as_chunks::<8>();
    let byte =
        |number: usize| (u64::from_le_bytes(eights[number]).wrapping_mul(GATHER) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(byte))
}

#[inline]
pub(super) fn unpack(word: u64, states: &mut [State]) {
    let all = word
        .to_le_bytes()
        .map(|byte| CELLS_OF_BYTE[usize::from(byte)]);
    states.copy_from_slice(&all.as_flattened()[..states.len()]);
}
