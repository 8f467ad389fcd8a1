//! A game, compiled for one level.

use super::code::{Block, Code, SelectorCode};
use super::code_builder::CodeBuilder;
use super::packing::{Packing, WON};
use super::planes::Planes;
use crate::analysis::Reach;
use crate::model::{Board, Game, Grid, Key, Level, Movement, Quantifier, Rules};

pub(super) struct WinCode {
    pub quantifier: Quantifier,
    pub subject: SelectorCode,
    pub place: SelectorCode,
}

/// Everything that can happen from one board. A [`Machine`](super::Machine) runs it.
pub(crate) struct Program {
    /// The board that it was compiled for.
    pub origin: Board,
    /// The line where its level begins.
    pub(super) line: usize,
    pub(super) grid: Grid,
    pub keys: &'static [Key],
    pub(super) code: Code,
    pub(super) early: Vec<Block>,
    pub(super) late: Vec<Block>,
    pub(super) player: SelectorCode,
    pub(super) win_conditions: Vec<WinCode>,
    pub(super) planes: Planes,
    pub packing: Packing,
    /// By cell, a bit for each movement that stays on the board.
    exits: Vec<u8>,
    /// By cell, its place in reading order.
    pub(super) reading_ranks: Vec<u32>,
    pub(super) rigid_groups: u8,
    pub(super) require_player_movement: bool,
}

impl Program {
    /// A program whose states hold every layer, as a player sees the game.
    pub fn whole(game: &Game, level: &Level) -> Self {
        let reach = Reach::of(game, &level.board);
        let mut rules = game.rules.clone();
        rules.retain(|rule| reach.specialise(rule));
        Self::new(game, level, &rules, &reach, &vec![true; game.layers.len()])
    }

    /// A state holds only the layers for which `is_followed`, so the `rules` may change no others.
    pub fn new(
        game: &Game,
        level: &Level,
        rules: &Rules,
        reach: &Reach,
        is_followed: &[bool],
    ) -> Self {
        let board = &level.board;
        let mut builder = CodeBuilder::new(game, reach, board);
        let early = builder.add_phase(&rules.early);
        let late = builder.add_phase(&rules.late);
        let player = builder.add_selector(&game.player);
        let mut win_conditions = Vec::new();
        for condition in &game.win_conditions {
            win_conditions.push(WinCode {
                quantifier: condition.quantifier,
                subject: builder.add_selector(&condition.subject),
                place: builder.add_selector(&condition.place),
            });
        }
        let (code, planes) = builder.finish();

        let packing = Packing::new(game, reach, |layer, cell| {
            if is_followed[layer] { reach.kinds_at(layer, cell) } else { Vec::new() }
        });
        let grid = board.grid;
        Self {
            origin: board.clone(),
            line: level.line,
            grid,
            keys: game.keys(),
            code,
            early,
            late,
            player,
            win_conditions,
            planes,
            packing,
            exits: (0..grid.cells()).map(|cell| exits(grid, cell)).collect(),
            reading_ranks: (0..grid.cells()).map(|cell| grid.reading_rank(cell) as u32).collect(),
            rigid_groups: rules.rigid_groups(),
            require_player_movement: game.settings.require_player_movement,
        }
    }

    /// Whether a step from a cell leads to another.
    #[inline(always)]
    pub(super) fn stays_on_board(&self, cell: usize, movement: Movement) -> bool {
        self.exits[cell] >> movement as u8 & 1 != 0
    }

    #[inline]
    pub fn is_won(state: &[u64]) -> bool {
        state[0] & WON != 0
    }

    pub fn set_won(state: &mut [u64]) {
        state[0] |= WON;
    }

    pub fn unpack(&self, state: &[u64]) -> Board {
        let mut board = self.origin.clone();
        self.packing.unpack(state, &mut board);
        board
    }
}

fn exits(grid: Grid, cell: usize) -> u8 {
    let open = Movement::DIRECTIONS.into_iter().filter(|&direction| grid.room(cell, direction) > 0);
    open.fold(0, |exits, direction| exits | 1 << direction as u8)
}
