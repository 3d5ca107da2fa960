//! Where the gaps between bands look like those between grids, a grid that has fallen apart would
//! leave every later one cut in the wrong place. This finds the gap at which grids are sound again.

use super::layout::Layout;
use crate::parse::cursor::{Cursor, Sequel, Wait};
use crate::parse::{Entry, ParseOptions};

/// Bands of two sparse grids make a sound one about one time in eight, so one grid is too few.
const EVIDENCE: usize = 4;

impl Layout {
    /// The end of the rows at the cursor that are left over from a broken grid, if any are.
    pub fn realign<'a>(
        self,
        cursor: Cursor<'a>,
        options: &ParseOptions,
    ) -> Result<Option<Cursor<'a>>, Wait> {
        let mut most = self.sound_grids(cursor, options)?;
        let mut best = None;
        for end in self.gather(cursor)?.band_ends() {
            let sound = self.sound_grids(end, options)?;
            if sound > most {
                most = sound;
                best = Some(end);
            }
        }
        Ok(best)
    }

    /// How many of the next few blocks are free of clashes.
    fn sound_grids(self, mut cursor: Cursor, options: &ParseOptions) -> Result<usize, Wait> {
        let is_sound = |entry: &Entry| entry.puzzle.as_ref().is_ok_and(|p| p.clashes().is_empty());
        let mut sound = 0;
        for _ in 0..EVIDENCE {
            let reading = match self.gather(cursor) {
                Err(Wait) if cursor.sequel == Sequel::Silence => None,
                block => block?.read(options),
            };
            let Some(reading) = reading else { break };
            sound += usize::from(reading.entries.iter().all(is_sound));
            cursor = reading.end;
        }
        Ok(sound)
    }
}
