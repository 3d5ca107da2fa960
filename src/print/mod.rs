//! From a grid to text: on one [`line()`], or [`Boxed`].

mod boxed;
mod line;

pub use boxed::{Boxed, Look};
pub use line::line;
