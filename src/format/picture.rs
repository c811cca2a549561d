//! Boards as pictures: a PNG of one board, or a looping GIF of many boards.

use std::io::{self, Write};

use crate::life::{Grid, Size, State};

const MOST_FRAMES: u64 = 10_000;
const MOST_PIXELS: u64 = 1 << 32;
const FRAME_CENTISECONDS: u16 = 10;

/// A colour for each state, and then the colour of the grid lines. The colours also differ in
/// lightness.
const PALETTE: [[u8; 3]; 5] = [
    [250, 250, 247],
    [24, 32, 44],
    [213, 94, 0],
    [86, 180, 233],
    [218, 220, 222],
];
const LINE: u8 = 4;

#[derive(Clone, Copy)]
struct Layout {
    /// The side of a cell in pixels, including any grid line.
    scale: usize,
    has_lines: bool,
    pixels: Size,
}

impl Layout {
    fn new(board: Size) -> Layout {
        let scale = (720 / board.width.max(board.height)).clamp(1, 20);
        let has_lines = scale >= 5;
        let side = |cells: usize| cells * scale + usize::from(has_lines);
        Layout {
            scale,
            has_lines,
            pixels: Size::new(side(board.width), side(board.height)),
        }
    }

    /// Returns an index into `PALETTE` for each pixel.
    fn draw(self, grid: &Grid) -> Vec<u8> {
        let Layout {
            scale,
            has_lines,
            pixels,
        } = self;
        let mut picture = Vec::with_capacity(pixels.cells());
        pixels.positions().for_each(|pixel| {
            let y = pixel.row % scale;
            let x = pixel.column % scale;
            picture.push(if has_lines && (x == 0 || y == 0) {
                LINE
            } else {
                let state = grid[(pixel.row / scale, pixel.column / scale)];
                if has_lines && is_cut_away(state, x, y, scale) {
                    State::Dead as u8
                } else {
                    state as u8
                }
            });
        });
        picture
    }
}

/// Returns `true` if pixel `x`, `y` of a cell lies outside the cell's shape. Cancer is a diamond and a
/// macrophage is a square ring, so that they can be told apart without colour.
fn is_cut_away(state: State, x: usize, y: usize, scale: usize) -> bool {
    let across = (2 * x).abs_diff(scale);
    let down = (2 * y).abs_diff(scale);
    match state {
        State::Cancer => across + down > scale + scale / 5,
        State::Macrophage => 5 * across.max(down) < 2 * scale,
        _ => false,
    }
}

pub(super) fn write_png(out: &mut dyn Write, grid: &Grid) -> io::Result<()> {
    let layout = Layout::new(grid.size());
    let mut encoder =
        png::Encoder::new(out, layout.pixels.width as u32, layout.pixels.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&layout.draw(grid))?;
    Ok(writer.finish()?)
}

pub(crate) fn check_animation(board: Size, frames: u64) -> Result<(), String> {
    let pixels = Layout::new(board).pixels;
    let most_frames = MOST_FRAMES.min(MOST_PIXELS / pixels.cells() as u64);
    if pixels.width.max(pixels.height) > usize::from(u16::MAX) {
        Err(format!(
            "a GIF's limit is {} pixels a side, and the board is {board}; use .png",
            u16::MAX
        ))
    } else if frames > most_frames {
        Err(format!(
            "{frames} frames are past the limit of {most_frames} for a {board} GIF; lower -g, or \
             give --every"
        ))
    } else {
        Ok(())
    }
}

/// A GIF that is being written. Each frame is written at once, and is not kept in memory.
pub(crate) struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    layout: Layout,
}

impl<W: Write> Animation<W> {
    /// `board` must have passed `check_animation`.
    pub fn new(out: W, board: Size) -> io::Result<Animation<W>> {
        let layout = Layout::new(board);
        let Size { width, height } = layout.pixels;
        let mut encoder =
            gif::Encoder::new(out, width as u16, height as u16, PALETTE.as_flattened())
                .map_err(io::Error::other)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(io::Error::other)?;
        Ok(Animation { encoder, layout })
    }

    pub fn add(&mut self, grid: &Grid) -> io::Result<()> {
        let Size { width, height } = self.layout.pixels;
        let pixels = self.layout.draw(grid);
        let mut frame = gif::Frame::from_indexed_pixels(width as u16, height as u16, pixels, None);
        frame.delay = FRAME_CENTISECONDS;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
