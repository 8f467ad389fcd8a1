//! Lays out the boards of one rule puzzle.
//!
//! A board is drawn as *scenery*, which no move changes, with *pieces* on top. A piece is one
//! symbol, a rigid piece, or a *block*: a rectangle of symbols that the rules only move whole. The
//! [`Skin`] draws each of them. Other files in this folder add the floor, the goal, the help, a
//! page and a terminal's text to [`Illustration`].

use std::cmp::Ordering;

use mice_draw::theme::STONE;
use mice_draw::{Animation, Colour, Figure, Film, Illustrator, Patch, SpriteSheet};
use mice_rules::syntax::{ANY, Board, Change, Definition, Goal, Picture, Rewrite, RuleSet, WALL};
use mice_search::model::State;

use super::blocks::blocks;
use super::floor::extent;
use super::legend::about;
use super::palette::{Palette, RED};
use super::pieces::{Piece, pieces_of};
use super::skin::{Body, Skin};
use super::sprites::sprites;
use super::walls::thin_walls;

/// The room between the board and what stands beside it or below it.
const GAP: f64 = 30.0;

/// The one large piece that a goal is about, such as Rush Hour's red car. It is drawn in red.
struct Wanted {
    symbol: char,
    /// Where it belongs.
    cells: Vec<usize>,
}

impl Wanted {
    /// `None` unless there is one goal, and its picture shows nothing but walls and one rigid
    /// piece or block.
    fn find(definition: &Definition, blocks: &[Picture]) -> Option<Self> {
        let [(Goal { picture: Some(picture), .. }, _)] = &definition.goals[..] else { return None };
        let is_named = |&cell: &usize| ![ANY, WALL].contains(&picture.cells[cell]);
        let cells: Vec<_> = (0..picture.cells.len()).filter(is_named).collect();
        let symbol = picture.cells[*cells.first()?];
        let is_alone = picture.count(symbol) == cells.len();
        let is_block = |block: &Picture| block.count(symbol) == cells.len();
        let is_one_piece = definition.rules().is_rigid(symbol) || blocks.iter().any(is_block);
        (is_alone && is_one_piece).then_some(Self { symbol, cells })
    }
}

/// Draws the boards of one rule puzzle.
pub(crate) struct Illustration<'a> {
    pub(super) definition: &'a Definition,
    pub(super) skin: &'a dyn Skin,
    blocks: Vec<Picture>,
    pub(super) alphabet: Vec<char>,
    palette: Palette,
    wanted: Option<Wanted>,
    /// Walls that no rule changes belong to the stage, and need not be drawn in every pose.
    has_fixed_walls: bool,
}

impl<'a> Illustration<'a> {
    pub fn new(definition: &'a Definition, skin: &'a dyn Skin) -> Self {
        let alphabet = definition.alphabet();
        // In a rule file `R` suggests red, but a classic's letters are mere names.
        let palette = match definition.rules().dialect {
            Some(_) => Palette::in_order(&alphabet),
            None => Palette::by_letter(&alphabet),
        };
        let blocks = blocks(definition.rules());
        Self {
            definition,
            skin,
            alphabet,
            palette,
            wanted: Wanted::find(definition, &blocks),
            blocks,
            has_fixed_walls: has_fixed_walls(definition.rules()),
        }
    }

    pub(super) fn first_goal(&self) -> &Goal {
        &self.definition.goals[0].0
    }

    /// Where the wanted piece belongs, if there is one.
    pub(super) fn wanted_cells(&self) -> &[usize] {
        self.wanted.as_ref().map_or(&[], |wanted| &wanted.cells)
    }

    fn is_wanted(&self, symbol: char) -> bool {
        self.wanted.as_ref().is_some_and(|wanted| wanted.symbol == symbol)
    }

    pub(super) fn colour(&self, symbol: char) -> Colour {
        if let Some(colour) = self.skin.colour(symbol) {
            return colour;
        }
        if symbol == WALL {
            return STONE;
        }
        if self.is_wanted(symbol) {
            return RED;
        }
        self.palette.colour(symbol)
    }

    pub(super) fn pieces(&self, board: &Board) -> Vec<Piece> {
        pieces_of(board, &self.blocks)
    }

