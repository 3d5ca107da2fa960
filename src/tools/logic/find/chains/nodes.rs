//! The nodes of a chain: candidates that are on or off.

use crate::tools::classic::{Candidate, each};

/// A candidate, and whether it is on.
pub type Node = (Candidate, bool);

/// A set of nodes.
#[derive(Clone, Copy)]
pub struct Nodes([u64; Self::WORDS]);

impl Nodes {
    const WORDS: usize = (2 * Candidate::COUNT).div_ceil(64);
    pub const NONE: Self = Self([0; Self::WORDS]);

    #[inline]
    pub fn contains(&self, node: Node) -> bool {
        self.0[number(node) / 64] >> (number(node) % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, node: Node) {
        self.0[number(node) / 64] |= 1 << (number(node) % 64);
    }

    #[inline]
    pub fn keep_common(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(word, other)| *word &= other);
    }

    pub fn iter(&self) -> impl Iterator<Item = Node> {
        let words = self.0.iter().enumerate();
        let numbers = words.flat_map(|(at, &word)| each(word.into()).map(move |bit| at * 64 + bit));
        numbers.map(|number| (Candidate::from_index(number / 2), number % 2 == 1))
    }
}

#[inline]
pub fn number((candidate, is_on): Node) -> usize {
    candidate.index() * 2 + usize::from(is_on)
}
