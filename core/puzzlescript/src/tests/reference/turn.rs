//! One turn of the plain interpreter, which looks at every cell for every rule.
//!
//! The key gives the player a movement, the early rules run, all that can move does so, and the
//! late rules run. A `rigid` rule *marks* the movements that it sets with the number of its group.
//! If one of those is blocked, the group is *banned*, and the turn is played again without it.

use std::collections::HashSet;

use super::selects;
use crate::model::{
    Board, CellRule, Commands, Content, Game, Grid, Group, Key, Movement, NOTHING, Phase, Rule,
    Segment, Selector, limits,
};

/// Where each cell of a rule or of a pattern lies.
type Match<'a> = Vec<(&'a CellRule, usize)>;

/// The board during a turn.
pub(super) struct Turn {
    grid: Grid,
    /// By cell, then by layer.
    contents: Vec<Vec<Content>>,
    rigid_marks: Vec<Vec<u8>>,
    commands: Commands,
}

impl Turn {
    /// The next board and the commands given, or `None` if the turn is cancelled.
    pub fn play(game: &Game, board: &Board, key: Option<Key>) -> Option<(Board, Commands)> {
        let cells = 0..board.grid.cells();
        let players: Vec<usize> =
            cells.filter(|&cell| key.is_some() && selects(&game.player, board, cell)).collect();

        let mut banned = HashSet::new();
        let mut turn = loop {
            let mut turn = Self::new(board);
            if let Some(key) = key {
                turn.push_players(game, &players, key);
            }
            turn.run_phase(&game.rules.early, &banned);
            let blocked = turn.move_objects();
            if blocked.is_subset(&banned) {
                break turn;
            }
            banned.extend(blocked);
        };
        turn.run_phase(&game.rules.late, &HashSet::new());

        let next = turn.board();
        let any_part = Selector { needs_all: false, ..game.player.clone() };
        let has_stayed =
            !players.is_empty() && players.iter().all(|&cell| selects(&any_part, &next, cell));
        if turn.commands.cancel || (game.settings.require_player_movement && has_stayed) {
            return None;
        }
        Some((next, turn.commands))
    }

    fn new(board: &Board) -> Self {
        let cells = board.grid.cells();
        let cell_of = |cell| (0..board.layers()).map(move |layer| board.get(layer, cell));
        Self {
            grid: board.grid,
            contents: (0..cells).map(|cell| cell_of(cell).map(Content::still).collect()).collect(),
            rigid_marks: vec![vec![0; board.layers()]; cells],
            commands: Commands::default(),
        }
    }

    fn board(&self) -> Board {
        let mut board = Board::empty(self.grid, self.contents[0].len());
        for (cell, contents) in self.contents.iter().enumerate() {
            for (layer, content) in contents.iter().enumerate() {
                board.set(layer, cell, content.kind());
            }
        }
        board
    }

    fn push_players(&mut self, game: &Game, players: &[usize], key: Key) {
        for &cell in players {
            for test in &game.player.tests {
                let content = &mut self.contents[cell][test.layer];
                if test.accepts(*content) {
                    *content = Content::new(content.kind(), key.movement());
                }
            }
        }
    }

    /// Runs the groups in order. At the end of a loop it goes back, if anything has changed.
    fn run_phase(&mut self, phase: &Phase, banned: &HashSet<u8>) {
        let mut has_changed = false;
        let mut returns = 0;
        let mut next = 0;
        while let Some(group) = phase.groups.get(next) {
            if !banned.contains(&group.rigid_number) {
                has_changed |= self.run_group(group);
            }
            next += 1;
            if has_changed && let Some(ended) = phase.loops.iter().find(|range| range.end == next) {
                next = ended.start;
                has_changed = false;
                returns += 1;
                if returns > limits::LOOP_RETURNS {
                    return;
                }
            }
        }
    }

    /// Applies the rules in turn until none changes anything, and says whether any did.
    fn run_group(&mut self, group: &Group) -> bool {
        for pass in 0..limits::GROUP_PASSES {
            let mut has_changed = false;
            for rule in &group.rules {
                has_changed |= self.apply(rule, group.rigid_number);
            }
            if !has_changed {
                return pass > 0;
            }
        }
        true
    }

