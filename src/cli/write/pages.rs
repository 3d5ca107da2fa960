//! The `svg` and `pdf` formats: a card for each picture, bound into one file at the end.

use anyhow::{Result, ensure};
use sudoku_ilp::print::{self, Book, Card};
use sudoku_ilp::tools::logic::Level;
use sudoku_ilp::{Error, Goal, Puzzle, Solver, Verdict};

use super::{Picture, Reply};

/// A file is put together in memory, at some 10 kB a grid.
const MOST_GRIDS: usize = 10_000;

/// A card, and its answer if that goes at the back.
pub struct Leaf {
    card: Card,
    answer: Option<Card>,
}

/// What a reply shows. A puzzle that is offered for solving has its level for a caption.
pub fn leaves<R: Reply>(
    reply: &R,
    puzzle: &Puzzle,
    with_answers: bool,
    solver: &Solver,
) -> Result<Vec<Leaf>, Error> {
    let leaf = |picture: Picture| {
        let puzzle = picture.puzzle.as_ref().unwrap_or(puzzle);
        let mut card = Card::new(puzzle, &picture.grid)?;
        let is_solved =
            with_answers || R::OFFERS_PUZZLE && puzzle.is_classic() || puzzle.has_prose();
        let answer = is_solved
            .then(|| solver.for_many(Goal::Unique).solve(puzzle))
            .transpose()?;
        let verdict = answer.as_ref().map(|answer| answer.verdict());
        match verdict {
            None | Some(Verdict::Unique) => {}
            _ if puzzle.has_prose() => {
                return Err(Error::Undrawable(
                    "its prose or drawings, which are not read".into(),
                ));
            }
            Some(Verdict::Unsolvable) if with_answers => return Err(Error::Unsolvable),
            _ if with_answers => return Err(Error::Ambiguous),
            _ => {}
        }
        card.subtitle = match &answer {
            _ if !R::OFFERS_PUZZLE => picture.headline,
            Some(answer) if verdict == Some(Verdict::Unique) && puzzle.is_classic() => {
                // All that is harder than this has one level.
                let difficulty = sudoku_ilp::tools::logic::rate_up_to(
                    puzzle,
                    answer,
                    *Level::Hard.ratings().end(),
                )?;
                difficulty
                    .map_or(Level::Diabolical, |found| found.level())
                    .name()
                    .into()
            }
            _ => String::new(),
        };
        if !picture.pencil.is_empty() {
            card.pencil = picture.pencil;
        }
        card.notes.extend(picture.notes);
        card.wrong = picture.wrong;
        card.marked = picture.marked;
        let solution = answer
            .and_then(|answer| answer.solution)
            .filter(|_| with_answers);
        let answer = solution
            .map(|solution| Card::new(puzzle, &solution))
            .transpose()?;
        Ok(Leaf { card, answer })
    };
    reply.pictures(puzzle).into_iter().map(leaf).collect()
}

/// The cards of one file so far.
#[derive(Default)]
pub struct Binder {
    /// `None` for SVG.
    pub book: Option<Book>,
    cards: Vec<Card>,
    answers: Vec<Card>,
}

impl Binder {
    pub fn new(book: Option<Book>) -> Self {
        Self {
            book,
            ..Self::default()
        }
    }

    pub fn check_room(grids: usize) -> Result<()> {
        ensure!(
            grids <= MOST_GRIDS,
            "one SVG or PDF file takes at most {MOST_GRIDS} grids"
        );
        Ok(())
    }

    pub fn add(&mut self, leaves: Vec<Leaf>) -> Result<()> {
        Self::check_room(self.cards.len() + leaves.len())?;
        for Leaf { mut card, answer } in leaves {
            card.title = (self.cards.len() + 1).to_string();
            if let Some(mut answer) = answer {
                answer.title.clone_from(&card.title);
                answer.notes.clear();
                self.answers.push(answer);
            }
            self.cards.push(card);
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }

    /// The file. The binder is then empty again.
    pub fn bind(&mut self) -> Vec<u8> {
        let cards = std::mem::take(&mut self.cards);
        let answers = std::mem::take(&mut self.answers);
        match self.book {
            Some(book) => book.pdf(&cards, &answers),
            None => print::svg(&cards).into_bytes(),
        }
    }
}
