//! Keeps a long run of grids from filling a terminal.

use memchr::memmem;

use super::text::counted;

const MOST_GRIDS: usize = 10;

/// The records so far.
#[derive(Default)]
pub struct Brief(usize);

impl Brief {
    /// Takes some records in the `grid` format, each of which ends in an empty line.
    pub fn cut(&mut self, text: &mut Vec<u8>) {
        let mut kept = 0;
        for end in memmem::find_iter(text, b"\n\n") {
            self.0 += 1;
            if self.0 <= MOST_GRIDS {
                kept = end + 2;
            }
        }
        text.truncate(kept);
    }

    pub fn note(&self) -> Option<String> {
        let more = counted(self.0.saturating_sub(MOST_GRIDS), "more puzzle");
        (self.0 > MOST_GRIDS)
            .then(|| format!("{more} failed; to list them all, add --only fail --format line"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_ten_records_stay_and_the_rest_are_counted() {
        let mut brief = super::Brief::default();
        let mut texts = [(); 3].map(|()| b"a\nb\n\n".repeat(7));
        texts.iter_mut().for_each(|text| brief.cut(text));
        assert_eq!(texts.map(|text| text.len() / 5), [7, 3, 0]);
        assert!(brief.note().unwrap().starts_with("11 more puzzles"));
    }
}
