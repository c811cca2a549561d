use std::fs::File;
use std::io::BufReader;

use crate::harness::*;

/// The rows of a 20x20 board, read from the ink of each cell. Cells are 20 pixels with their grid
/// line.
fn board_in(pixels: &[u8], palette: &[u8]) -> String {
    assert_eq!(pixels.len(), 401 * 401);
    let colour = |x: usize, y: usize| &palette[3 * usize::from(pixels[401 * y + x])..][..3];
    assert_eq!(
        [colour(0, 7), colour(7, 20), colour(400, 400)],
        [[218, 220, 222]; 3]
    );
    let letter = |row: usize, column: usize| match colour(20 * column + 10, 20 * row + 3) {
        [250, 250, 247] => 'O',
        [24, 32, 44] => 'X',
        [213, 94, 0] => 'C',
        [86, 180, 233] => 'M',
        other => panic!("{other:?}"),
    };
    (0..20)
        .map(|row| {
            (0..20)
                .map(|column| letter(row, column))
                .collect::<String>()
                + "\n"
        })
        .collect()
}

const SOUP: &str = "--random 0.4 --seed 1 --mutate 0.05 -g 6";

#[test]
fn a_gif_loops_over_the_printed_boards() {
    for (every, frames) in [("", 7), ("--every 3", 3)] {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("{SOUP} {every} -o a.gif")).ok(), "");
        let mut gif = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
        let palette = gif.global_palette().unwrap().to_vec();
        let mut decoded = String::new();
        for generation in (0..=6).step_by(6 / (frames - 1)) {
            decoded += &format!(
                "Generation {generation}:\n{}",
                board_in(&gif.read_next_frame().unwrap().unwrap().buffer, &palette)
            );
        }
        assert!(gif.read_next_frame().unwrap().is_none() && gif.repeat() == gif::Repeat::Infinite);
        assert!(
            folder
                .run(&format!("{SOUP} --every {}", 6 / (frames - 1)))
                .ok()
                .starts_with(&decoded)
        );
    }
}

#[test]
fn a_png_is_the_last_board() {
    let folder = Folder::new();
    folder.run(&format!("{SOUP} -o a.png")).ok();
    let mut png = png::Decoder::new(BufReader::new(File::open(folder.path("a.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut pixels).unwrap();
    let board = board_in(&pixels, png.info().palette.as_ref().unwrap());
    assert!(board.contains('C') && board.contains('M'));
    assert_eq!(
        board.lines().collect::<Vec<_>>(),
        rows(&folder.run(SOUP).ok())
    );
}

#[test]
fn a_gif_past_its_limits_is_refused_before_the_run() {
    run("-g 1e6 -o a.gif").refused("limit of 10000.*--every");
    run("--until-end -o a.gif").refused("needs -g");
    run("--size 70000x3 --engine bands -o a.gif").refused("65535");
}
