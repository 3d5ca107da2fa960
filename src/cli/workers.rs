//! Runs tasks on other threads, and hands their results back in whatever order is asked for.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, sync_channel};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this would only cost memory.
const MOST_THREADS: usize = 256;

/// Threads that start when the first task needs them, so that a small job pays for none.
pub struct Workers {
    jobs: OnceLock<usize>,
    pool: OnceLock<Option<ThreadPool>>,
}

/// A result that may not exist yet.
pub enum Pending<T> {
    Ready(T),
    /// To be worked out by the thread that asks for it.
    Deferred(Box<dyn FnOnce() -> T + Send>),
    Running(Receiver<T>),
}

impl Workers {
    pub fn new(jobs: Option<NonZeroUsize>) -> Self {
        Self {
            jobs: jobs.map_or_else(OnceLock::new, |jobs| jobs.get().min(MOST_THREADS).into()),
            pool: OnceLock::new(),
        }
    }

    pub fn jobs(&self) -> usize {
        *self
            .jobs
            .get_or_init(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }

    /// Whether tasks run on other threads.
    pub fn are_threads(&self) -> bool {
        self.pool().is_some()
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let build = || {
            ThreadPoolBuilder::new()
                .num_threads(self.jobs())
                .build()
                .ok()
        };
        self.pool
            .get_or_init(|| (self.jobs() > 1).then(build).flatten())
            .as_ref()
    }

    /// Starts a task. With one job, or if no thread can be had, it waits until it is asked for.
    pub fn spawn<T: Send + 'static>(
        &self,
        task: impl FnOnce() -> T + Send + 'static,
    ) -> Pending<T> {
        let Some(pool) = self.pool() else {
            return Pending::Deferred(Box::new(task));
        };
        let (sender, receiver) = sync_channel(1);
        // Nobody listens once the output has been closed.
        pool.spawn_fifo(move || drop(sender.send(task())));
        Pending::Running(receiver)
    }
}

impl<T> Pending<T> {
    /// The result. If it is not there yet, `before_waiting` is called first.
    pub fn wait<E>(self, before_waiting: impl FnOnce() -> Result<(), E>) -> Result<T, E> {
        match self {
            Self::Ready(result) => Ok(result),
            Self::Deferred(task) => before_waiting().map(|()| task()),
            Self::Running(receiver) => receiver.try_recv().or_else(|_| {
                before_waiting().map(|()| {
                    receiver
                        .recv()
                        .expect("a task that panics aborts the process")
                })
            }),
        }
    }
}
