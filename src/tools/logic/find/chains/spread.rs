//! The one search behind every chain: suppose something of a candidate, and follow it breadth first.
//!
//! A candidate that is on turns the rest of its constraints off. One that goes off turns the last
//! of a constraint on. The *nodes* of a chain are all those on and off candidates.

use std::ops::Range;

use super::nodes::{Node, Nodes, number};

use crate::tools::classic::{Candidate, Constraint, Nine, count, is_single};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::Case;

/// The kinds of constraint that a chain may go through, as places among a candidate's four
/// constraints.
#[derive(Clone)]
pub struct Links {
    /// From on to off.
    pub weak: Range<usize>,
    /// From off to on.
    pub strong: Range<usize>,
    /// Whether candidates stay off, so that several together can turn one on.
    pub is_dynamic: bool,
}

pub const CELL: Range<usize> = 0..1;
pub const HOUSES: Range<usize> = 1..4;
pub const ANY: Range<usize> = 0..4;

/// A candidate that has been turned on, as the last of a constraint.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub candidate: Candidate,
    pub constraint: Constraint,
    /// The nodes on the way from the supposition, with both ends.
    pub depth: u16,
}

/// All that follows from one supposition.
#[derive(Clone)]
pub struct Spread {
    pub supposed: Node,
    pub reached: Nodes,
    /// The candidates that are on, in order. One that is supposed on comes first.
    pub links: Vec<Link>,
    /// For each node, its place among the links, or that of the link that turned it off.
    causes: [u8; 2 * Candidate::COUNT],
    /// A candidate that is both on and off. A dynamic search stops there.
    pub clash: Option<Candidate>,
}

/// The cause of a candidate that is supposed off.
const SUPPOSED: u8 = u8::MAX;

/// Room to search in, kept from one search to the next.
pub struct Searcher<'a> {
    pub board: &'a Board,
    pub links: Links,
    /// The members of each constraint that are worth turning off, and those that are not off yet.
    start: [Nine; Constraint::COUNT],
    left: [Nine; Constraint::COUNT],
    queue: Vec<Link>,
    length: usize,
}

impl<'a> Searcher<'a> {
    pub fn new(board: &'a Board, links: Links) -> Self {
        Self {
            board,
            links,
            start: board.left,
            left: board.left,
            queue: vec![Link::default(); 2 * Constraint::COUNT + 2],
            length: 0,
        }
    }

    /// Passes over the candidates that can turn nothing on, unless one is the supposition.
    pub fn skip_dead_ends(&mut self) {
        self.start.fill(0);
        let pairs = Constraint::all()
            .skip(81 * self.links.strong.start)
            .take(81 * self.links.strong.len());
        for pair in pairs.filter(|&it| count(self.board.left(it)) == 2) {
            for &(home, bit) in self.board.options(pair).flat_map(Candidate::homes) {
                self.start[home.index()] |= bit;
            }
        }
    }

    /// Follows the supposition to links of at most this depth.
    #[inline(always)]
    pub fn spread(&mut self, supposed: Node, deepest: usize, spread: &mut Spread) {
        spread.supposed = supposed;
        spread.reached = Nodes::NONE;
        spread.links.clear();
        spread.clash = None;
        self.left = self.start;
        for &(home, bit) in supposed.0.homes() {
            self.left[home.index()] |= bit;
        }
        self.length = 0;
        match supposed {
            (candidate, true) => {
                self.queue[0] = Link {
                    candidate,
                    constraint: candidate.homes()[0].0,
                    depth: 1,
                };
                self.length = 1;
            }
            (candidate, false) => self.turn_off(candidate, SUPPOSED, 1, spread),
        }
        let mut next = 0;
        while next < self.length {
            let link = self.queue[next];
            next += 1;
            let node = (link.candidate, true);
            if spread.reached.contains(node) {
                continue;
            }
            if usize::from(link.depth) > deepest || spread.links.len() == usize::from(SUPPOSED) {
                return;
            }
            let cause = spread.links.len() as u8;
            spread.reached.insert(node);
            spread.causes[number(node)] = cause;
            spread.links.push(link);
            if self.links.is_dynamic && spread.reached.contains((link.candidate, false)) {
                spread.clash = Some(link.candidate);
                return;
            }
            for &(home, bit) in &link.candidate.homes()[self.links.weak.clone()] {
                for other in home.members(self.left[home.index()] & !bit) {
                    self.turn_off(other, cause, link.depth + 1, spread);
                }
            }
        }
    }

    #[inline(always)]
    fn turn_off(&mut self, candidate: Candidate, cause: u8, depth: u16, spread: &mut Spread) {
        spread.reached.insert((candidate, false));
        spread.causes[number((candidate, false))] = cause;
        for (kind, &(constraint, bit)) in candidate.homes().iter().enumerate() {
            self.left[constraint.index()] &= !bit;
            let rest = match self.links.is_dynamic {
                true => self.left[constraint.index()],
                false => self.board.left(constraint) & !bit,
            };
            // The candidate is always written to the queue, and the length grows only if it belongs
            // there. A branch here would be hard to predict.
            self.queue[self.length] = Link {
                candidate: constraint.first(rest),
                constraint,
                depth: depth + 1,
            };
            self.length += usize::from(is_single(rest) & self.links.strong.contains(&kind));
        }
    }
}

impl Default for Spread {
    fn default() -> Self {
        Self {
            supposed: Node::default(),
            reached: Nodes::NONE,
            links: Vec::new(),
            causes: [0; 2 * Candidate::COUNT],
            clash: None,
        }
    }
}

impl Spread {
    /// The link that turned a node on or off, unless it is supposed off.
    #[inline]
    fn cause(&self, node: Node) -> Option<&Link> {
        self.links.get(usize::from(self.causes[number(node)]))
    }

    /// The number of nodes from the supposition to this one. In a dynamic chain, a node can also
    /// rest on others beside that path.
    #[inline]
    pub fn depth(&self, node: Node) -> usize {
        self.cause(node).map_or(0, |link| link.depth.into()) + usize::from(!node.1)
    }

    /// Adds a node and all that it rests on. Returns how many were new.
    pub fn trace(&self, node: Node, board: &Board, seen: &mut Nodes) -> usize {
        if seen.contains(node) {
            return 0;
        }
        seen.insert(node);
        let mut count = 1;
        match self.cause(node).filter(|_| node != self.supposed) {
            None => {}
            Some(link) if !node.1 => count += self.trace((link.candidate, true), board, seen),
            Some(link) => {
                for other in board
                    .options(link.constraint)
                    .filter(|&other| other != node.0)
                {
                    count += self.trace((other, false), board, seen);
                }
            }
        }
        count
    }

    /// The number of nodes that this one rests on, with itself.
    pub fn size(&self, node: Node, board: &Board) -> usize {
        self.trace(node, board, &mut { Nodes::NONE })
    }

    /// The singles that lead to these nodes.
    pub fn case(&self, targets: &[Node], board: &Board) -> Case {
        let mut seen = Nodes::NONE;
        for &target in targets {
            self.trace(target, board, &mut seen);
        }
        let links = self.links.iter().skip(usize::from(self.supposed.1));
        let needed = links.filter(|link| seen.contains((link.candidate, true)));
        Case {
            supposed: self.supposed,
            forced: needed
                .map(|link| (link.candidate, link.constraint))
                .collect(),
        }
    }
}
