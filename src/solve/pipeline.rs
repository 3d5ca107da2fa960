//! The way through for one puzzle: build the model, presolve it, solve it, decode and verify.

use std::time::Instant;

use super::ilp::{Halt, Ilp, budget};
use super::sat::Sat;
use super::{Answer, Deadline, Effort, Goal, Method, Solver, Stage};
use crate::Error;
use crate::model::Model;
use crate::puzzle::{Grid, Puzzle};

impl Solver {
    /// Answers through the puzzle's own model, and shows each solution to `visit` until it declines.
    pub(crate) fn solve_model(
        &self,
        puzzle: &Puzzle,
        deadline: Deadline,
        mut visit: impl FnMut(&Grid) -> bool,
    ) -> Result<Answer, Error> {
        let start = Instant::now();
        let whole = Model::new(puzzle)?;
        let mut effort = Effort {
            whole: whole.size(),
            ..Effort::default()
        };

        let model = match self.method() {
            _ if !puzzle.clashes().is_empty() => None,
            _ if !self.presolve => Some(whole),
            // Clause learning finds what probes would, and sooner.
            Method::Search => whole.propagated().ok(),
            Method::Auto | Method::Microlp => whole.probed(deadline).ok(),
        };
        effort.presolved = model.as_ref().map(Model::size).unwrap_or_default();

        // Takes solutions from a stage until the goal is met.
        let mut gather = |stage, next: &mut dyn FnMut() -> Result<Option<Grid>, Halt>| {
            let mut answer = Answer {
                count: 0,
                at_limit: false,
                solution: None,
                solved_by: stage,
                effort: None,
            };
            while !answer.at_limit
                && let Some(grid) = next()?
            {
                puzzle.verify(&grid).map_err(Error::from)?;
                answer.count += 1;
                answer.at_limit = !visit(&grid) || answer.count >= self.goal.limit();
                if answer.count == 1 && !matches!(self.goal, Goal::Count(_)) {
                    answer.solution = Some(grid);
                }
            }
            Ok(answer)
        };

        let mut answer = match model {
            Some(model) if !model.variables.is_empty() => {
                let by_microlp = self.microlp_budget(puzzle, &model).map(|budget| {
                    let tidied = self.presolve.then(|| model.tidied());
                    let mut ilp = Ilp::new(tidied.as_ref().unwrap_or(&model), budget);
                    gather(Stage::Microlp, &mut || ilp.next(deadline, &mut effort))
                });
                match by_microlp {
                    Some(answer) if !self.falls_back(&answer) => answer,
                    _ => {
                        let mut sat = Sat::new(&model, deadline);
                        gather(Stage::Search, &mut || Ok(sat.next(&mut effort)?))
                    }
                }
            }
            mut settled => gather(Stage::Presolve, &mut || {
                Ok(settled.take().map(|model| model.fixed))
            }),
        }?;
        effort.time = start.elapsed();
        answer.effort = Some(Box::new(effort));
        Ok(answer)
    }

    /// The work that microlp may spend on the model, or `None` if this is a job for search.
    pub(crate) fn microlp_budget(&self, puzzle: &Puzzle, model: &Model) -> Option<u64> {
        match self.method() {
            Method::Auto => budget(puzzle, model),
            Method::Microlp => Some(u64::MAX),
            Method::Search => None,
        }
    }

    /// Whether search should take over after microlp has ended like this.
    pub(crate) fn falls_back<T>(&self, outcome: &Result<T, Halt>) -> bool {
        self.method() == Method::Auto
            && outcome
                .as_ref()
                .is_err_and(|halt| *halt != Halt::Failed(Error::Timeout))
    }
}
