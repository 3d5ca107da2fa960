//! One solution in a list.

use std::marker::PhantomData;

use sudoku_ilp::{Grid, Puzzle};

use super::{Picture, Reply, Status};

/// It has the columns of the reply that ends the list.
pub struct Listed<'a, R>(&'a Grid, PhantomData<R>);

impl<'a, R> Listed<'a, R> {
    pub fn new(solution: &'a Grid) -> Self {
        Self(solution, PhantomData)
    }
}

impl<R: Reply> Reply for Listed<'_, R> {
    const COLUMNS: &'static [&'static str] = R::COLUMNS;

    fn status(&self) -> Status {
        Status::Solved
    }

    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        puzzle.alphabet().write(self.0, out);
    }

    fn picture(&self, _: &Puzzle) -> Picture {
        Picture::new("a solution", self.0)
    }

    fn solution(&self) -> Option<&Grid> {
        Some(self.0)
    }
}
