//! Standard error: messages, the progress bar and the summary.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::commands::Question;
use super::output::Output;
use super::stats::stats;
use super::tally::Tally;
use crate::report::text::counted;
use crate::report::{Message, Printed};

/// Messages after these have no snippet, and then are only counted. Every record still says all.
const MOST_SNIPPETS: u64 = 10;
const MOST_MESSAGES: u64 = 100;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// The bar's length: fine enough that one slow puzzle among millions moves it.
const STEPS: u64 = 1 << 40;

/// A run that will spend this long in microlp is told of search, once it has spent enough to tell.
const LONG_IN_MICROLP: Duration = Duration::from_secs(3);
const ENOUGH_TO_TELL: Duration = Duration::from_millis(250);

const ADVICE: &str = "note: these puzzles need guesses, which take microlp a while; \
                      --solver search is far faster";

pub struct Console {
    start: Instant,
    on_terminal: bool,
    bar: Option<ProgressBar>,
    messages: u64,
    skipped: usize,
    stats: bool,
    has_advised: bool,
}

/// There is nowhere left to report a failure to write to standard error.
pub fn say(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

impl Console {
    /// `typed` input gets no bar, which would be drawn over it.
    pub fn new(skipped: usize, stats: bool, typed: bool) -> Self {
        let on_terminal = stderr().is_terminal();
        Self {
            start: Instant::now(),
            on_terminal,
            bar: (on_terminal && !typed).then(delayed_bar),
            messages: 0,
            skipped,
            stats,
            has_advised: false,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn stdout_takes_styles() -> bool {
        anstream::AutoStream::auto(std::io::stdout()).current_choice()
            != anstream::ColorChoice::Never
    }

    /// Writes records, then the messages about them, with the bar out of their way.
    pub fn report(
        &mut self,
        messages: Vec<Message>,
        output: &mut Output,
        source: usize,
        printed: Printed,
    ) -> Result<()> {
        let first = self.messages;
        self.messages += messages.len() as u64;
        let speaks = !messages.is_empty() && first < MOST_MESSAGES;
        let bar = self.bar.as_ref().filter(|_| speaks || output.is_terminal());
        let write = || {
            output.write(source, printed)?;
            if speaks || bar.is_some() {
                output.flush()?;
            }
            for (number, message) in (first..MOST_MESSAGES).zip(&messages) {
                say(if number < MOST_SNIPPETS {
                    message.render_with_snippet(width())
                } else {
                    message.render()
                });
            }
            Ok(())
        };
        match bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn show_progress(&mut self, share: Option<f64>, tally: &Tally) {
        let Some(bar) = &self.bar else { return };
        if let Some(share) = share {
            if bar.position() == 0 {
                bar.set_style(style(
                    "{spinner} {bar:16.cyan} {percent:>2}%, {eta} left, {wide_msg}",
                ));
            }
            bar.set_position(((share * STEPS as f64) as u64).max(1));
        }
        bar.set_message(counted(tally.puzzles(), "puzzle"));
    }

    /// Takes the time spent in microlp so far, on this share of the input.
    pub fn advise(&mut self, spent: Duration, share: Option<f64>) {
        let is_long = spent >= LONG_IN_MICROLP.mul_f64(share.unwrap_or(1.0));
        if self.has_advised || spent < ENOUGH_TO_TELL || !is_long {
            return;
        }
        self.has_advised = true;
        match &self.bar {
            Some(bar) => bar.suspend(|| say(ADVICE)),
            None => say(ADVICE),
        }
    }

    /// A command's own `summary` stands in for the usual one.
    pub fn finish<Q: Question>(&self, tally: &Tally, summary: Option<String>) {
        let time = self.elapsed();
        if self.messages > MOST_MESSAGES {
            let more = counted(self.messages - MOST_MESSAGES, "more message");
            say(format!(
                "and {more}; --format json gives each with its record"
            ));
        }
        if self.skipped > 0 {
            let files = counted(self.skipped, "file");
            say(format!("skipped {files} (hidden, or not a puzzle file)"));
        }
        if self.stats {
            say(stats(tally, time));
        }
        if let Some(summary) = summary {
            say(summary);
        } else if Q::CHECKS {
            say(tally.totals());
        } else if self.on_terminal && tally.puzzles() > 1 {
            say(tally.summary(time));
        }
        let hint = Q::hint(tally).filter(|_| self.on_terminal);
        Q::caveat(tally).into_iter().chain(hint).for_each(say);
    }

    pub fn clear_bar(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

/// Also after an error, which must not be written over the bar.
impl Drop for Console {
    fn drop(&mut self) {
        self.clear_bar();
    }
}

pub fn width() -> usize {
    terminal_size::terminal_size_of(stderr()).map_or(140, |(width, _)| width.0.into())
}

/// A bar that shows itself if the run lasts, even if no puzzle has been answered by then.
fn delayed_bar() -> ProgressBar {
    let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
    bar.set_style(style("{spinner} {elapsed} {wide_msg}"));
    let weak = bar.downgrade();
    std::thread::spawn(move || {
        std::thread::sleep(PATIENCE);
        if let Some(bar) = weak.upgrade() {
            bar.set_draw_target(ProgressDrawTarget::stderr_with_hz(10));
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    });
    bar
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template)
        .expect("the template is valid")
        .progress_chars("━╸─")
}
