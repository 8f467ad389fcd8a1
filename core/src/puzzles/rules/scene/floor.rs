//! The floor of a board: its squares, their marks, and the frame round them.

use mice_draw::theme::{EXIT_FLOOR, FLOOR, GROUT, MARKED_FLOOR, PAPER, STONE, TARGET_FLOOR};
use mice_draw::{Colour, Figure, Rect};
use mice_rules::syntax::{Board, EMPTY, Picture};

use super::illustration::Illustration;
use super::palette::RED;
use super::skin::{CELL, FRAME_WIDTH, cell_rect};
use crate::puzzles::direction::Direction;

/// The room that a board's cells take.
pub(super) fn extent(picture: &Picture) -> Rect {
    Rect::new((0.0, 0.0), (picture.width as f64 * CELL, picture.height() as f64 * CELL))
}

impl Illustration<'_> {
    /// The letter that the goal wants on every square with this mark.
    fn covering(&self, mark: char) -> Option<char> {
        let pair = self.first_goal().cover.iter().find(|&&(covered, _)| covered == mark);
        pair.map(|&(_, letter)| letter)
    }

    /// The colour of each square. Those outside the walls have none.
    pub(super) fn floor_colours(&self, board: &Board) -> Vec<Option<Colour>> {
        let cell_count = board.marks.len();
        let mut colours = vec![None; cell_count];
        for cell in self.skin.interior(board).unwrap_or_else(|| (0..cell_count).collect()) {
            let mark = board.marks[cell];
            let usual = match mark {
                EMPTY => FLOOR,
                _ if self.covering(mark).is_some() => TARGET_FLOOR,
                _ => MARKED_FLOOR,
            };
            colours[cell] = Some(self.skin.floor_colour(mark).unwrap_or(usual));
        }
        for &cell in self.wanted_cells() {
            colours[cell] = Some(EXIT_FLOOR);
        }
        colours
    }

    /// One square with a mark that the goal wants covered.
    pub(super) fn target_square(&self, mark: char) -> Figure {
        let mut figure = Figure::default();
        let colour = self.skin.floor_colour(mark).unwrap_or(TARGET_FLOOR);
        figure.slab(cell_rect((0, 0)).inset(0.6), 2.0, colour);
        let wanted = self.covering(mark).map(|letter| self.colour(letter));
        figure.add(&self.skin.mark(mark, wanted), (0.0, 0.0), 1.0);
        figure
    }

    /// What lies round the board. It is red where the wanted piece leaves, to the right or below.
    fn frame(&self, picture: &Picture, colour: Colour) -> Figure {
        let mut figure = Figure::default();
        figure.slab(extent(picture).inset(-FRAME_WIDTH), FRAME_WIDTH, colour);
        let exits = [(Direction::Right, (FRAME_WIDTH, 0.0)), (Direction::Down, (0.0, FRAME_WIDTH))];
        for &cell in self.wanted_cells() {
            for (direction, outward) in exits {
                if direction.neighbour(picture, cell).is_none() {
                    figure.slab(cell_rect(picture.position(cell)).placed(outward, 1.0), 0.0, RED);
                }
            }
        }
        figure
    }

    /// The floor and its marks, in their frame.
    pub(super) fn floor(&self, board: &Board) -> Figure {
        let picture = &board.pieces;
        let is_framed = self.skin.interior(board).is_none();
        let mut figure = self.frame(picture, if is_framed { STONE } else { PAPER });
        if is_framed {
            figure.slab(extent(picture), 0.0, GROUT);
        }
        for (cell, colour) in self.floor_colours(board).into_iter().enumerate() {
            let square = cell_rect(picture.position(cell));
            if let Some(colour) = colour {
                figure.slab(square.inset(0.6), 2.0, colour);
            }
            let mark = board.marks[cell];
            if mark != EMPTY || board.rules.looks.contains_key(&EMPTY) {
                let wanted = self.covering(mark).map(|letter| self.colour(letter));
                figure.add(&self.skin.mark(mark, wanted), (square.left, square.top), 1.0);
            }
        }
        figure
    }
}
