//! The runner on numbers: a source that reads no input, and an outlet that fills pages.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::ensure;

use super::*;

const ALL_CORES: Jobs = Jobs(None);

impl Items for Range<u32> {
    type Batch = Vec<u32>;

    fn next(&mut self, _: bool) -> Option<Vec<u32>> {
        Some(self.take(50).collect()).filter(|batch: &Vec<u32>| !batch.is_empty())
    }

    fn is_flowing(&self) -> bool {
        !self.is_empty()
    }
}

/// Four results to a page, and room for so many results.
struct Pages(Vec<Vec<u32>>, usize);

impl Outlet<u32> for Pages {
    fn take(&mut self, result: u32) -> Result<()> {
        self.1 -= 1;
        match self.0.last_mut() {
            Some(page) if page.len() < 4 => page.push(result),
            _ => self.0.push(vec![result]),
        }
        ensure!(self.1 > 0, "the book is full");
        Ok(())
    }
}

/// Every third number is slow, and comes twice.
fn steps(batch: Vec<u32>) -> Vec<Work<u32>> {
    let step = |n: u32| match n % 3 {
        0 => Work::Later(Box::new(move |emit: Emit<u32>| _ = emit(n) && emit(n))),
        _ => Work::Done(n),
    };
    batch.into_iter().map(step).collect()
}

#[test]
fn results_come_in_order_on_any_number_of_threads() {
    let expected = (0..3000).flat_map(|n| vec![n; if n % 3 == 0 { 2 } else { 1 }]);
    let expected = Vec::from_iter(expected);
    for jobs in [Jobs::ONE, ALL_CORES] {
        let mut pages = Pages(Vec::new(), usize::MAX);
        run(0..3000, steps, &mut pages, jobs).unwrap();
        assert!(pages.0.iter().eq(expected.chunks(4)));
    }
}

#[test]
fn an_outlet_that_fails_ends_an_endless_run() {
    for jobs in [Jobs::ONE, ALL_CORES] {
        let mut pages = Pages(Vec::new(), 401);
        assert!(run(0..u32::MAX, steps, &mut pages, jobs).is_err());
        assert_eq!(pages.0.concat().len(), 401);
    }
}

#[test]
fn the_first_batchs_tasks_start_before_those_of_any_other() {
    let started = Arc::new(AtomicU32::new(0));
    let turns = move |batch: Vec<u32>| {
        let turn = |_| {
            let started = Arc::clone(&started);
            Work::Later(Box::new(move |emit: Emit<u32>| {
                _ = emit(started.fetch_add(1, Ordering::SeqCst))
            }))
        };
        batch.into_iter().map(turn).collect()
    };
    let mut pages = Pages(Vec::new(), usize::MAX);
    run(0..1000, turns, &mut pages, ALL_CORES).unwrap();
    // A thread may be held up between taking a task and starting it, but not every time.
    let late = pages.0.concat()[..50]
        .iter()
        .filter(|&&turn| turn >= 100)
        .count();
    assert!(late < ALL_CORES.threads());
}
