//! The time by which a puzzle must have its verdict.

use std::time::{Duration, Instant};

use crate::Error;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    /// A time-out too long for the clock is none at all.
    pub fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    pub fn remaining(self) -> Option<Duration> {
        self.0
            .map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn has_passed(self) -> bool {
        self.remaining() == Some(Duration::ZERO)
    }

    pub fn check(self) -> Result<(), Error> {
        if self.has_passed() {
            Err(Error::Timeout)
        } else {
            Ok(())
        }
    }
}
