//! `generate`: new puzzles. The threads make attempts in runs, and the first to succeed are written.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use anyhow::{Result, bail, ensure};
use serde_json::Value;
use sudoku_ilp::tools::generate::{Generated, Generator};
use sudoku_ilp::{Error, Goal, Grid, Puzzle, Solver};

use super::rate::Rated;
use super::show::Shown;
use crate::args::GenerateArgs;
use crate::batch::Part;
use crate::console::{Console, say};
use crate::job::Job;
use crate::output::{Output, is_closed_pipe};
use crate::report::text::counted;
use crate::report::{Binder, Exit, Picture, Place, Printer, Record, Reply, Status};
use crate::runner::{self, Items, Jobs, Outlet, Step};

/// What stands in the place of a source's name.
const SOURCE: &str = "<generated>";

/// Classic attempts in a run: few at first, for a prompt start, and then enough to fill the lanes.
const FIRST_RUN: u64 = 64;
const LONGEST_RUN: u64 = 2048;

/// A request cannot be met if so many attempts in a row have the wrong rating, or are repeats.
const MOST_MISSES: u64 = 500_000;
const MOST_REPEATS: u64 = 1000;

pub fn run(args: &GenerateArgs) -> Result<Exit> {
    let generator = Generator {
        // Short enough to type again.
        seed: args
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) >> 32),
        symmetry: args.symmetry,
        ratings: args
            .rating
            .clone()
            .or(args.level.map(|level| level.ratings())),
        boxes: args.variant.boxes.unwrap_or(Generator::default().boxes),
        rules: args.variant.rules.clone(),
    };
    ensure!(
        generator.is_classic() || generator.ratings.is_none(),
        "only classic 9×9 puzzles have a level or a rating"
    );
    match generator.ratings {
        None => generate::<false>(generator, args),
        Some(_) => generate::<true>(generator, args),
    }
}

fn generate<const RATED: bool>(generator: Generator, args: &GenerateArgs) -> Result<Exit> {
    let solver = args.limits.solver(Goal::Unique);
    let destination = args.output.destination(None)?;
    let printer = args.output.printer(&destination, solver)?;
    if printer.format.is_drawn() {
        Binder::check_room(args.count as usize)?;
    }
    let output = Output::open(destination, &[], &[], &printer)?;
    if args.seed.is_none() {
        say(format!("seed {}", generator.seed));
    }
    let is_usual =
        generator.boxes.rows() == generator.boxes.columns() && generator.rules.is_empty();
    if !is_usual && !printer.format.is_drawn() {
        say("note: only the givens are written; read them with the same --box and --rules");
    }
    let runs = Runs {
        next: 0,
        length: 1,
        is_classic: generator.is_classic(),
        end: if generator.is_classic() && !RATED {
            args.count
        } else {
            u64::MAX
        },
    };
    let mut shelf = Shelf::<RATED> {
        job: Job::new(output, Console::new(0, false, false), None),
        printer,
        wanted: args.count,
        misses: 0,
        seen: (!generator.is_classic()).then(HashSet::new),
    };
    let start = move |numbers: Range<u64>| vec![Step::Done(attempt(&generator, numbers, &solver))];
    let failure = match runner::run(runs, start, &mut shelf, Jobs(args.jobs)) {
        Err(error) if is_closed_pipe(&error) => return Ok(Exit::Success),
        Err(error) if !error.is::<Enough>() => Some(error),
        _ => None,
    };
    // The puzzles so far are kept, even if there are too few.
    match shelf.job.commit() {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => failure.map_or(Ok(Exit::Success), Err),
    }
}

type Attempts = (u64, Result<Vec<Generated>, Error>);

fn attempt(generator: &Generator, numbers: Range<u64>, solver: &Solver) -> Attempts {
    (
        numbers.end - numbers.start,
        generator.attempts(numbers, solver),
    )
}

struct Runs {
    next: u64,
    length: u64,
    is_classic: bool,
    end: u64,
}

impl Items for Runs {
    type Batch = Range<u64>;

    fn next(&mut self, _: bool) -> Option<Range<u64>> {
        if self.is_classic {
            self.length = (2 * self.length).clamp(FIRST_RUN, LONGEST_RUN);
        }
        let run = self.next..self.end.min(self.next + self.length);
        self.next = run.end;
        (!run.is_empty()).then_some(run)
    }

    fn is_flowing(&self) -> bool {
        self.next < self.end
    }
}

/// Ends the runs, which would otherwise go on for ever.
#[derive(Debug, thiserror::Error)]
#[error("there are enough puzzles")]
struct Enough;

struct Shelf<const RATED: bool> {
    job: Job,
    printer: Printer,
    wanted: u64,
    misses: u64,
    /// Small grids and tight rules have so few puzzles that one may come again.
    seen: Option<HashSet<Grid>>,
}

impl<const RATED: bool> Outlet<Attempts> for Shelf<RATED> {
    fn take(&mut self, (attempts, made): Attempts) -> Result<()> {
        let mut made = match made {
            Err(Error::Unsolvable) => bail!("no grid of this size obeys these rules"),
            made => made?,
        };
        if let Some(seen) = &mut self.seen {
            made.retain(|new| seen.insert(new.puzzle.givens().clone()));
        }
        self.misses = if made.is_empty() {
            self.misses + attempts
        } else {
            0
        };

        let before = self.job.tally.puzzles();
        let source = self.printer.source(SOURCE);
        let mut part = Part::default();
        for (new, line) in made.into_iter().zip(before + 1..=self.wanted) {
            let place = Place {
                source: &source,
                line,
                original: None,
                is_invalid: false,
            };
            let reply = New::<RATED>(new);
            let record = Record::Replied(&reply.0.puzzle, &reply);
            self.printer.head::<New<RATED>>(place, &mut part.printed);
            self.printer.write(place, &record, &mut part.printed)?;
            part.tally.count(&record);
        }
        let done = before + part.tally.puzzles();
        part.progress = (done > 0).then(|| done as f64 / self.wanted as f64);
        self.job.take(part)?;

        let so_far = counted(done, "puzzle");
        match self.seen {
            _ if done == self.wanted => Err(Enough.into()),
            Some(_) if self.misses >= MOST_REPEATS => bail!(
                "stopped at {so_far}: the last {} were all repeats",
                counted(self.misses, "attempt")
            ),
            None if self.misses >= MOST_MISSES => bail!(
                "stopped at {so_far}: none of the last {} had such a rating; widen the range",
                counted(self.misses, "attempt")
            ),
            _ => Ok(()),
        }
    }

    fn pause(&mut self) -> Result<()> {
        self.job.pause()
    }
}

struct New<const RATED: bool>(Generated);

impl<const RATED: bool> Reply for New<RATED> {
    const COLUMNS: &[&str] = if RATED { Rated::COLUMNS } else { &["clues"] };
    const OFFERS_PUZZLE: bool = true;

    fn status(&self) -> Status {
        Status::Unique
    }

    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        Shown.line(puzzle, out);
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let mut picture = Shown.picture(puzzle);
        if let Some(difficulty) = self.0.difficulty {
            picture.headline += &format!(", {difficulty}");
        }
        picture
    }

    fn solution(&self) -> Option<&Grid> {
        Some(&self.0.solution)
    }

    fn values(&self) -> Vec<Value> {
        match self.0.difficulty {
            Some(difficulty) => Rated::new(difficulty, &self.0.puzzle).values(),
            None => vec![self.0.puzzle.count_givens().into()],
        }
    }
}
