//! The words and pictures of an explanation: the model, its relaxation, the search and the proof.

use itertools::Itertools;
use sudoku_ilp::solve::Stage;
use sudoku_ilp::tools::study::{Explanation, Setup, Tree};
use sudoku_ilp::{Grid, Puzzle};

use super::tree;
use crate::commands::{relax, solve};
use crate::job::Case;
use crate::record::{Picture, View};
use crate::text::{TERMINAL_WIDTH, counted, spaced};

/// A longer tree would scroll its start off a terminal.
const MOST_NODES_SHOWN: usize = 30;

const VARIABLES: &str = "x[r,c,d] is 1 if the cell in row r and column c holds digit d.";
const CONSTRAINTS: &str =
    "a cell has one digit, a row, column or box has each digit once, and a given stays.";
const OBJECTIVE: &str = "The objective is zero, so any 0-1 point that meets them is a solution.";
const PRESOLVE: &str = "Presolve propagates the constraints. It also tries each variable at 1, and \
    fixes it at 0 if that ends in a contradiction.";
const CUTS: &str =
    "Each is a sum, at most 1, of variables of which presolve shows that no two can both be 1.";
const RELAXED: &str = "The variables may now lie anywhere from 0 to 1.";
const BRANCHING: &str = "Branch and bound takes the variable that is nearest to 0.5, and solves the LP \
    again with it at 1 (=) and then at 0 (!=), depth first. With a zero objective there is no bound to \
    prune by, so a branch ends only where its LP is infeasible or integral. microlp solves each LP, but the tree is \
    ours, since microlp does not show its own.";

#[derive(Clone, Copy)]
pub struct Story<'a> {
    pub explanation: &'a Explanation,
    pub setup: &'a Setup,
    pub case: Case<'a>,
}