    /// Lists every combination of a match for each pattern, and replaces each that still holds.
    fn apply(&mut self, rule: &Rule, rigid_number: u8) -> bool {
        let mut combinations: Vec<Match> = vec![Vec::new()];
        for pattern in &rule.patterns {
            let mut longer = Vec::new();
            for found in self.matches(pattern, rule.direction) {
                longer.extend(combinations.iter().map(|start| [&start[..], &found[..]].concat()));
            }
            combinations = longer;
        }
        if !combinations.is_empty() {
            self.commands.gather(rule.commands);
        }

        let mut has_changed = false;
        for combination in combinations {
            if combination.iter().all(|&(rule, cell)| self.holds(rule, cell)) {
                for (rule, cell) in combination {
                    has_changed |= self.replace(rule, cell, rigid_number);
                }
            }
        }
        has_changed
    }

    fn matches<'a>(&self, pattern: &'a [Segment], direction: Movement) -> Vec<Match<'a>> {
        let mut starts: Vec<usize> = (0..self.grid.cells()).collect();
        if direction.is_horizontal() {
            starts.sort_by_key(|&cell| self.grid.reading_rank(cell));
        }
        let mut matches = Vec::new();
        for start in starts {
            let steps = 0..=self.grid.room(start, direction) as isize;
            let line: Vec<usize> = steps
                .map(|steps| start.wrapping_add_signed(steps * self.grid.step(direction)))
                .collect();
            matches.extend(self.matches_along(pattern, &line));
        }
        matches
    }

    /// The matches that begin in the first cell of a line of cells.
    fn matches_along<'a>(&self, pattern: &'a [Segment], line: &[usize]) -> Vec<Match<'a>> {
        let first: Match = pattern[0].iter().zip(line.iter().copied()).collect();
        let fits = first.len() == pattern[0].len();
        if !fits || !first.iter().all(|&(rule, cell)| self.holds(rule, cell)) {
            return Vec::new();
        }
        if pattern.len() == 1 {
            return vec![first];
        }
        let mut matches = Vec::new();
        for next in first.len()..line.len() {
            for rest in self.matches_along(&pattern[1..], &line[next..]) {
                matches.push([&first[..], &rest[..]].concat());
            }
        }
        matches
    }

    fn holds(&self, rule: &CellRule, cell: usize) -> bool {
        rule.tests.iter().all(|test| test.accepts(self.contents[cell][test.layer]))
    }

    fn replace(&mut self, rule: &CellRule, cell: usize, rigid_number: u8) -> bool {
        let before = self.contents[cell].clone();
        for effect in &rule.effects {
            self.contents[cell][effect.layer] = effect.apply(before[effect.layer]);
        }
        let marks = &mut self.rigid_marks[cell];
        let is_new_mark = rule.rigid_layers.iter().any(|&layer| marks[layer] == 0);
        if is_new_mark {
            for &layer in &rule.rigid_layers {
                marks[layer] |= rigid_number;
            }
        }
        is_new_mark || self.contents[cell] != before
    }

    /// Moves all that can move, and stops the rest. Returns the marks of the rigid movements that
    /// were blocked.
    fn move_objects(&mut self) -> HashSet<u8> {
        let mut has_moved = true;
        while has_moved {
            has_moved = false;
            for cell in 0..self.grid.cells() {
                for layer in 0..self.contents[cell].len() {
                    has_moved |= self.try_move(cell, layer);
                }
            }
        }

        let mut blocked = HashSet::new();
        for (contents, marks) in self.contents.iter_mut().zip(&self.rigid_marks) {
            let mut slots = contents.iter().zip(marks);
            if let Some((_, &mark)) =
                slots.find(|(content, mark)| content.is_moving() && **mark != 0)
            {
                blocked.insert(mark);
            }
            for content in contents {
                *content = Content::still(content.kind());
            }
        }
        blocked
    }

    fn try_move(&mut self, cell: usize, layer: usize) -> bool {
        let mover = self.contents[cell][layer];
        if mover.movement() == Movement::Action {
            self.contents[cell][layer] = Content::still(mover.kind());
            return true;
        }
        if self.grid.room(cell, mover.movement()) == 0 {
            return false;
        }
        let target = cell.wrapping_add_signed(self.grid.step(mover.movement()));
        let vacancy = self.contents[target][layer];
        if vacancy.kind() != NOTHING {
            return false;
        }
        self.contents[target][layer] = Content::new(mover.kind(), vacancy.movement());
        self.contents[cell][layer] = Content::EMPTY;
        true
    }
}
