//! Clique cuts, which remove fractional points from the relaxation and keep every solution.
//!
//! Two variables *conflict* if propagating both at 1 ends in a contradiction. Of a set that
//! conflicts pairwise, a *clique*, at most one can be 1. The cliques worth adding are those that the
//! [`Centre`] of the relaxation breaks most. They move the centre, so this goes in rounds.

use std::iter::zip;
use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::model::centre::{Centre, SWEEPS};
use crate::model::{Constraint, Model, Name, Sense, Var};
use crate::solve::kernel::Cpu;

/// With fewer open variables microlp needs no help, and with more, few pairs conflict.
const WORTHWHILE: RangeInclusive<usize> = 160..=400;

/// Cuts move the centre, so they are added a few at a time, with a new centre for each round.
const MOST_ROUNDS: usize = 16;
const CUTS_A_ROUND: usize = 40;

/// The rounds end once the centre's [doubt](Centre::doubt) is this low. From there microlp needs
/// only some dozens of pivots, and they cost less than more rounds would.
const LOW_DOUBT: f32 = 0.57;

/// Each cut slows every pivot, so only those that push the centre hardest are kept.
const MOST_CUTS: usize = 50;

/// A clique whose total at the centre is less than this cuts off too little.
const LEAST_TOTAL: f32 = 1.05;

/// A variable that is less likely than this starts no clique.
const UNLIKELY: f32 = 0.1;

impl Model {
    /// A [presolved](Self::presolved) model with the cuts that microlp would get. Only a classic
    /// puzzle that needs a guess has any.
    pub fn tightened(mut self) -> Self {
        self.tighten(&mut Centre::of(&self), Cpu::default());
        self
    }

    /// Adds the cuts, and moves the model's centre with them.
    pub(crate) fn tighten(&mut self, centre: &mut Centre, cpu: Cpu) {
        if !self.is_classic || !WORTHWHILE.contains(&self.variables.len()) {
            return;
        }
        let conflicts = Conflicts::new(self, cpu);
        let own = self.constraints.len();
        let mut seen = FxHashSet::default();
        for _ in 0..MOST_ROUNDS {
            let before = self.constraints.len();
            let cliques = conflicts.broken_cliques(&self.constraints[..own], centre);
            let new = cliques.filter(|clique| seen.insert(clique.clone()));
            self.constraints
                .extend(new.take(CUTS_A_ROUND).map(|vars| Constraint {
                    name: Name::new("clique"),
                    sense: Sense::AtMostOne,
                    vars,
                }));
            centre.settle(self, SWEEPS);
            if self.constraints.len() == before || centre.doubt() < LOW_DOUBT {
                break;
            }
        }
        let cuts = self
            .constraints
            .split_off(own)
            .into_iter()
            .zip(&centre.pushes[own..]);
        let hardest = cuts.sorted_by(|a, b| a.1.total_cmp(b.1)).take(MOST_CUTS);
        for ((mut cut, _), number) in hardest.zip(1_u32..) {
            cut.name = cut.name.and('n', number);
            self.constraints.push(cut);
        }
    }
}

struct Conflicts {
    /// For each variable, the others that cannot be 1 with it.
    rivals: Vec<FixedBitSet>,
    /// The same as bytes of ones or of zeros, which the compiler can weigh with vector instructions.
    table: Vec<Vec<u8>>,
}

impl Conflicts {
    fn new(model: &Model, cpu: Cpu) -> Self {
        let count = model.variables.len();
        let mut rivals = vec![FixedBitSet::with_capacity(count); count];
        let join = |rivals: &mut [FixedBitSet], [a, b]: [Var; 2]| {
            rivals[a.index()].insert(b.index());
            rivals[b.index()].insert(a.index());
        };
        for constraint in &model.constraints {
            for pair in constraint.vars.iter().copied().array_combinations() {
                join(&mut rivals, pair);
            }
        }
        let mut unknown = Vec::with_capacity(count * count / 2);
        for a in model.vars() {
            let earlier = rivals[a.index()].zeroes().take_while(|&b| b < a.index());
            unknown.extend(earlier.map(|b| [a, Var::new(b)]));
        }
        model.refute(&unknown, cpu, |pair| join(&mut rivals, pair));
        let spread = |rivals: &FixedBitSet| {
            let mut row = vec![0; count.next_multiple_of(32)];
            rivals.ones().for_each(|rival| row[rival] = u8::MAX);
            row
        };
        let table = rivals.iter().map(spread).collect();
        Self { rivals, table }
    }

    /// Grows a clique from each variable, and keeps those that the centre violates. They are sorted
    /// by violation for their length, greatest first.
    fn broken_cliques(
        &self,
        constraints: &[Constraint],
        centre: &Centre,
    ) -> impl Iterator<Item = Vec<Var>> + use<> {
        let heaviest = self.heaviest(constraints, centre);
        let mut broken = Vec::new();
        let vars = (0..self.rivals.len()).map(Var::new);
        for var in vars.filter(|&var| centre.value(var) >= UNLIKELY) {
            let first = &constraints[usize::from(heaviest[var.index()])].vars;
            let clique = self.grow(var, first, centre);
            let total = centre.sum(&clique);
            if total >= LEAST_TOTAL {
                broken.push(((total - 1.0) / clique.len() as f32, clique));
            }
        }
        broken.sort_by(|a, b| b.0.total_cmp(&a.0));
        broken.into_iter().map(|(_, clique)| clique)
    }

    /// For each variable, the constraint that does not hold it and in which its rivals have the
    /// greatest total at the centre. The totals are rounded to bytes.
    fn heaviest(&self, constraints: &[Constraint], centre: &Centre) -> Vec<u16> {
        let mut totals = vec![0_u8; self.table[0].len()];
        let mut greatest = vec![0_u8; totals.len()];
        let mut heaviest = vec![0_u16; totals.len()];
        for (constraint, index) in constraints.iter().zip(0..) {
            totals.fill(0);
            for &member in &constraint.vars {
                let weight = (centre.value(member) * f32::from(u8::MAX)) as u8;
                for (total, is_rival) in zip(&mut totals, &self.table[member.index()]) {
                    *total = total.saturating_add(is_rival & weight);
                }
            }
            for member in &constraint.vars {
                totals[member.index()] = 0;
            }
            for ((heaviest, greatest), &total) in zip(zip(&mut heaviest, &mut greatest), &totals) {
                *heaviest = if total > *greatest { index } else { *heaviest };
                *greatest = total.max(*greatest);
            }
        }
        heaviest
    }

    /// Builds a clique from the variable and its rivals in `first`. It then adds the likeliest
    /// variable that conflicts with all of them, until there is none.
    fn grow(&self, var: Var, first: &[Var], centre: &Centre) -> Vec<Var> {
        // Positive numbers are in the order of their bits, which are quicker to compare.
        let likelihood = |&var: &Var| centre.value(var).to_bits();
        let mut clique = Vec::with_capacity(8);
        clique.push(var);
        let mut common = self.rivals[var.index()].clone();
        let mut first = first.iter().copied();
        loop {
            let next = first.find(|member| common[member.index()]);
            let Some(next) = next.or_else(|| common.ones().map(Var::new).max_by_key(likelihood))
            else {
                clique.sort_unstable();
                return clique;
            };
            clique.push(next);
            common.intersect_with(&self.rivals[next.index()]);
        }
    }
}
