//! A vector of one bit per lane, and numbers made of several such vectors.
//!
//! Everything here is inlined, so that it compiles with the caller's processor features.

use fearless_simd::prelude::*;

/// One yes-or-no for each lane: 512 of them on AVX-512, 256 on AVX2, and 128 otherwise.
pub type Lanes<S> = <S as Simd>::u64s;

/// A number for each lane, lowest bit first: `number[k]` holds bit k of every lane's number.
pub type Number<S, const BITS: usize> = [Lanes<S>; BITS];

/// The widest vector's lanes.
pub const MAX_LANES: usize = 512;

/// What the kernel does with [`Lanes`], besides `&`, `|`, `^` and `!`.
pub trait LaneSet<S: Simd>: SimdInt<S, Element = u64> {
    const COUNT: usize = Self::LEN * 64;

    #[inline(always)]
    fn none(simd: S) -> Self {
        Self::splat(simd, 0)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.simd_ne(0).any_true()
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.count_ones().reduce_sum() as usize
    }

    /// `inside` in these lanes, and `outside` in the others.
    #[inline(always)]
    fn blend(self, inside: Self, outside: Self) -> Self {
        (self & inside) | (!self & outside)
    }

    /// Calls `test` on each lane of the set in order, and returns the lanes that pass.
    #[inline(always)]
    fn filter(mut self, mut test: impl FnMut(usize) -> bool) -> Self {
        for (index, word) in self.as_mut_slice().iter_mut().enumerate() {
            let mut rest = std::mem::take(word);
            while rest != 0 {
                let bit = rest.trailing_zeros();
                *word |= u64::from(test(index * 64 + bit as usize)) << bit;
                rest &= rest - 1;
            }
        }
        self
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        self.filter(
            #[inline(always)]
            |lane| {
                visit(lane);
                false
            },
        );
    }
}

impl<S: Simd, V: SimdInt<S, Element = u64>> LaneSet<S> for V {}

/// The lanes that are in at least two of the three sets. One instruction on AVX-512.
#[inline(always)]
pub fn majority<S: Simd>(a: Lanes<S>, b: Lanes<S>, c: Lanes<S>) -> Lanes<S> {
    (a & b) | (c & (a | b))
}

/// The sum of three bits.
#[inline(always)]
pub fn add_bits<S: Simd>(a: Lanes<S>, b: Lanes<S>, c: Lanes<S>) -> Number<S, 2> {
    [a ^ b ^ c, majority::<S>(a, b, c)]
}

/// Adds 1 in the lanes of `up` and subtracts 1 in those of `down`. Returns the lanes that wrap.
#[inline(always)]
pub fn step<S: Simd, const BITS: usize>(
    number: &mut Number<S, BITS>,
    up: Lanes<S>,
    down: Lanes<S>,
) -> Lanes<S> {
    let mut carry = up | down;
    for bit in number {
        let before = *bit;
        *bit ^= carry;
        carry &= before ^ down;
    }
    carry
}

/// `a + b`, which must fit in `SUM` bits.
#[inline(always)]
pub fn add<S: Simd, const SUM: usize>(simd: S, a: &[Lanes<S>], b: &[Lanes<S>]) -> Number<S, SUM> {
    let zero = Lanes::<S>::none(simd);
    let mut sum = [zero; SUM];
    let mut carry = zero;
    for (k, bit) in sum.iter_mut().enumerate() {
        let a = *a.get(k).unwrap_or(&zero);
        let b = *b.get(k).unwrap_or(&zero);
        [*bit, carry] = add_bits::<S>(a, b, carry);
    }
    sum
}

/// Sets the number to 0 in these lanes.
#[inline(always)]
pub fn reset<S: Simd>(number: &mut [Lanes<S>], lanes: Lanes<S>) {
    for bit in number {
        *bit &= !lanes;
    }
}

/// The lanes that are in at least one of the sets.
#[inline(always)]
pub fn union<S: Simd>(sets: &[Lanes<S>]) -> Lanes<S> {
    let mut all = sets[0];
    for &set in &sets[1..] {
        all |= set;
    }
    all
}

/// An array on the heap, where it is built in place.
pub fn boxed<T: Copy, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N]
        .try_into()
        .unwrap_or_else(|_| unreachable!("the length is N"))
}
