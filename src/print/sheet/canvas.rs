//! A card's grid as shapes, from the bottom layer up, in units of one cell.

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

pub struct Canvas<'a> {
    pub card: &'a Card,
    pub corner: Point,
    /// The side of a cell.
    pub step: f32,
    pub out: &'a mut Vec<Shape>,
}

impl Canvas<'_> {
    pub fn paint(mut self) {
        self.shade();
        self.cages();
        self.lines();
        self.digits();
    }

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
