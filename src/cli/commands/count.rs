//! `count`: how many solutions there are, and with `--list` what they are.

use anyhow::Result;
use serde_json::Value;
use sudoku_ilp::{Answer, Entry, Error, Grid, Puzzle, Solver};

use super::Question;
use crate::job::Job;
use crate::report::{Picture, Record, Reply, Status};

/// Listed solutions are written whenever they come to this many bytes.
const PAGE: usize = 8 << 10;

pub struct Count(pub Solver);

pub struct Counted(Answer);

impl Question for Count {
    type Reply = Counted;

    fn screener(&self) -> Option<Solver> {
        Some(self.0)
    }

    fn quick(&self, _: &Entry, answer: Answer) -> Option<Counted> {
        Some(Counted(answer))
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle) -> Result<Counted, Error> {
        self.0.finish(puzzle).map(Counted)
    }
}

impl Reply for Counted {
    const COLUMNS: &[&str] = &["count", "at_limit"];

    fn status(&self) -> Status {
        self.0.status()
    }

    fn line(&self, _: &Puzzle, out: &mut Vec<u8>) {
        out.extend(itoa::Buffer::new().format(self.0.count).as_bytes());
        out.extend(self.0.at_limit.then_some(b'+'));
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let count = self.0.count;
        let more = if self.0.at_limit { "+" } else { "" };
        let noun = if count == 1 && more.is_empty() {
            "solution"
        } else {
            "solutions"
        };
        Picture {
            headline: format!("{count}{more} {noun}"),
            ..self.0.picture(puzzle)
        }
    }

    fn answer(&self) -> Option<&Answer> {
        Some(&self.0)
    }

    fn remark(&self, puzzle: &Puzzle) -> Option<String> {
        self.0.remark(puzzle)
    }

    fn values(&self) -> Vec<Value> {
        vec![self.0.count.into(), self.0.at_limit.into()]
    }
}

/// One solution in a list.
struct Listed<'a>(&'a Grid);

impl Reply for Listed<'_> {
    const COLUMNS: &'static [&'static str] = Counted::COLUMNS;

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

/// Takes the puzzles one at a time, so that solutions can be written as they are found.
pub fn list_all(job: &mut Job<Count>, limit: u64) -> Result<()> {
    let shared = job.shared;
    while let Some(chunk) = shared.reader().next(1, true) {
        for (segment, entries) in chunk.segments() {
            let mut part = shared.part(segment.source, 0);
            for entry in entries {
                match &entry.puzzle {
                    Err(error) => {
                        shared.add(&mut part, entry.line, &Record::<Counted>::Invalid(error))
                    }
                    Ok(puzzle) => {
                        let mut written = Ok(());
                        let reply = sudoku_ilp::list(puzzle, &shared.question.0, limit, |grid| {
                            shared.printer.write(
                                &part.name,
                                entry.line,
                                &Record::Replied(puzzle, &Listed(grid)),
                                &mut part.text,
                            );
                            if part.text.len() >= PAGE {
                                written = job.write(std::mem::replace(
                                    &mut part,
                                    shared.part(segment.source, 0),
                                ));
                            }
                            written.is_ok()
                        });
                        written?;
                        shared.add(
                            &mut part,
                            entry.line,
                            &Record::new(puzzle, &reply.map(Counted)),
                        );
                    }
                }
            }
            part.add_fault(segment.fault.as_deref());
            job.write(part)?;
        }
        job.output.flush()?;
    }
    Ok(())
}
