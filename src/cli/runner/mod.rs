//! Items in, results out, in order and on all threads. It knows nothing of Sudoku.
//!
//! One thread takes a batch of items and starts it, so that the batch stays in one core's cache.
//! What is too slow for that becomes a task of its own. Earlier tasks always run first, so results
//! stream. A new batch is taken only when one has been delivered, which keeps memory flat.

#[cfg(test)]
mod tests;
mod workers;

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::Result;
pub use workers::Jobs;
use workers::Workers;

/// Two batches for each thread, so that none waits while its last one is being delivered.
pub const BATCHES_PER_THREAD: usize = 2;

/// Where the work comes from.
pub trait Items: Send + 'static {
    type Batch;

    /// `None` at the end; and if nothing is at hand, unless it may `wait`.
    fn next(&mut self, wait: bool) -> Option<Self::Batch>;

    /// Whether more seems to be at hand, so that it pays to take it early.
    fn is_flowing(&self) -> bool;
}

/// Where the results go.
pub trait Outlet<T> {
    fn take(&mut self, result: T) -> Result<()>;

    /// Says that the next result may be a while.
    fn pause(&mut self) -> Result<()> {
        Ok(())
    }
}

/// What starting a batch gives, in order.
pub enum Work<T> {
    Done(T),
    Later(Task<T>),
}

pub type Task<T> = Box<dyn FnOnce(Emit<T>) + Send>;

/// Takes a task's results, and returns whether more are wanted.
pub type Emit<'a, T> = &'a mut dyn FnMut(T) -> bool;

pub fn run<I: Items, T: Send + 'static>(
    items: I,
    start: impl Fn(I::Batch) -> Vec<Work<T>> + Send + Sync + 'static,
    outlet: &mut impl Outlet<T>,
    jobs: Jobs,
) -> Result<()> {
    let runner = Arc::new(Runner {
        intake: Mutex::new(Intake { items, taken: 0 }),
        start: Box::new(start),
        workers: Workers::new(jobs),
    });
    loop {
        // Only this thread waits for items, and only when every result so far has been delivered.
        outlet.pause()?;
        let Some((number, batch)) = runner.intake().next(true) else {
            return Ok(());
        };
        let slots = runner.start(number, batch);
        if runner.intake().items.is_flowing() && runner.workers.count() > 0 {
            runner.flow(slots, outlet)?;
        } else {
            deliver(slots, outlet)?;
        }
    }
}

struct Runner<I: Items, T> {
    intake: Mutex<Intake<I>>,
    start: Box<dyn Fn(I::Batch) -> Vec<Work<T>> + Send + Sync>,
    workers: Workers,
}

struct Intake<I> {
    items: I,
    taken: u64,
}

/// Work that is waiting for its turn to be delivered.
enum Slot<T> {
    Here(Work<T>),
    OnAThread(Receiver<T>),
}

/// A batch that a thread has taken, and will send once it is started.
type Promise<T> = Receiver<Vec<Slot<T>>>;

impl<I: Items> Intake<I> {
    fn next(&mut self, wait: bool) -> Option<(u64, I::Batch)> {
        self.taken += 1;
        Some((self.taken, self.items.next(wait)?))
    }
}

impl<I: Items, T: Send + 'static> Runner<I, T> {
    fn intake(&self) -> MutexGuard<'_, Intake<I>> {
        self.intake
            .lock()
            .expect("a task that panics aborts the process")
    }

    fn start(&self, number: u64, batch: I::Batch) -> Vec<Slot<T>> {
        let slot = |work| match work {
            Work::Later(task) if self.workers.count() > 0 => {
                let (sender, receiver) = sync_channel(1);
                let run = move || task(&mut |result| sender.send(result).is_ok());
                self.workers.spawn(number, run);
                Slot::OnAThread(receiver)
            }
            work => Slot::Here(work),
        };
        (self.start)(batch).into_iter().map(slot).collect()
    }

    /// Delivers these slots, and then the batches that the threads take, until none is at hand.
    fn flow(self: &Arc<Self>, first: Vec<Slot<T>>, outlet: &mut impl Outlet<T>) -> Result<()> {
        let (announce, promises) = channel();
        let mut asked = BATCHES_PER_THREAD * self.workers.count();
        (0..asked).for_each(|_| self.ask_for_batch(announce.clone()));
        deliver(first, outlet)?;
        let mut is_flowing = true;
        while asked > 0 {
            let promise = promises.recv()?;
            is_flowing &= promise.is_some();
            if is_flowing {
                self.ask_for_batch(announce.clone());
            } else {
                asked -= 1;
            }
            if let Some(promise) = promise
                && let Some(slots) = receive(&promise, outlet)?
            {
                deliver(slots, outlet)?;
            }
        }
        Ok(())
    }

    /// Has a thread take a batch, once it has nothing earlier to do.
    fn ask_for_batch(self: &Arc<Self>, announce: Sender<Option<Promise<T>>>) {
        let runner = Arc::clone(self);
        // Sending fails only when the outlet has failed, and then nobody listens.
        self.workers.spawn(u64::MAX, move || {
            let (sender, promise) = sync_channel(1);
            let mut intake = runner.intake();
            let batch = intake.next(false);
            // Announcing before another thread can take a batch keeps them in order.
            let _ = announce.send(batch.is_some().then_some(promise));
            drop(intake);
            if let Some((number, batch)) = batch {
                let _ = sender.send(runner.start(number, batch));
            }
        });
    }
}

fn deliver<T>(slots: Vec<Slot<T>>, outlet: &mut impl Outlet<T>) -> Result<()> {
    for slot in slots {
        match slot {
            Slot::Here(Work::Done(result)) => outlet.take(result)?,
            Slot::Here(Work::Later(task)) => {
                outlet.pause()?;
                let mut taken = Ok(());
                task(&mut |result| {
                    if taken.is_ok() {
                        taken = outlet.take(result).and_then(|()| outlet.pause());
                    }
                    taken.is_ok()
                });
                taken?;
            }
            Slot::OnAThread(results) => {
                while let Some(result) = receive(&results, outlet)? {
                    outlet.take(result)?;
                }
            }
        }
    }
    Ok(())
}

/// The next message, with a pause first if it is not there yet.
fn receive<M, T>(messages: &Receiver<M>, outlet: &mut impl Outlet<T>) -> Result<Option<M>> {
    match messages.try_recv() {
        Err(TryRecvError::Empty) => outlet.pause().map(|()| messages.recv().ok()),
        message => Ok(message.ok()),
    }
}
