//! Checks on the digits of one line, as a setter would make them.

use itertools::Itertools;

pub fn is_between(line: &[i64]) -> bool {
    let (first, inner, last) = ends(line);
    inner
        .iter()
        .all(|digit| (digit - first) * (digit - last) < 0)
}

pub fn is_locked_out(line: &[i64], size: i64) -> bool {
    let (first, inner, last) = ends(line);
    (first - last).abs() >= size / 2
        && inner
            .iter()
            .all(|digit| (digit - first) * (digit - last) > 0)
}

fn ends(line: &[i64]) -> (i64, &[i64], i64) {
    (line[0], &line[1..line.len() - 1], line[line.len() - 1])
}

/// Whether just the cells that are a multiple of 3 apart share a class.
pub fn cycles(line: &[i64], class: impl Fn(i64) -> i64) -> bool {
    let mut pairs = line
        .iter()
        .map(|&digit| class(digit))
        .enumerate()
        .collect_vec()
        .into_iter()
        .array_combinations();
    pairs.all(|[(i, a), (j, b)]| (a == b) == (j - i).is_multiple_of(3))
}

/// Low, middle or high. If 3 does not divide the size, the middle band is the odd one out.
pub fn band(digit: i64, size: i64) -> i64 {
    let middle = size / 3 + i64::from(size % 3 == 1);
    let outer = (size - middle) / 2;
    [outer, outer + middle]
        .into_iter()
        .filter(|&top| digit > top)
        .count() as i64
}

pub fn zips(line: &[i64]) -> bool {
    let last = line.len() - 1;
    let sum = |i: usize| {
        if 2 * i == last {
            line[i]
        } else {
            line[i] + line[last - i]
        }
    };
    (0..=last).map(sum).all_equal()
}

/// The sum between the smallest and the largest digit of a row or column.
pub fn filling(line: &[i64]) -> i64 {
    let is_crust = |&digit: &i64| digit == 1 || digit == line.len() as i64;
    line.split(is_crust).nth(1).unwrap_or_default().iter().sum()
}

pub fn visible(line: &[i64]) -> usize {
    let is_visible = |&i: &usize| line[..i].iter().all(|&before| before < line[i]);
    (0..line.len()).filter(is_visible).count()
}
