//! A level as the commands see it.

use std::sync::Arc;

use mice_draw::Illustrator;
use mice_search::model::{Error, Halt, Meter, Move, ParseError, Result, State};
use mice_search::space::Space;

use super::instance::GameLevel;
use super::position::Position;
use super::puzzle;
use super::scene::Sprites;
use crate::puzzles::ends::{Endpoints, read_endpoint};
use crate::puzzles::family::Family;
use crate::puzzles::reading::{GoalOrigin, Reading};

impl GameLevel {
    fn goal_in_words(&self) -> String {
        let conditions = Vec::from_iter(self.game.win_conditions()).join(" and ");
        match (conditions.is_empty(), self.game.has_win_command()) {
            (false, false) => conditions,
            (false, true) => format!("{conditions}, or the command win"),
            (true, _) => "the command win".to_owned(),
        }
    }
}

impl Family for GameLevel {
    fn title(&self) -> String {
        let title = self.game.title().unwrap_or("A PuzzleScript game");
        match self.game.levels().len() {
            1 => title.to_owned(),
            levels => format!("{title}: level {} of {levels}", self.number),
        }
    }

    fn reading(&self) -> Reading {
        let start = self.position(self.start.clone(), self.starts_won);
        Reading::new("PuzzleScript", start, self.goal_in_words(), GoalOrigin::Default)
    }

    fn space(&self, _: &mut Meter) -> Result<Arc<dyn Space>, Halt> {
        Ok(puzzle::space(self))
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Option<Arc<dyn Family>>> {
        if ends.goal.is_some() {
            return Err(Error::unsupported(
                "a game's goal is its win conditions, and takes no other",
            ));
        }
        let read = |text: &str| self.game.read_board(text).map_err(|why| ParseError::new(0, why));
        let Some((board, is_won)) = read_endpoint(ends.start, read)? else { return Ok(None) };
        Ok(Some(Arc::new(self.starting_at(board, is_won))))
    }

    fn with_start(&self, start: &State) -> Option<Arc<dyn Family>> {
        Some(Arc::new(self.continued_from(Position::of(start)?)))
    }

    fn rows(&self, state: &State) -> Vec<String> {
        Position::of(state).map_or_else(|| vec![state.to_string()], Position::rows)
    }

    fn cells(&self, state: &State) -> Option<Vec<Vec<String>>> {
        Position::of(state).map(Position::cells)
    }

    fn illustrator(&self) -> Option<Box<dyn Illustrator + '_>> {
        Some(Box::new(Sprites::new(self)))
    }

    fn decorated_states(&self, moves: &[Move]) -> Result<Option<Vec<State>>> {
        let mut states = vec![self.position(self.start.clone(), self.starts_won)];
        self.replay(moves.iter().cloned(), |play| {
            states.push(self.position(play.board(), play.is_won()));
        })?;
        Ok(Some(states))
    }

    fn is_playable_on_a_page(&self) -> bool {
        false
    }

    fn why_no_levels(&self) -> Option<&'static str> {
        Some("levels cannot be made for a PuzzleScript game; `mice batch` solves those that it has")
    }

    fn warnings(&self) -> Vec<String> {
        if self.starts_won || self.game.has_player(&self.start) {
            return Vec::new();
        }
        vec![format!("level {} has no player for the keys to move", self.number)]
    }

    fn unused_rules(&self, moves: &mut dyn Iterator<Item = Move>) -> Option<Vec<usize>> {
        Some(self.replay(moves, |_| {}).ok()?.unused_rules())
    }
}
