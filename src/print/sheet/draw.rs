//! From a card to shapes, from the bottom layer up.

use itertools::Itertools;

use super::cages::{INSET, outline};
use super::card::Card;
use super::shapes::{BLACK, CAP_HEIGHT, Colour, Frame, GREY, Pen, Point, Shape, Text, WHITE};
use crate::puzzle::{BLANK, Cell, Digit, GridRule, Rule, Slope};

const FILLED: Colour = [40, 80, 160];
const WINDOW: Colour = [225; 3];
const DIAGONAL: Colour = [185; 3];
const MARKED: Colour = [255, 240, 170];
const WRONG: Colour = [255, 185, 180];

/// The height of the title's line, and the size of the notes, as shares of the grid's side.
pub const HEAD: f32 = 0.09;
const NOTE: f32 = 0.032;

/// The distance between two lines of notes, and the mean width of a letter, for a size of 1.
const LEADING: f32 = 1.3;
const LETTER: f32 = 0.53;

impl Card {
    /// Draws it as large as fits, at the top of the frame and midway across.
    pub(super) fn draw(&self, frame: Frame, out: &mut Vec<Shape>) {
        let side = frame.width.min(frame.height / self.height());
        let left = frame.corner[0] + (frame.width - side) / 2.0;
        let top = frame.corner[1] + HEAD * side;
        self.draw_title([left, top - 0.028 * side], side, out);
        let step = side / f32::from(self.grid.size());
        let mut canvas = Canvas {
            card: self,
            corner: [left, top],
            step,
            out,
        };
        canvas.shade();
        canvas.cages();
        canvas.lines();
        canvas.digits();
        let size = NOTE * side;
        for (line, number) in self.note_lines().into_iter().zip(1_u16..) {
            let y = top + side + size * (0.4 + LEADING * f32::from(number));
            out.push(Shape::Text(Text::new(line, [left, y], size, BLACK)));
        }
    }

    /// With its title and notes, around a grid of side 1.
    pub(super) fn height(&self) -> f32 {
        let lines = self.note_lines().len();
        let notes = if lines == 0 {
            0.0
        } else {
            0.8 + LEADING * lines as f32
        };
        1.0 + HEAD + notes * NOTE
    }

    fn note_lines(&self) -> Vec<String> {
        let letters = (1.0 / (NOTE * LETTER)) as usize;
        let lines = self
            .notes
            .iter()
            .flat_map(|note| textwrap::wrap(note, letters));
        lines.map(String::from).collect()
    }

    fn draw_title(&self, [left, y]: Point, side: f32, out: &mut Vec<Shape>) {
        let size = (0.055 * side).clamp(8.0, 18.0).min(HEAD * side);
        let title = Text {
            is_bold: true,
            ..Text::new(&self.title, [left, y], size, BLACK)
        };
        let indent = if self.title.is_empty() {
            0.0
        } else {
            title.width() + 0.7 * size
        };
        let fitting = (side - indent) / (LETTER * self.subtitle.chars().count() as f32);
        let subtitle = Text::new(
            &self.subtitle,
            [left + indent, y],
            fitting.min(0.85 * size),
            GREY,
        );
        out.extend(
            [title, subtitle]
                .into_iter()
                .filter(|text| !text.text.is_empty())
                .map(Shape::Text),
        );
    }
}

/// A card's grid, in units of one cell.
struct Canvas<'a> {
    card: &'a Card,
    corner: Point,
    step: f32,
    out: &'a mut Vec<Shape>,
}

