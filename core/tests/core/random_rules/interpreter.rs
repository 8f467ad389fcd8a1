//! The states and moves of a rule file as the manual states them, run as plainly as can be.
//!
//! Two rigid pieces are *alike* if they have one shape and no rule tells them apart. Boards that
//! differ only in the labels of alike pieces are one *state*.

use std::collections::{HashMap, HashSet};

use super::game::{CLASSES, Game, Grid, Motion, Part, Rule};
use super::matching::{allows, cells_of};
use super::motion::Restless;

#[derive(Clone)]
pub struct Move {
    pub next: Grid,
    pub cost: u32,
}

pub struct Interpreter<'a> {
    game: &'a Game,
    /// The pairs of rigid pieces that are alike.
    alike: HashSet<(char, char)>,
}

impl Game {
    /// Whether anything mentions the symbol itself.
    fn names(&self, symbol: char) -> bool {
        let mut parts: Vec<&Part> = self.after.iter().flat_map(|forced| &forced.parts).collect();
        let mut letters: Vec<char> = self.cycle.chars().collect();
        letters.extend(self.beyond().map(|(piece, _)| piece));
        for rule in &self.rules {
            parts.extend(rule.after.iter().flat_map(|forced| &forced.parts));
            match &rule.motion {
                Motion::Pattern { parts: own, .. } => parts.extend(own),
                Motion::Piece { letter, .. } => letters.push(*letter),
                Motion::Still => {}
            }
        }
        let mut pictures: Vec<&Grid> = self.never.iter().collect();
        for part in parts {
            pictures.extend([&part.from, &part.to].into_iter().chain(&part.unless));
        }
        for goal in &self.goals {
            pictures.extend(
                goal.picture.iter().chain(&goal.anywhere).chain(&goal.nowhere).chain(&goal.rows),
            );
            letters.extend(goal.cover);
            letters.extend(goal.count.map(|(letter, _)| letter));
        }
        letters.contains(&symbol)
            || pictures.iter().any(|picture| picture.concat().contains(&symbol))
    }

    fn are_alike(&self, one: char, other: char) -> bool {
        let shape = |symbol| {
            let own = cells_of(symbol, &self.start);
            own.iter().map(|cell| (cell.0 - own[0].0, cell.1 - own[0].1)).collect::<Vec<_>>()
        };
        let moves_it = |rule: &Rule| match rule.motion {
            Motion::Piece { letter, .. } => allows(letter, one),
            _ => false,
        };
        self.rules.iter().any(moves_it)
            && CLASSES.iter().all(|(_, members)| members.contains(one) == members.contains(other))
            && !self.names(one)
            && !self.names(other)
            && !shape(one).is_empty()
            && shape(one) == shape(other)
    }
}

impl<'a> Interpreter<'a> {
    pub fn new(game: &'a Game) -> Self {
        let pairs = "ABCD".chars().flat_map(|one| "ABCD".chars().map(move |other| (one, other)));
        Self { game, alike: pairs.filter(|&(one, other)| game.are_alike(one, other)).collect() }
    }

    /// The board with alike pieces labelled in reading order.
    pub fn state(&self, board: &Grid) -> Grid {
        let mut state = board.clone();
        if self.alike.is_empty() {
            return state;
        }
        let mut labels = HashMap::new();
        for symbol in state.iter_mut().flatten().filter(|symbol| symbol.is_ascii_uppercase()) {
            let is_free = |label: &char| {
                self.alike.contains(&(*symbol, *label))
                    && !labels.values().any(|used| used == label)
            };
            let label = "ABCD".chars().find(is_free).unwrap_or(*symbol);
            *symbol = *labels.entry(*symbol).or_insert(label);
        }
        state
    }

    /// The moves in order. Of those that give one state, the cheapest counts, and the first of
    /// those.
    pub fn moves(&self, board: &Grid) -> Result<Vec<Move>, Restless> {
        let here = self.state(board);
        let mut moves: Vec<(Grid, Move)> = Vec::new();
        for rule in &self.game.rules {
            for next in self.boards_after(rule, board)? {
                let state = self.state(&next);
                let is_beaten =
                    moves.iter().any(|(other, made)| *other == state && made.cost <= rule.cost);
                if state != here && !is_beaten && !self.is_forbidden(&next) {
                    moves.retain(|(other, _)| *other != state);
                    moves.push((state, Move { next, cost: rule.cost }));
                }
            }
        }
        Ok(moves.into_iter().map(|(_, made)| made).collect())
    }

    /// All that one rule leads to, once the forced rules have come to rest.
    fn boards_after(&self, rule: &Rule, board: &Grid) -> Result<Vec<Grid>, Restless> {
        // A path may turn corners, so it takes all its directions at once.
        let directions_per_move = if rule.repeat == Some("path") { 4 } else { 1 };
        let mut boards = Vec::new();
        for turns in rule.turns.chunks(directions_per_move) {
            for outcome in self.game.outcomes(rule, board, turns)? {
                boards.push(self.game.at_rest(outcome, rule, turns[0])?);
            }
        }
        Ok(boards)
    }

    fn is_forbidden(&self, board: &Grid) -> bool {
        self.game.never.iter().any(|never| self.game.lies_somewhere(board, never))
    }
}