    fn is_block(&self, piece: &Piece) -> bool {
        piece.cells.len() > 1 && !self.definition.rules().is_rigid(piece.symbol)
    }

    pub(super) fn figure(&self, piece: &Piece) -> Figure {
        let symbol = piece.symbol;
        if symbol == WALL && piece.cells.len() == 1 {
            return self.skin.wall();
        }
        let body = Body { symbol, colour: self.colour(symbol), cells: &piece.cells };
        // The symbols of a block only spell its shape.
        let is_plain = self.is_block(piece) && !self.definition.rules().looks.contains_key(&symbol);
        if is_plain { body.outlined(7.0) } else { self.skin.piece(&body) }
    }

    /// What a hint calls a piece.
    pub(super) fn name(&self, piece: &Piece) -> String {
        if !self.is_block(piece) {
            return self.skin.name(piece.symbol);
        }
        let (last_row, last_column) = piece.cells[piece.cells.len() - 1];
        let shape = match last_row.cmp(&last_column) {
            Ordering::Less => "wide",
            Ordering::Equal => "square",
            Ordering::Greater => "tall",
        };
        format!("the {shape} block")
    }

    pub(super) fn is_fixed_wall(&self, piece: &Piece) -> bool {
        self.has_fixed_walls && piece.symbol == WALL
    }

    /// All that no move changes.
    pub(super) fn scenery(&self, board: &Board) -> Figure {
        let mut scenery = self.floor(board);
        for piece in self.pieces(board) {
            if self.is_fixed_wall(&piece) {
                scenery.add(&self.figure(&piece), piece.origin(), 1.0);
            }
        }
        scenery.add(&thin_walls(board), (0.0, 0.0), 1.0);
        scenery
    }

    /// The pieces that are no part of the scenery.
    pub(super) fn movable_pieces(&self, board: &Board) -> Vec<Piece> {
        let mut pieces = self.pieces(board);
        pieces.retain(|piece| !self.is_fixed_wall(piece));
        pieces
    }

    /// The movable pieces, each drawn where it stands.
    pub(super) fn piece_layer(&self, board: &Board) -> Figure {
        let mut figure = Figure::default();
        for piece in self.movable_pieces(board) {
            figure.add(&self.figure(&piece), piece.origin(), 1.0);
        }
        figure
    }
}

/// Whether no rule can take a wall away or put one down.
fn has_fixed_walls(rules: &RuleSet) -> bool {
    let may_change_wall = |change: Change| {
        let may_take =
            rules.allows(change.before, WALL) && !rules.cycles.contains_key(&change.after);
        change.is_real() && (may_take || rules.may_write(change.after, WALL))
    };
    let mut changes = rules.rewrites().flat_map(Rewrite::changes);
    !rules.is_rigid(WALL) && !changes.any(may_change_wall)
}

impl Illustrator for Illustration<'_> {
    fn film(&self, animation: &Animation<'_>) -> Film {
        let mut backdrop = self.stage();
        if let Some(text) = &self.definition.rules().about {
            let bounds = backdrop.bounds();
            let (width, _) = bounds.size();
            backdrop.add(&about(text, width), (bounds.left, bounds.bottom + GAP / 2.0), 1.0);
        }
        Film { backdrop, sprites: sprites(animation, self) }
    }

    /// The goal stands beside the board, unless the floor shows it.
    fn stage(&self) -> Figure {
        let start = &self.definition.start;
        let mut stage = self.scenery(start);
        let needs_picture = self.first_goal().picture.is_some() && self.wanted.is_none();
        if needs_picture || !self.skin.shows_goal() {
            stage.add(&self.goal_legend(), (extent(&start.pieces).right + GAP, 0.0), 1.0);
        }
        stage
    }

    fn pose(&self, state: &State, sheet: &SpriteSheet) {
        let Some(board) = state.downcast_ref() else { return };
        for piece in self.movable_pieces(board) {
            sheet.add_piece(piece.symbol, piece.origin(), || self.figure(&piece));
        }
    }

    fn patches(&self, state: &State) -> Vec<Vec<Patch>> {
        let Some(board) = state.downcast_ref::<Board>() else { return Vec::new() };
        self.terminal_rows(board)
    }
}
