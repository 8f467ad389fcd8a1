//! What the parts of a board look like. A [`Skin`] draws them, and a [`Body`] is the plain tile
//! from which most skins make a piece. All is drawn as if its first cell were at the origin.

use mice_draw::theme::{FAINT_INK, INK, PAPER, STONE};
use mice_draw::{Colour, Figure, Point, Rect};
use mice_rules::syntax::{Board, WALL};

/// The side of a cell.
pub(super) const CELL: f64 = 40.0;
pub(super) const FRAME_WIDTH: f64 = 6.0;
/// How much of a piece's side shows below its face.
const THICKNESS: f64 = 2.5;

/// The colour at this share of its brightness.
pub(crate) fn shaded(colour: Colour, share: f64) -> Colour {
    colour.map(|channel| (f64::from(channel) * share) as u8)
}

/// Whether black letters would be hard to read on it. The weights are those of luma in BT.601.
pub(super) fn is_dark(colour: Colour) -> bool {
    let [red, green, blue] = colour.map(f64::from);
    0.299 * red + 0.587 * green + 0.114 * blue < 90.0
}

/// Where the cell in a row and a column is drawn.
pub(crate) fn cell_rect((row, column): (usize, usize)) -> Rect {
    Rect::new((column as f64 * CELL, row as f64 * CELL), (CELL, CELL))
}

/// A piece to be drawn.
pub(crate) struct Body<'a> {
    pub symbol: char,
    pub colour: Colour,
    /// Their rows and columns, in reading order.
    pub cells: &'a [(usize, usize)],
}

impl Body<'_> {
    /// Rectangles that overlap, and together make its shape.
    pub fn parts(&self) -> Vec<Rect> {
        let first = self.cells[0];
        let last = self.cells[self.cells.len() - 1];
        let (top, left) = first;
        let (bottom, right) = last;
        let is_rectangle = self.cells.iter().all(|(_, column)| (left..=right).contains(column))
            && self.cells.len() == (bottom - top + 1) * (right - left + 1);
        if is_rectangle {
            return vec![cell_rect(first).union(cell_rect(last))];
        }

        // Each cell is the top left of a 1×1, a 1×2, a 2×1 and a 2×2. Those that lie within the
        // piece are kept, and their overlaps hide the seams between the cells.
        let has = |cell| self.cells.binary_search(&cell).is_ok();
        let mut parts = Vec::new();
        for &(top, left) in self.cells {
            let corners = [(top, left), (top, left + 1), (top + 1, left), (top + 1, left + 1)];
            for (bottom, right) in corners {
                if has((bottom, right)) && has((top, right)) && has((bottom, left)) {
                    parts.push(cell_rect((top, left)).union(cell_rect((bottom, right))));
                }
            }
        }
        parts
    }

    /// One shape with a darker edge, which is thickest below.
    pub fn outlined(&self, radius: f64) -> Figure {
        let mut figure = Figure::default();
        let parts = self.parts();
        for part in &parts {
            figure.slab(part.inset(2.0), radius, shaded(self.colour, 0.66));
        }
        for part in &parts {
            let face = Rect { bottom: part.bottom - THICKNESS, ..*part };
            figure.slab(face.inset(3.0), radius - 1.0, self.colour);
        }
        figure
    }

    /// The middle of its first part's face.
    pub fn face(&self) -> Point {
        let (x, y) = self.parts()[0].centre();
        (x, y - THICKNESS / 2.0)
    }

    /// The figure with a label on its face.
    pub fn labelled(&self, mut figure: Figure, label: &str) -> Figure {
        let height = if label.len() > 2 { 15.0 } else { 20.0 };
        let ink = if is_dark(self.colour) { PAPER } else { INK };
        figure.label(label, self.face(), height, ink);
        figure
    }
}

/// How a classic or a rule file looks.
pub(crate) trait Skin {
    fn label(&self, symbol: char) -> String {
        symbol.into()
    }

    /// What a hint calls a piece.
    fn name(&self, symbol: char) -> String {
        self.label(symbol)
    }

    /// In place of the one that a symbol gets from its place in the alphabet.
    fn colour(&self, _symbol: char) -> Option<Colour> {
        None
    }

    /// In place of the usual colour of a square with this mark.
    fn floor_colour(&self, _mark: char) -> Option<Colour> {
        None
    }

    fn piece(&self, body: &Body<'_>) -> Figure {
        body.labelled(body.outlined(6.0), &self.label(body.symbol))
    }

    fn wall(&self) -> Figure {
        let mut figure = Figure::default();
        figure.slab(cell_rect((0, 0)), 0.0, self.colour(WALL).unwrap_or(STONE));
        figure
    }

    /// What is painted on a marked square, under its piece. The goal may have a piece of the
    /// colour `wanted` there.
    fn mark(&self, mark: char, _wanted: Option<Colour>) -> Figure {
        let mut figure = Figure::default();
        figure.label(&String::from(mark), cell_rect((0, 0)).centre(), 20.0, FAINT_INK);
        figure
    }

    /// The cells that are floor, if the board is not one framed rectangle.
    fn interior(&self, _board: &Board) -> Option<Vec<usize>> {
        None
    }

    /// Whether the board itself shows what the goal is.
    fn shows_goal(&self) -> bool {
        false
    }
}
