//! Turns "one vector a puzzle" into "one bit a puzzle" and back, for all lanes at once.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lanes::{LaneSet, Lanes};

/// Transposes a square matrix of bits in place: bit j of `rows[i]` and bit i of `rows[j]` swap.
///
/// Each round exchanges one bit of the row number with one bit of the column number. Up to three
/// rounds are made on eight rows at a time, while they are in registers.
#[simd]
pub fn transpose<S: Simd>(_simd: S, rows: &mut [Lanes<S>]) {
    let rows = &mut rows[..Lanes::<S>::COUNT];
    match Lanes::<S>::COUNT {
        512 => rounds::<S, 8, 64>(rows),
        256 => rounds::<S, 4, 64>(rows),
        _ => rounds::<S, 2, 64>(rows),
    }
    rounds::<S, 8, 8>(rows);
    rounds::<S, 8, 1>(rows);
}

/// Makes the rounds for each group of `N` rows that lie `STRIDE` apart.
#[inline(always)]
fn rounds<S: Simd, const N: usize, const STRIDE: usize>(rows: &mut [Lanes<S>]) {
    for block in rows.chunks_exact_mut(N * STRIDE) {
        for first in 0..STRIDE {
            let mut group = [block[first]; N];
            for i in 0..N {
                group[i] = block[first + i * STRIDE];
            }
            round::<S, N, STRIDE, 4>(&mut group);
            round::<S, N, STRIDE, 2>(&mut group);
            round::<S, N, STRIDE, 1>(&mut group);
            for i in 0..N {
                block[first + i * STRIDE] = group[i];
            }
        }
    }
}

/// Mixes each pair of rows that are `GAP` apart in the group: bits for neighbouring rows, and
/// whole bytes for the others.
#[inline(always)]
fn round<S: Simd, const N: usize, const STRIDE: usize, const GAP: usize>(
    group: &mut [Lanes<S>; N],
) {
    for i in 0..N.saturating_sub(GAP) {
        if i & GAP == 0 {
            let a = group[i];
            let b = group[i + GAP];
            (group[i], group[i + GAP]) = if STRIDE == 1 {
                // GAP ones, GAP zeros, and so on.
                let low = Lanes::<S>::splat(a.token(), u64::MAX / ((1 << GAP) + 1));
                (low.blend(a, b << GAP as u32), low.blend(a >> GAP as u32, b))
            } else {
                let (low, high) = a.to_bytes().interleave(b.to_bytes());
                (low.bitcast(), high.bitcast())
            };
        }
    }
}
