//! From a grid to text, on one [`line()`] or [`Boxed`]; or to a [`Card`] in an [`svg()`] picture or a [`Book`].

mod boxed;
mod frame;
mod line;
mod marks;
mod sheet;

pub use boxed::{Boxed, Look};
pub use line::{line, settings};
pub use marks::Marks;
pub use sheet::{Book, Card, Paper, svg};