impl Canvas<'_> {
    fn at(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.corner[axis] + point[axis] * self.step)
    }

    fn within(&self, cell: Cell, [x, y]: Point) -> Point {
        self.at([f32::from(cell.column) + x, f32::from(cell.row) + y])
    }

    fn stroke(&mut self, strokes: Vec<[Point; 2]>, pen: Pen) {
        let placed = strokes
            .into_iter()
            .map(|ends| ends.map(|end| self.at(end)))
            .collect_vec();
        self.out.push(Shape::Strokes(placed, pen));
    }

    fn shade(&mut self) {
        let Card {
            puzzle,
            marked,
            wrong,
            ..
        } = self.card;
        let has = |rule| puzzle.rules.contains(&rule);
        let windows = puzzle.boxes.filter(|_| has(Rule::Grid(GridRule::Windoku)));
        let windows = windows
            .iter()
            .flat_map(|boxes| boxes.windows())
            .flatten()
            .collect_vec();
        for (cells, colour) in [(&windows, WINDOW), (marked, MARKED), (wrong, WRONG)] {
            for &cell in cells {
                let frame = Frame {
                    corner: self.within(cell, [0.0; 2]),
                    width: self.step,
                    height: self.step,
                };
                self.out.push(Shape::Fill(frame, colour));
            }
        }
        let n = f32::from(puzzle.givens.size());
        for (slope, ends) in [
            (Slope::Falling, [[0.0, 0.0], [n, n]]),
            (Slope::Rising, [[0.0, n], [n, 0.0]]),
        ] {
            if has(Rule::Diagonal(slope)) || has(Rule::Grid(GridRule::Diagonal)) {
                self.stroke(vec![ends], Pen::solid(0.04 * self.step, DIAGONAL));
            }
        }
    }

    fn cages(&mut self) {
        let pen = Pen {
            dash: Some(0.0625 * self.step),
            ..Pen::solid(0.02 * self.step, BLACK)
        };
        for rule in &self.card.puzzle.rules {
            let Rule::Cage(cells, sum) = rule else {
                continue;
            };
            self.stroke(outline(cells), pen);
            let Some((sum, &first)) = sum.zip(cells.iter().min()) else {
                continue;
            };
            let size = 0.25 * self.step;
            let corner = self.within(first, [INSET / 2.0; 2]);
            let text = Text::new(
                sum,
                [
                    corner[0] + 0.1 * size,
                    corner[1] + (0.12 + CAP_HEIGHT) * size,
                ],
                size,
                BLACK,
            );
            // The sum breaks the dashed line.
            let gap = Frame {
                corner,
                width: text.width() + 0.25 * size,
                height: size,
            };
            self.out
                .extend([Shape::Fill(gap, WHITE), Shape::Text(text)]);
        }
    }

    fn lines(&mut self) {
        let puzzle = &self.card.puzzle;
        let size = puzzle.givens.size();
        let n = f32::from(size);
        let cross = |at: f32| [[[at, 0.0], [at, n]], [[0.0, at], [n, at]]];
        let inner = (1..size).map(f32::from).flat_map(cross);
        self.stroke(
            inner.collect(),
            Pen::solid((0.015 * self.step).clamp(0.25, 0.6), GREY),
        );

        let mut walls = [cross(0.0), cross(n)].concat();
        for (line, is_across) in (1..size).cartesian_product([false, true]) {
            let cell = |line, at| {
                if is_across {
                    Cell::new(line, at)
                } else {
                    Cell::new(at, line)
                }
            };
            let point = |at: u8| [cell(line, at).column, cell(line, at).row].map(f32::from);
            let is_wall =
                |&at: &u8| puzzle.region(cell(line - 1, at)) != puzzle.region(cell(line, at));
            let pieces = (0..size).filter(is_wall).map(|at| (at, at + 1));
            let runs = pieces.coalesce(|a, b| {
                if a.1 == b.0 {
                    Ok((a.0, b.1))
                } else {
                    Err((a, b))
                }
            });
            walls.extend(runs.map(|(start, end)| [point(start), point(end)]));
        }
        self.stroke(
            walls,
            Pen::solid((0.075 * self.step).clamp(1.0, 2.8), BLACK),
        );
    }

    fn digits(&mut self) {
        let Card {
            puzzle,
            grid,
            pencil,
            ..
        } = self.card;
        let symbol = |digit: Digit| char::from(puzzle.alphabet.symbol(digit));
        let has_cages = puzzle
            .rules
            .iter()
            .any(|rule| matches!(rule, Rule::Cage(..)));
        // Sums need the corner of a cell.
        let (size, middle) = if has_cages { (0.55, 0.55) } else { (0.66, 0.5) };
        for cell in grid.filled() {
            let colour = if puzzle.givens[cell] == BLANK {
                FILLED
            } else {
                BLACK
            };
            let text = Text::around(
                symbol(grid[cell]),
                self.within(cell, [0.5, middle]),
                size * self.step,
                colour,
            );
            self.out.push(Shape::Text(text));
        }
        let across = (grid.size() - 1).isqrt() + 1;
        let room = if has_cages { 0.6 } else { 0.9 };
        let pitch = room / f32::from(across);
        for &(cell, digit, weight) in pencil.iter().filter(|mark| grid[mark.0] == BLANK) {
            let place = [(digit - 1) % across, (digit - 1) / across];
            let point = place.map(|at| middle - room / 2.0 + pitch * (f32::from(at) + 0.5));
            // A digit's area is its weight, but the lightest has to stay legible.
            let size = 1.15 * pitch * self.step * weight.max(0.1).sqrt();
            self.out.push(Shape::Text(Text::around(
                symbol(digit),
                self.within(cell, point),
                size,
                BLACK,
            )));
        }
    }
}
