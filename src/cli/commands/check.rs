//! `check`: has the puzzle exactly one solution, and is its stated answer right?

use clap::Args;
use itertools::Itertools;
use serde_json::Value;
use sudoku_ilp::puzzle::{Cell, Rule};
use sudoku_ilp::tools::analyse::{Review, Score, check, score};
use sudoku_ilp::{Answer, Error, Goal, Solver, Verdict};

use super::solve;
use crate::args::SolvingArgs;
use crate::console::cure;
use crate::job::{Case, Command, Job, Screening};
use crate::record::{Exit, Line, Picture, Purpose, Record};
use crate::text::spaced;

const COLUMNS: &[&str] = &[
    "passed",
    "stated_valid",
    "varying",
    "redundant",
    "redundant_clues",
];

/// Check that puzzles have one solution, and that their stated answers are right
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-ilp check puzzles/collection.csv")]
pub struct Check {
    /// Also name the givens that are not needed
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    solving: SolvingArgs,
}

impl Check {
    fn solver(&self) -> Solver {
        self.solving.solver(Goal::Unique).for_many(Goal::Unique)
    }
}

impl Command for Check {
    fn job(&self) -> Job<'_> {
        Job {
            solver: self.solver(),
            is_brief: !self.minimal,
            screening: if self.minimal {
                Screening::None
            } else {
                Screening::Solve(self.solver(), screened)
            },
            ..Job::new(&self.solving.batch, Purpose::Check, COLUMNS)
        }
    }

    fn record(&self, case: Case) -> Result<Record, Error> {
        let review = check(case.puzzle, &self.solver(), self.minimal)?;
        Ok(Findings::new(case, &review, self.minimal).record())
    }
}

/// Finding where several solutions differ takes further solves.
fn screened(case: Case, answer: &Answer) -> Option<Record> {
    let is_settled = answer.verdict() != Verdict::Multiple;
    is_settled.then(|| Findings::new(case, &answer.clone().into(), false).record())
}

struct Findings<'a> {
    case: Case<'a>,
    review: &'a Review,
    is_minimal_asked: bool,
    /// The marks of the stated solution, if there is one, and what is wrong with it.
    score: Option<Score>,
    fault: Option<String>,
}

impl<'a> Findings<'a> {
    #[inline]
    fn new(case: Case<'a>, review: &'a Review, is_minimal_asked: bool) -> Self {
        let stated = case.entry.solution.as_deref().map(|stated| match stated {
            Ok(grid) => score(grid, case.puzzle, &review.answer),
            Err(error) => (
                Score::zero(case.puzzle),
                Some([error.cause(), cure(error)].concat()),
            ),
        });
        let (score, fault) = stated.unzip();
        Self {
            case,
            review,
            is_minimal_asked,
            score,
            fault: fault.flatten(),
        }
    }

    #[inline]
    fn record(&self) -> Record {
        let exit = if self.has_passed() {
            Exit::Success
        } else {
            Exit::Failed
        };
        let mut record = self.case.answered_record(&self.review.answer, exit);
        record.score = self.score;
        record.remark = (!self.has_passed()).then(|| self.reasons().join("; "));
        record.line(|| match self.has_passed() && !self.is_minimal_asked {
            true => Line::Text(self.word().into()),
            false => format!("{}: {}", self.word(), self.reasons().join("; ")).into(),
        });
        record.fields(|| self.fields());
        record.picture(|| self.picture());
        record
    }

    #[inline]
    fn has_passed(&self) -> bool {
        self.review.answer.verdict() == Verdict::Unique && self.fault.is_none()
    }

    fn word(&self) -> &'static str {
        if self.has_passed() { "pass" } else { "fail" }
    }

    fn reasons(&self) -> Vec<String> {
        let Review {
            answer, varying, ..
        } = self.review;
        let verdict = match answer.verdict() {
            Verdict::Unsolvable => Some("unsolvable".into()),
            Verdict::Multiple => Some(format!(
                "multiple solutions, which differ in {}",
                spaced(varying)
            )),
            _ => self.is_minimal_asked.then(|| self.spares()),
        };
        let stated = match (&self.fault, self.score) {
            (Some(fault), _) => Some(format!("the stated solution is wrong: {fault}")),
            (None, Some(_)) if !self.has_passed() => {
                Some("the stated solution is one of them".into())
            }
            _ => None,
        };
        let remark = solve::remark(answer, self.case.puzzle);
        [verdict, remark, stated].into_iter().flatten().collect()
    }

    /// Names the givens and clues that are not needed.
    fn spares(&self) -> String {
        let noun = if self.case.puzzle.rules().is_empty() {
            "given"
        } else {
            "clue"
        };
        let givens = Some(spaced(&self.review.redundant)).filter(|givens| !givens.is_empty());
        let clues = self.review.redundant_clues.iter().map(Rule::to_string);
        match givens.into_iter().chain(clues).join(", ") {
            spares if spares.is_empty() => format!("every {noun} is needed"),
            spares => format!("any one of these {noun}s could go: {spares}"),
        }
    }

    fn fields(&self) -> [Value; 5] {
        let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Value>();
        let clues = self.review.redundant_clues.iter().map(Rule::to_string);
        [
            self.has_passed().into(),
            self.score.map(|score| score.is_right).into(),
            names(&self.review.varying),
            self.is_minimal_asked
                .then(|| names(&self.review.redundant))
                .into(),
            self.is_minimal_asked
                .then(|| clues.collect::<Value>())
                .into(),
        ]
    }

    /// Shows the givens or a wrong answer. The solution would spoil the puzzle.
    fn picture(&self) -> Picture {
        let Review {
            answer,
            varying,
            redundant,
            ..
        } = self.review;
        let mut picture = Picture {
            headline: self.word().into(),
            grid: self.case.puzzle.givens().clone(),
            marked: [&varying[..], redundant].concat(),
            notes: self.reasons(),
            ..solve::plain_picture(answer, self.case.puzzle)
        };
        if let (Some(Ok(stated)), Some(solution)) =
            (self.case.entry.solution.as_deref(), &answer.solution)
            && answer.verdict() == Verdict::Unique
            && self.fault.is_some()
            && stated.size() == solution.size()
        {
            let is_wrong = |&cell: &Cell| stated[cell] != solution[cell];
            picture.wrong = stated.filled().filter(is_wrong).collect();
            picture.grid = stated.clone();
        }
        picture
    }
}