impl Story<'_> {
    pub fn pictures(self) -> Vec<Picture> {
        let Explanation {
            prepared,
            answer,
            search,
            ..
        } = self.explanation;
        let mut pictures = vec![self.model()];
        if self.setup.presolve && !prepared.is_refuted {
            pictures.push(self.presolve());
        }
        pictures.extend((!search.nodes.is_empty()).then(|| self.relaxation()));
        match &answer.solution {
            Some(solution) => pictures.push(self.solution(solution)),
            None => pictures.push(self.conflict()),
        }
        pictures.extend(answer.rival.as_deref().map(|rival| self.rival(rival)));
        if self.case.view != View::Page {
            pictures
                .iter_mut()
                .rev()
                .skip(1)
                .for_each(|picture| picture.notes.push(String::new()));
        }
        pictures
    }

    fn model(self) -> Picture {
        let puzzle = self.case.puzzle;
        let size = self.explanation.prepared.effort.whole;
        let own = usize::from(puzzle.givens().size()).pow(3);
        let constraints = counted(size.constraints, "constraint");
        let mut picture = Picture::new("The model", puzzle.givens());
        self.say(
            &mut picture,
            format!("It has {}: {VARIABLES}", counted(own, "binary variable")),
        );
        if puzzle.rules().is_empty() {
            self.say(
                &mut picture,
                format!(
                    "It has {constraints}. Each says that a sum of variables is 1: {CONSTRAINTS}"
                ),
            );
        } else {
            let helpers = counted(size.variables - own, "helper variable");
            self.say(&mut picture, format!(
                "It has {constraints}, each of which says that a sum of variables is 1, or at most 1. \
                Some say that {CONSTRAINTS} The others, with {helpers}, stand for {}.", rules(puzzle)
            ));
        }
        self.say(&mut picture, OBJECTIVE);
        if !self.setup.conditions.is_empty() {
            self.say(
                &mut picture,
                format!("All that follows holds only{}.", self.scope()),
            );
        }
        picture
    }

    fn presolve(self) -> Picture {
        let prepared = &self.explanation.prepared;
        let left = prepared.effort.presolved;
        let fixed = counted(prepared.effort.whole.variables - left.variables, "variable");
        let variables = counted(left.variables, "variable");
        let constraints = counted(left.constraints, "constraint");
        let mut picture = Picture::new("Presolve", prepared.model.filled());
        self.say(
            &mut picture,
            format!("{PRESOLVE} That fixes {fixed}, and leaves {variables} and {constraints}."),
        );
        match prepared.effort.cuts {
            _ if !self.setup.cuts || left.variables == 0 => {}
            0 => self.say(
                &mut picture,
                "It adds no cuts. They are sought only for classic puzzles with 160 to 400 variables left, \
                 and not every such puzzle has any.",
            ),
            cuts => self.say(
                &mut picture,
                format!("It adds {}. {CUTS}", counted(cuts, "clique cut")),
            ),
        }
        picture
    }

    fn relaxation(self) -> Picture {
        let search = &self.explanation.search;
        let point = search.root.as_ref();
        let mut picture = relax::picture("The LP relaxation".into(), point, self.case);
        let stop = format!(
            "The simplex method stops after {}",
            counted(search.nodes[0].iterations, "pivot")
        );
        let result = match point.map(|point| point.whole.blanks().count()) {
            None => "Even so, no point meets the constraints: the LP is infeasible.".into(),
            Some(0) => format!("{stop}, at a vertex that is integral. There is no need to branch."),
            Some(cells) => format!(
                "{stop}, at a vertex with fractions in {}. Other vertices may differ, even in cells that are whole here.",
                counted(cells, "cell")
            ),
        };
        self.say(&mut picture, format!("{RELAXED} {result}"));
        if !picture.pencil.is_empty() {
            self.say(
                &mut picture,
                "In a shaded cell, the size of each digit shows its share.",
            );
        }
        if search.nodes.len() > 1 {
            self.gap(&mut picture);
            self.say(&mut picture, BRANCHING);
            self.draw(&mut picture, search);
        }
        picture
    }

    fn solution(self, solution: &Grid) -> Picture {
        let Explanation {
            prepared,
            search,
            proof,
            ..
        } = self.explanation;
        let mut picture = Picture::new("The solution, and whether it is the only one", solution);
        if prepared.stage() == Stage::Presolve {
            self.say(
                &mut picture,
                "Presolve loses no solution, so this one is unique. No LP was needed.",
            );
            return picture;
        }
        let path = search.path(search.nodes.len() - 1);
        if !path.is_empty() {
            self.say(
                &mut picture,
                format!("It lies under the branches {}.", spaced(&path)),
            );
        }
        let ones = prepared.model.filled().blanks().count();
        let most = ones - 1;
        self.say(&mut picture, format!(
            "Of the x in the model, it has {ones} at 1. The no-good cut says that their sum is at most {most}, which \
            removes this solution and no other. A second tree then looks for another."
        ));
        self.draw(&mut picture, proof);
        if proof.solution.is_none() {
            self.say(
                &mut picture,
                format!(
                    "Every leaf is infeasible, so the solution is unique{}.",
                    self.scope()
                ),
            );
        }
        picture
    }

    fn rival(self, rival: &Grid) -> Picture {
        let mut picture = solve::picture(&self.explanation.answer, self.case.puzzle);
        picture.headline = "A second solution, so the puzzle has multiple solutions".into();
        picture.grid = rival.clone();
        picture
    }

    fn conflict(self) -> Picture {
        let Explanation {
            prepared,
            search,
            conflict,
            ..
        } = self.explanation;
        let mut picture = Picture::new(
            format!("Unsolvable{}", self.scope()),
            self.case.puzzle.givens(),
        );
        picture.wrong.clone_from(conflict);
        self.say(
            &mut picture,
            match search.nodes.len() {
                _ if prepared.is_refuted => format!(
                    "{PRESOLVE} Here the constraints themselves end in one, so no LP was needed."
                ),
                0 => "Presolve leaves one grid, and the branches rule it out.".into(),
                1 => "Every solution would be a point of the relaxation, so there is none.".into(),
                _ => "Every leaf is infeasible, so there is no solution.".into(),
            },
        );
        let scope = self.scope();
        self.say(&mut picture, match conflict.len() {
            0 => format!("No given is to blame: even without them there is no solution{scope}."),
            1 => format!("The given in {} cannot stand{scope}, even without the others.", conflict[0]),
            count => format!(
                "These {count} givens cannot all stand{scope}: {}. Without any one of them the others \
                can, so they are an irreducible infeasible set. There may be others.",
                spaced(conflict)
            ),
        });
        picture
    }

    /// What limits a verdict, as in ` under the branch r1c1=3`.
    fn scope(self) -> String {
        match &self.setup.conditions[..] {
            [] => String::new(),
            branches => format!(" under {}", branches.iter().join(" and ")),
        }
    }

    /// Adds a tree and its summary. A page has room only for the summary.
    fn draw(self, picture: &mut Picture, tree: &Tree) {
        if self.case.view != View::Page {
            let mut lines = tree::lines(tree);
            if self.case.is_on_terminal && lines.len() > MOST_NODES_SHOWN {
                let hidden = lines.split_off(MOST_NODES_SHOWN / 2).len();
                lines.push(format!(
                    "  and {}; a file or a pipe gets them all",
                    counted(hidden, "more LP")
                ));
            }
            self.gap(picture);
            picture.notes.extend(lines);
            self.gap(picture);
        }
        if tree.nodes.len() > 1 {
            self.say(picture, tree::summary(tree));
        }
    }

    /// Adds a paragraph. A page wraps its own.
    fn say(self, picture: &mut Picture, text: impl Into<String>) {
        picture.notes.push(match self.case.view {
            View::Page => text.into(),
            _ => textwrap::fill(&text.into(), TERMINAL_WIDTH),
        });
    }

    fn gap(self, picture: &mut Picture) {
        picture.notes.push(String::new());
    }
}

/// The first few of a variant's rules, and how many more there are.
fn rules(puzzle: &Puzzle) -> String {
    const NAMED: usize = 6;
    let named = puzzle.rules().iter().take(NAMED).join(", ");
    match puzzle.rules().len().saturating_sub(NAMED) {
        0 => named,
        more => format!("{named}, and {}", counted(more, "more rule")),
    }
}
