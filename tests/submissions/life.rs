//! Usage: life BOARD GENERATIONS, with a band of rows for each core.

use std::{env, fs, thread};

fn compute(grid: &[Vec<u8>], first_row: usize, band: &mut [Vec<u8>]) {
    for (row, cells) in (first_row..).zip(band) {
        for (column, cell) in cells.iter_mut().enumerate() {
            let mut count = 0;
            for near in grid.iter().take(row + 2).skip(row.saturating_sub(1)) {
                let near = near.iter().take(column + 2).skip(column.saturating_sub(1));
                count += near.filter(|&&mark| mark == b'X').count();
            }
            let lives = count == 3 || (count == 4 && grid[row][column] == b'X');
            *cell = if lives { b'X' } else { b'O' };
        }
    }
}

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let text = fs::read_to_string(&arguments[1]).unwrap();
    let mut grid: Vec<Vec<u8>> = text.lines().map(Vec::from).collect();
    let bands = thread::available_parallelism().unwrap().get();
    let height = grid.len().div_ceil(bands);
    for _ in 0..arguments[2].parse().unwrap() {
        let mut next = grid.clone();
        thread::scope(|scope| {
            for (number, band) in next.chunks_mut(height).enumerate() {
                let grid = &grid;
                let work = move || compute(grid, number * height, band);
                scope.spawn(work);
            }
        });
        grid = next;
    }
    for row in grid {
        println!("{}", String::from_utf8_lossy(&row));
    }
}
