//! Reads the values of options.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudoku_ilp::tools::generate::Symmetry;
use sudoku_ilp::tools::logic::{Rating, Reach};

/// Parses a library type by name, so that the library need not know of clap.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(move |chosen| {
        choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&chosen))
            .expect("clap has checked the name")
            .1
    })
}

pub fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    one_of(Symmetry::ALL.map(|symmetry| (symmetry.name(), symmetry)))
}

pub fn reach(text: &str) -> Result<Reach, &'static str> {
    match text.parse::<NonZeroUsize>() {
        Ok(steps) => Ok(Reach::Steps(steps.get())),
        Err(_) if text == "all" => Ok(Reach::Steps(usize::MAX)),
        Err(_) => Err("expected a number from 1, or `all`"),
    }
}

/// `4.0-6.5`, `7.2` alone, or `8-` with no upper end.
pub fn ratings(text: &str) -> Result<RangeInclusive<Rating>, &'static str> {
    let rating = |text: &str| match text.trim().parse::<f32>() {
        Ok(number @ 0.0..=25.0) => Ok(Rating::from_tenths((number * 10.0).round() as u8)),
        _ => Err("expected a rating or a range, such as 4.0-6.5"),
    };
    let range = match text.split_once('-') {
        None => rating(text)?..=rating(text)?,
        Some((lowest, "")) => rating(lowest)?..=Rating::MAX,
        Some((lowest, highest)) => rating(lowest)?..=rating(highest)?,
    };
    match Rating::on_the_scale().any(|rating| range.contains(&rating)) {
        true => Ok(range),
        false => Err("no puzzle is rated in this range; see the scale in docs/rating.md"),
    }
}
