//! Threads that always take the most urgent task. A thread pool's queue knows only arrival order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, LazyLock, Mutex, OnceLock};
use std::thread;

const UNPOISONED: &str = "a task that panics aborts the process";

type Closure = Box<dyn FnOnce() + Send>;

/// How many threads were asked for, if any number was.
#[derive(Clone, Copy)]
pub struct Jobs(pub Option<NonZeroUsize>);

impl Jobs {
    pub const ONE: Self = Self(Some(NonZeroUsize::MIN));

    /// More threads than cores would only slow the first answer down.
    pub fn threads(self) -> usize {
        // Asking takes longer than solving a puzzle does.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        match self.0.map_or(usize::MAX, NonZeroUsize::get) {
            1 => 1,
            asked => asked.min(*CORES),
        }
    }
}

/// The threads start when they are first needed. They are never joined, so that a closed pipe ends
/// the run at once.
pub struct Workers {
    jobs: Jobs,
    started: OnceLock<usize>,
    queue: Arc<Queue>,
}

#[derive(Default)]
struct Queue {
    waiting: Mutex<Waiting>,
    arrival: Condvar,
}

#[derive(Default)]
struct Waiting {
    /// By rank, and then in the order of their arrival.
    tasks: BTreeMap<(u64, u64), Closure>,
    arrivals: u64,
}

impl Workers {
    pub fn new(jobs: Jobs) -> Self {
        Self {
            jobs,
            started: OnceLock::new(),
            queue: Arc::default(),
        }
    }

    /// The number of threads. With one job, or if the system grants none, there are none.
    pub fn count(&self) -> usize {
        let start = |_| {
            let queue = Arc::clone(&self.queue);
            thread::Builder::new().spawn(move || queue.serve()).ok()
        };
        *self.started.get_or_init(|| match self.jobs.threads() {
            1 => 0,
            threads => (0..threads).map_while(start).count(),
        })
    }

    /// Queues a task behind all those of the same or a lower rank.
    pub fn spawn(&self, rank: u64, task: impl FnOnce() + Send + 'static) {
        let mut waiting = self.queue.waiting.lock().expect(UNPOISONED);
        waiting.arrivals += 1;
        let place = (rank, waiting.arrivals);
        waiting.tasks.insert(place, Box::new(task));
        self.queue.arrival.notify_one();
    }
}

impl Queue {
    fn serve(&self) {
        loop {
            // Going on after a panic would leave a record out in silence.
            if catch_unwind(AssertUnwindSafe(self.take())).is_err() {
                std::process::abort();
            }
        }
    }

    fn take(&self) -> Closure {
        let mut waiting = self.waiting.lock().expect(UNPOISONED);
        loop {
            match waiting.tasks.pop_first() {
                Some((_, task)) => return task,
                None => waiting = self.arrival.wait(waiting).expect(UNPOISONED),
            }
        }
    }
}
