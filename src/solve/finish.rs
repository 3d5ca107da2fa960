//! Takes one puzzle along its route, once screening has left it open.

use std::time::Instant;

use super::Solver;
use super::parts::InParts;
use super::route::{Presolve, Route};
use super::screen::SCREEN_LIMIT;
use crate::answer::{Answer, Effort, Goal, Stage};
use crate::deadline::Deadline;
use crate::ilp::{Budget, Guided, Limits};
use crate::model::{Divisible, Model, Solutions};
use crate::puzzle::{Classic, Grid, Puzzle};
use crate::search::kernel::{self, Cpu};
use crate::search::sat::Sat;
use crate::{Error, pipeline};

/// Is shown each solution, and returns whether to go on.
pub type Visit<'a> = &'a mut dyn FnMut(&Grid) -> bool;

impl Solver {
    pub(super) fn finish_by(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Answer, Error> {
        deadline.check()?;
        let mut route = self.route(puzzle);
        if let Some(givens) = puzzle.as_classic()
            && route.is_quick()
            && self.goal.limit() > SCREEN_LIMIT
        {
            return self.count_in_lanes(puzzle, givens, deadline);
        }
        if let Some(budget) = route.plain()
            && self.goal.limit() <= 2
        {
            let outcome = pipeline::solve(puzzle, self.goal, Limits { deadline, budget });
            if !route.falls_back(&outcome) {
                return outcome;
            }
            route.microlp = None;
        }
        self.through_model(puzzle, route, deadline, &mut |_| true)
    }

    fn count_in_lanes(
        &self,
        puzzle: &Puzzle,
        givens: &Classic,
        deadline: Deadline,
    ) -> Result<Answer, Error> {
        // The long count never gives up, so it could search an unsolvable puzzle for ever. A short
        // one comes first, which hands such a puzzle on to the SAT solver.
        let few = self
            .for_many(Goal::Count(SCREEN_LIMIT))
            .solve_by(puzzle, deadline)?;
        if !few.at_limit {
            return Ok(few);
        }
        let outcome = kernel::enumerate(self.cpu, givens, self.goal.limit(), deadline, None)?;
        self.answer(puzzle, &outcome)
    }

    /// Builds the puzzle's model, presolves it, and hands the rest to a solver.
    pub(crate) fn through_model(
        &self,
        puzzle: &Puzzle,
        route: Route,
        deadline: Deadline,
        visit: Visit,
    ) -> Result<Answer, Error> {
        let start = Instant::now();
        let whole = Model::new(puzzle)?;
        let mut effort = Effort::new(whole.size());
        let model = match route.presolve {
            _ if !puzzle.clashes().is_empty() => None,
            None => Some(whole),
            Some(Presolve::Propagate) => whole.propagated().ok(),
            Some(Presolve::Probe) => whole.probed(deadline).ok(),
            Some(Presolve::ProbeInLanes) => whole.probed_in_lanes(self.cpu).ok(),
        };
        effort.presolved = model.as_ref().map(Model::size).unwrap_or_default();

        let mut task = Task {
            puzzle,
            goal: self.goal,
            cpu: self.cpu,
            visit,
        };
        let answer = match model {
            None => Answer::new(Stage::Presolve),
            Some(model) if model.variables.is_empty() => {
                let mut answer = Answer::new(Stage::Presolve);
                task.accept(model.fixed, &mut answer)?;
                answer
            }
            Some(model) => task.guess(&model, route, deadline, &mut effort)?,
        };
        Ok(answer.with(effort, start))
    }
}

/// What is wanted from whichever stage finds the solutions.
struct Task<'a> {
    puzzle: &'a Puzzle,
    goal: Goal,
    cpu: Cpu,
    visit: Visit<'a>,
}

impl Task<'_> {
    /// microlp if the route has it, and then the SAT solver if that is needed.
    fn guess(
        &mut self,
        model: &Model,
        route: Route,
        deadline: Deadline,
        effort: &mut Effort,
    ) -> Result<Answer, Error> {
        if let Some(budget) = route.microlp
            && let Some(steps) = budget.steps(model.size())
        {
            let mut model = model.clone();
            if route.presolve.is_some() {
                model = model.tightened_on(self.cpu);
                effort.cuts = model.constraints.len() - effort.presolved.constraints;
                model = model.tidied();
            }
            let budget = Budget::Steps(steps);
            let mut microlp = Guided::new(&model, Limits { deadline, budget });
            let outcome = self.gather(&model, &mut microlp, Stage::Microlp);
            effort.add_microlp(microlp.meter);
            if !route.falls_back(&outcome) {
                return outcome;
            }
        }
        let mut sat = Sat::new(model, deadline);
        let outcome = self.gather(model, &mut sat, Stage::Search);
        effort.conflicts = sat.conflicts;
        outcome
    }

    fn gather(
        &mut self,
        model: &Model,
        solver: &mut impl Divisible,
        stage: Stage,
    ) -> Result<Answer, Error> {
        let mut solver = InParts::new(model, solver);
        let mut answer = Answer::new(stage);
        while !answer.at_limit
            && let Some(assignment) = solver.next_solution()?
        {
            self.accept(model.decode(&assignment), &mut answer)?;
        }
        Ok(answer)
    }

    fn accept(&mut self, grid: Grid, answer: &mut Answer) -> Result<(), Error> {
        self.puzzle.verify(&grid)?;
        let goes_on = (self.visit)(&grid);
        answer.add(grid, self.goal);
        answer.at_limit |= !goes_on;
        Ok(())
    }
}
