//! The few things that a page is made of.

pub type Point = [f32; 2];

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const BLACK: Colour = [0; 3];
pub const GREY: Colour = [105; 3];
pub const WHITE: Colour = [255; 3];

/// The height of Helvetica's digits and capitals, for a size of 1.
pub const CAP_HEIGHT: f32 = 0.71;

/// The room for a card, or a rectangle to fill.
#[derive(Clone, Copy)]
pub struct Frame {
    pub corner: Point,
    pub width: f32,
    pub height: f32,
}

pub enum Shape {
    Fill(Frame, Colour),
    /// Straight strokes, all with one pen.
    Strokes(Vec<[Point; 2]>, Pen),
    Text(Text),
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f32,
    pub colour: Colour,
    /// The length of a dash, and of a gap.
    pub dash: Option<f32>,
}

pub struct Text {
    pub text: String,
    /// On the baseline: where it starts, or its middle.
    pub at: Point,
    pub is_centred: bool,
    pub size: f32,
    pub is_bold: bool,
    pub colour: Colour,
}

impl Pen {
    pub fn solid(width: f32, colour: Colour) -> Self {
        Self {
            width,
            colour,
            dash: None,
        }
    }
}

impl Text {
    pub fn new(text: impl ToString, at: Point, size: f32, colour: Colour) -> Self {
        Self {
            text: text.to_string(),
            at,
            is_centred: false,
            size,
            is_bold: false,
            colour,
        }
    }

    /// Digits or capitals with their middle at this point.
    pub fn around(text: impl ToString, [x, y]: Point, size: f32, colour: Colour) -> Self {
        Self {
            is_centred: true,
            ..Self::new(text, [x, y + size * CAP_HEIGHT / 2.0], size, colour)
        }
    }

    /// Exact for digits and capitals, and about right for prose.
    pub fn width(&self) -> f32 {
        let thousandths = |symbol: char| match symbol {
            'I' => 278,
            'J' => 500,
            'F' | 'T' | 'Z' => 611,
            'A' | 'B' | 'E' | 'K' | 'P' | 'S' | 'V' | 'X' | 'Y' => 667,
            'C' | 'D' | 'H' | 'N' | 'R' | 'U' => 722,
            'G' | 'O' | 'Q' => 778,
            'M' => 833,
            'W' => 944,
            _ => 556,
        };
        self.text.chars().map(thousandths).sum::<u32>() as f32 * self.size / 1000.0
    }
}
