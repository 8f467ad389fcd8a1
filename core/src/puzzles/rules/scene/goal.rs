//! The goal of a rule puzzle as a picture: a whole board, if the goal is about certain cells, and
//! below that its *loose* parts, which are counts and patterns that may lie anywhere.

use mice_draw::Figure;
use mice_draw::page::Drawing;
use mice_draw::theme::{FLOOR, INK};
use mice_rules::syntax::{ANY, Board, EMPTY, Picture, WALL};

use super::illustration::Illustration;
use super::legend::goal_heading;
use super::skin::{CELL, cell_rect};

/// Beside a board, the goal is drawn at this scale.
const SCALE: f64 = 0.6;
/// The room between the parts of a goal.
const GAP: f64 = 10.0;
const MAX_PARTS: usize = 6;

/// A picture that may lie anywhere, and what the goal says of it.
struct Loose {
    picture: Picture,
    remark: String,
}

/// A picture whose scenery a page may repaint, and so keeps apart from its pieces.
#[derive(Default)]
struct Layers {
    scenery: Figure,
    pieces: Figure,
}

impl Illustration<'_> {
    /// The first goal in words and in small, with its top left corner at the origin.
    pub(super) fn goal_legend(&self) -> Figure {
        let mut figure = goal_heading(self.definition);
        let below = |figure: &Figure| (4.0, figure.bounds().bottom + 12.0);
        for &(mark, letter) in self.first_goal().cover.iter().take(MAX_PARTS) {
            figure.add(&self.cover_line(letter, mark), below(&figure), SCALE);
        }
        // A goal that only covers marks needs no board, as the one beside it shows the marks.
        let Layers { scenery, pieces } = self.goal_layers(self.first_goal().picture.is_some());
        let corner = below(&figure);
        figure.add(&scenery, corner, SCALE);
        figure.add(&pieces, corner, SCALE);
        figure
    }

    /// A piece, the words `on every`, and a marked square.
    fn cover_line(&self, letter: char, mark: char) -> Figure {
        let picture = Picture { width: 1, cells: vec![letter] };
        let mut line = bare_floor(&picture);
        line.add(&self.pieces_in(&picture), (0.0, 0.0), 1.0);
        line.add(&remark_beside(&picture, "on every"), (0.0, 0.0), 1.0);
        line.add(&self.target_square(mark), (line.bounds().right + GAP, 0.0), 1.0);
        line
    }

    /// The first goal for a page.
    pub(super) fn goal_drawing(&self) -> Drawing {
        let goal = self.first_goal();
        let layers = self.goal_layers(goal.picture.is_some() || !goal.cover.is_empty());
        Drawing::new(&layers.scenery, &layers.pieces)
    }

    /// The goal's board if that is wanted, and its other parts below.
    fn goal_layers(&self, has_board: bool) -> Layers {
        let mut layers = Layers::default();
        let mut top = 0.0;
        if has_board {
            let board = self.goal_board();
            layers = Layers { scenery: self.scenery(&board), pieces: self.piece_layer(&board) };
            top = layers.scenery.bounds().bottom + GAP;
        }
        for Loose { picture, remark } in self.loose_parts().into_iter().take(MAX_PARTS) {
            layers.scenery.add(&bare_floor(&picture), (0.0, top), 1.0);
            layers.pieces.add(&self.pieces_in(&picture), (0.0, top), 1.0);
            layers.scenery.add(&remark_beside(&picture, &remark), (0.0, top), 1.0);
            top += picture.height() as f64 * CELL + GAP;
        }
        layers
    }

    fn loose_parts(&self) -> Vec<Loose> {
        let goal = self.first_goal();
        let loose = |picture: &Picture, remark: &str| Loose {
            picture: picture.clone(),
            remark: remark.to_owned(),
        };
        let mut parts = Vec::new();
        for &(letter, count) in &goal.counts {
            parts.push(loose(&Picture { width: 1, cells: vec![letter] }, &format!("×{count}")));
        }
        parts.extend(goal.anywhere.iter().map(|picture| loose(picture, "anywhere")));
        parts.extend(goal.nowhere.iter().map(|picture| loose(picture, "nowhere")));
        for (index, row) in goal.rows.iter().enumerate() {
            parts.push(loose(row, if index + 1 < goal.rows.len() { "or" } else { "in every row" }));
        }
        parts
    }

    /// The pieces that the goal asks for, on the start's floor.
    fn goal_board(&self) -> Board {
        let start = &self.definition.start;
        let mut shown = start.pieces.clone();
        for (cell, held) in shown.cells.iter_mut().enumerate() {
            *held = match self.first_goal().letter(cell, start) {
                // Walls give the eye its bearings, so they show through `?`.
                ANY if *held == WALL => WALL,
                ANY => EMPTY,
                letter => letter,
            };
        }
        start.with_pieces(shown)
    }

    /// The pieces of a pattern, with nothing drawn for `?`.
    pub(super) fn pieces_in(&self, picture: &Picture) -> Figure {
        let mut shown = picture.clone();
        shown.replace(ANY, EMPTY);
        let mut figure = Figure::default();
        for piece in self.pieces(&self.definition.start.with_pieces(shown)) {
            figure.add(&self.figure(&piece), piece.origin(), 1.0);
        }
        figure
    }
}

/// Words to the right of a picture whose top left corner is at the origin.
fn remark_beside(picture: &Picture, remark: &str) -> Figure {
    let mut words = Figure::default();
    let room = words.label(remark, (0.0, 0.0), 22.0, INK);
    let left = picture.width as f64 * CELL + GAP - room.left;
    let mut figure = Figure::default();
    figure.add(&words, (left, picture.height() as f64 * CELL / 2.0), 1.0);
    figure
}

/// The squares that a picture wants empty.
pub(super) fn bare_floor(picture: &Picture) -> Figure {
    let mut figure = Figure::default();
    for (cell, &letter) in picture.cells.iter().enumerate() {
        if letter == EMPTY {
            figure.slab(cell_rect(picture.position(cell)).inset(1.0), 4.0, FLOOR);
        }
    }
    figure
}
