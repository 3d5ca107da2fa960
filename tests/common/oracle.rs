//! A plain backtracking solver and a puzzle generator that share nothing with the product.
#![allow(dead_code)]

use fastrand::Rng;

pub const SYMBOLS: &[u8] = b".123456789ABCDEFGHIJKLMNOP";

/// The height and width of a box. A height of 1 means no boxes.
pub type Shape = (usize, usize);

pub fn spell(digits: &[u8]) -> String {
    digits
        .iter()
        .map(|&digit| SYMBOLS[digit as usize] as char)
        .collect()
}

pub fn digits(text: &str) -> Vec<u8> {
    text.bytes()
        .map(|symbol| SYMBOLS.iter().position(|&known| known == symbol).unwrap() as u8)
        .collect()
}

fn candidates(grid: &[u8], (height, width): Shape, cell: usize) -> u32 {
    let n = height * width;
    let (row, column) = (cell / n, cell % n);
    let corner = row / height * height * n + column / width * width;
    let peers = (0..n).flat_map(|i| {
        [
            row * n + i,
            i * n + column,
            corner + i / width * n + i % width,
        ]
    });
    peers
        .filter(|&peer| peer != cell)
        .fold((2 << n) - 2, |free, peer| free & !(1 << grid[peer]))
}

fn extend(grid: &mut Vec<u8>, shape: Shape, limit: usize, rng: &mut Rng, found: &mut Vec<String>) {
    let blanks = (0..grid.len()).filter(|&cell| grid[cell] == 0);
    let Some((cell, free)) = blanks
        .map(|cell| (cell, candidates(grid, shape, cell)))
        .min_by_key(|(_, free)| free.count_ones())
    else {
        return found.push(spell(grid));
    };
    let mut choices: Vec<u8> = (1..26).filter(|digit| free >> digit & 1 == 1).collect();
    rng.shuffle(&mut choices);
    for digit in choices {
        if found.len() < limit {
            grid[cell] = digit;
            extend(grid, shape, limit, rng, found);
        }
    }
    grid[cell] = 0;
}

/// Up to `limit` solutions under the usual rules.
pub fn solutions(puzzle: &str, shape: Shape, limit: usize) -> Vec<String> {
    let (mut grid, mut found) = (digits(puzzle), Vec::new());
    if (0..grid.len())
        .all(|cell| grid[cell] == 0 || candidates(&grid, shape, cell) >> grid[cell] & 1 == 1)
    {
        extend(&mut grid, shape, limit, &mut Rng::with_seed(0), &mut found);
    }
    found
}

pub fn count(puzzle: &str, limit: usize) -> usize {
    solutions(puzzle, (3, 3), limit).len()
}

/// A random full grid. Large ones are a pattern with its digits renamed, since search is slow there.
pub fn full_grid(shape @ (height, width): Shape, rng: &mut Rng) -> String {
    let n = height * width;
    if n <= 9 {
        let mut found = Vec::new();
        extend(&mut vec![0; n * n], shape, 1, rng, &mut found);
        return found.remove(0);
    }
    let mut names: Vec<u8> = (1..=n as u8).collect();
    rng.shuffle(&mut names);
    spell(
        &(0..n * n)
            .map(|i| names[(i / n % height * width + i / n / height + i % n) % n])
            .collect::<Vec<_>>(),
    )
}

pub fn with(puzzle: &str, cell: usize, symbol: char) -> String {
    format!("{}{symbol}{}", &puzzle[..cell], &puzzle[cell + 1..])
}

fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..count).collect();
    rng.shuffle(&mut cells);
    cells
}

/// The grid with all but `givens` random cells blank.
pub fn keep(grid: &str, givens: usize, rng: &mut Rng) -> String {
    shuffled(grid.len(), rng)[givens..]
        .iter()
        .fold(grid.to_owned(), |puzzle, &cell| with(&puzzle, cell, '.'))
}

/// A minimal proper 9×9 puzzle, and its solution.
pub fn proper(rng: &mut Rng) -> (String, String) {
    let solution = full_grid((3, 3), rng);
    let dig = |puzzle: String, cell| {
        Some(with(&puzzle, cell, '.'))
            .filter(|lighter| count(lighter, 2) == 1)
            .unwrap_or(puzzle)
    };
    (
        shuffled(81, rng).into_iter().fold(solution.clone(), dig),
        solution,
    )
}

/// The puzzle with one given changed, and which cell that is.
pub fn mistype(puzzle: &str, rng: &mut Rng) -> (String, usize) {
    let cell = shuffled(81, rng)
        .into_iter()
        .find(|&cell| &puzzle[cell..=cell] != ".")
        .unwrap();
    let wrong = (digits(puzzle)[cell] + rng.u8(0..8)) % 9 + 1;
    (with(puzzle, cell, (b'0' + wrong) as char), cell)
}

/// 9×9 puzzles with every number of givens from 0 to 81: proper, ambiguous and unsolvable ones.
pub fn assorted(count: usize, seed: u64) -> Vec<String> {
    let rng = &mut Rng::with_seed(seed);
    let puzzle = |i: usize| match i % 4 {
        0 => proper(rng).0,
        1 => mistype(&proper(rng).0, rng).0,
        _ => keep(&full_grid((3, 3), rng), (i / 4 * 2 + i % 2) % 82, rng),
    };
    (0..count).map(puzzle).collect()
}
