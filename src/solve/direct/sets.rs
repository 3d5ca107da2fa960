//! A set of small numbers for each cell, all in one block of memory.

use std::ops::Index;

use crate::puzzle::bits::set_bits;

/// A piece of a set. One holds all the cells of a 9×9 grid.
pub type Word = u128;
pub const WORD: usize = Word::BITS as usize;

pub struct Sets {
    words: Vec<Word>,
    /// The words of one set.
    pub width: usize,
}

impl Sets {
    /// So many empty sets of numbers below the limit.
    pub fn new(count: usize, limit: usize) -> Self {
        let width = limit.div_ceil(WORD);
        Self {
            words: vec![0; count * width],
            width,
        }
    }

    #[inline]
    pub fn insert(&mut self, set: usize, number: usize) {
        self.words[set * self.width + number / WORD] |= 1 << (number % WORD);
    }

    #[inline]
    pub fn contains(&self, set: usize, number: usize) -> bool {
        self[set][number / WORD] >> (number % WORD) & 1 == 1
    }

    pub fn list(&self, set: usize) -> Vec<usize> {
        let count = self[set]
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum();
        let mut list = Vec::with_capacity(count);
        for (index, &word) in self[set].iter().enumerate() {
            list.extend(bits(word).map(|bit| index * WORD + bit));
        }
        list
    }
}

impl Index<usize> for Sets {
    type Output = [Word];

    #[inline]
    fn index(&self, set: usize) -> &[Word] {
        &self.words[set * self.width..][..self.width]
    }
}

#[inline]
pub fn bits(word: Word) -> impl Iterator<Item = usize> {
    set_bits!(word)
}
