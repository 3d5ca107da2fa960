//! `canon` and `dedupe`, against trying every order of the rows and columns.

use crate::common::{Folder, SOLUTION, WIKIPEDIA, oracle, pipe, run};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

/// The 1,296 orders of the rows, or of the columns.
fn orders() -> Vec<Vec<usize>> {
    let threes = (0..3).permutations(3).collect_vec();
    let order = |(bands, a, b, c): (&Vec<usize>, _, _, _)| {
        let within: [&Vec<usize>; 3] = [a, b, c];
        (0..9)
            .map(|at| 3 * bands[at / 3] + within[at / 3][at % 3])
            .collect()
    };
    iproduct!(&threes, &threes, &threes, &threes)
        .map(order)
        .collect()
}

fn by_brute_force(puzzle: &str) -> String {
    let digits = oracle::digits(puzzle);
    let orders = orders();
    let mut best = [10; 81];
    for (steps, rows, columns) in iproduct!([[9, 1], [1, 9]], &orders, &orders) {
        let mut names = [0; 10];
        let mut named = 0;
        let mut is_less = false;
        for (at, best) in best.iter_mut().enumerate() {
            let digit = usize::from(digits[steps[0] * rows[at / 9] + steps[1] * columns[at % 9]]);
            if digit != 0 && names[digit] == 0 {
                named += 1;
                names[digit] = named;
            }
            is_less |= names[digit] < *best;
            if is_less {
                *best = names[digit];
            } else if names[digit] > *best {
                break;
            }
        }
    }
    oracle::spell(&best)
}

fn disguised(puzzle: &str, orders: &[Vec<usize>], rng: &mut Rng) -> String {
    let digits = oracle::digits(puzzle);
    let mut names = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    rng.shuffle(&mut names[1..]);
    let [rows, columns] = [(); 2].map(|()| &orders[rng.usize(..orders.len())]);
    let steps = if rng.bool() { [9, 1] } else { [1, 9] };
    let moved = (0..81).map(|at| digits[steps[0] * rows[at / 9] + steps[1] * columns[at % 9]]);
    oracle::spell(&moved.map(|digit| names[usize::from(digit)]).collect_vec())
}

/// Grids from empty to full, among them some of great symmetry.
fn samples(rng: &mut Rng, each: usize) -> Vec<String> {
    let regular = oracle::spell(
        &(0..81_u8)
            .map(|at| (at / 9 * 3 + at / 27 + at % 9) % 9 + 1)
            .collect_vec(),
    );
    let mut grids = vec![
        regular.clone(),
        format!("{:.<81}", &regular[..27]),
        format!("{:.<81}", "123456789"),
    ];
    for givens in [2, 5, 10, 25, 50, 78, 81].repeat(each) {
        let full = if rng.u8(..4) == 0 {
            regular.clone()
        } else {
            oracle::full_grid((3, 3), rng)
        };
        grids.push(oracle::keep(&full, givens, rng));
    }
    grids
}

fn canon(puzzle: &str) -> String {
    let grid = sudoku_ilp::Grid::new(&oracle::digits(puzzle)).unwrap();
    let puzzle = sudoku_ilp::Puzzle::builder(grid).build().unwrap();
    sudoku_ilp::tools::canon::canon(&puzzle)
        .unwrap()
        .to_string()
}

#[test]
fn the_form_is_the_least_of_all_disguises() {
    for puzzle in samples(&mut Rng::with_seed(15), 2) {
        assert_eq!(canon(&puzzle), by_brute_force(&puzzle), "{puzzle}");
    }
    assert_eq!(canon(&".".repeat(81)), ".".repeat(81));
}

#[test]
fn every_disguise_has_the_same_form() {
    let rng = &mut Rng::with_seed(16);
    let orders = orders();
    for puzzle in samples(rng, 100) {
        assert_eq!(
            canon(&disguised(&puzzle, &orders, rng)),
            canon(&puzzle),
            "{puzzle}"
        );
    }
}

/// Users store forms, so these must never change.
#[test]
fn forms_are_the_same_in_every_release() {
    assert_eq!(
        run(&["canon", WIKIPEDIA, SOLUTION]).lines(),
        [
            "........1.....2.34156...27......8.......51..232974......16..9....34..7..28.91.45.",
            "123456789457189263698273514271895346539764128864312957345928671786531492912647835"
        ]
    );
}

#[test]
fn clashing_givens_and_variants_are_refused_by_name() {
    // The 5 of r1c1 again in its row, its box and its column.
    for cell in [2, 11, 72] {
        let outcome = run(&["canon", &oracle::with(WIKIPEDIA, cell, '5')]);
        assert!(
            outcome.status == 1 && outcome.stderr.contains("r1c1"),
            "{}",
            outcome.stderr
        );
    }
    let variant = run(&["dedupe", WIKIPEDIA, "--rules", "anti-king"]);
    assert!(variant.status == 2 && variant.stderr.contains("anti-king"));
}

#[test]
fn two_equal_givens_are_refused_exactly_if_they_share_a_house() {
    for [a, b] in (0..81).array_combinations() {
        let text = oracle::with(&oracle::with(&".".repeat(81), a, '5'), b, '5');
        let houses = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
        let do_clash = std::iter::zip(houses(a), houses(b)).any(|(a, b)| a == b);
        assert_eq!(
            sudoku_ilp::tools::canon::canon(&text.parse().unwrap()).is_err(),
            do_clash,
            "{text}"
        );
    }
}

#[test]
fn dedupe_keeps_the_first_of_each_class_with_its_own_columns() {
    let rng = &mut Rng::with_seed(17);
    let orders = orders();
    let puzzles = (0..40)
        .map(|_| oracle::keep(&oracle::full_grid((3, 3), rng), 30, rng))
        .collect_vec();
    // Enough rows for several chunks.
    let rows = (0..5000)
        .map(|id| {
            format!(
                "{id},{},\"a, b\"\n",
                disguised(&puzzles[id % 40], &orders, rng)
            )
        })
        .collect_vec();
    let table = format!("id,quiz,note\n{}", rows.concat());
    let kept = pipe(&["dedupe"], &table);
    assert_eq!(
        kept.stdout,
        format!("id,quiz,note\n{}", rows[..40].concat())
    );
    assert_eq!(kept.stderr, "kept 40 puzzles; dropped 4,960 duplicates\n");

    let folder = Folder::with(&[
        ("train.csv", &table),
        ("test.txt", &puzzles[1..].join("\n")),
        ("bad.txt", &WIKIPEDIA[1..]),
    ]);
    let apart = folder.run(&[
        "dedupe",
        "train.csv",
        "--against",
        "test.txt",
        "--format",
        "line",
    ]);
    assert_eq!(apart.lines(), [&rows[0][2..83]]);
    assert!(apart.stderr.contains("124 duplicates, and 4,875 puzzles"));
    let unsure = folder.run(&["dedupe", "train.csv", "--against", "bad.txt"]);
    assert_eq!((unsure.status, unsure.stdout.as_str()), (2, ""));
}
