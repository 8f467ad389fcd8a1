//! Mice as the commands see them.

use std::sync::Arc;

use mice_draw::{Animation, Scene};
use mice_search::model::{Error, Halt, Meter, Result, State};
use mice_search::space::bits::Wide;
use mice_search::space::{Space, erase};
use mice_search::text::counted;

use super::board::Board;
use super::instance::Mice;
use super::one_gap::{self, OneGap};
use super::row::{self, Letters};
use super::scene::scene;
use crate::puzzles::ends::{Endpoints, read_endpoint};
use crate::puzzles::family::{Family, LevelKey};
use crate::puzzles::reading::{GoalOrigin, Reading};
use crate::puzzles::staged::{MATCH_THE_GOAL, Staged};

impl Mice {
    /// Fails if the goal has other pieces than the start, or shows that the letters were misread.
    fn check_goal(&self) -> Result<()> {
        if row::counts(&self.goal) != row::counts(&self.start) {
            return Err(Error::input(format_args!(
                "the goal has {}, but the start has {}",
                row::pieces(&self.goal),
                row::pieces(&self.start)
            )));
        }
        // Some name a frog for the side that it starts on, and so write `LL_RR` for `>>_<<`.
        if let Some(Letters { right, left }) = self.letters
            && *self.start == row::sorted(&self.start)
            && self.goal != self.start
        {
            return Err(Error::input(format_args!(
                "`{left}` leans left and `{right}` leans right, so no mouse can move; \
                 if a letter names the side that a mouse starts on, write `>` and `<` instead"
            )));
        }
        Ok(())
    }
}

impl Family for Mice {
    fn title(&self) -> String {
        let [rights, lefts, gaps] = row::counts(&self.start);
        format!(
            "Mice: {rights} leaning right, {lefts} leaning left, {}",
            counted(gaps as u64, "gap")
        )
    }

    fn reading(&self) -> Reading {
        let origin = if self.goal_given { GoalOrigin::Given } else { GoalOrigin::Default };
        let mut reading = Reading::new("mice", &self.start, &self.goal, origin);
        if let Some(Letters { right, left }) = self.letters {
            reading.conventions =
                vec![("leaning_right", right.into()), ("leaning_left", left.into())];
        }
        reading
    }

    fn space(&self, _: &mut Meter) -> Result<Arc<dyn Space>, Halt> {
        Ok(match self.start.len() {
            ..=one_gap::MAX_SLOTS if self.has_one_gap_and_short_jumps() => erase(OneGap::new(self)),
            ..=32 => erase(Board::<u32>::new(self)),
            33..=64 => erase(Board::<u64>::new(self)),
            _ => erase(Board::<Wide>::new(self)),
        })
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Option<Arc<dyn Family>>> {
        if ends.is_empty() {
            return Ok(None);
        }
        let mut mice = self.clone();
        if let Some(start) = ends.start {
            mice.letters = Letters::of_start(start.text, self.letters);
        }
        if let Some(start) = read_endpoint(ends.start, |text| mice.read_row(text))? {
            mice.start = start.into();
        }
        if let Some(goal) = read_endpoint(ends.goal, |text| mice.read_row(text))? {
            mice.goal = goal.into();
            mice.goal_given = true;
        }
        if mice.goal_given {
            mice.check_goal()?;
        } else {
            mice.goal = row::sorted(&mice.start).into();
        }
        Ok(Some(Arc::new(mice)))
    }

    fn with_start(&self, start: &State) -> Option<Arc<dyn Family>> {
        let row = start.downcast_ref::<String>()?;
        Some(Arc::new(Self { start: row.as_str().into(), ..self.clone() }))
    }

    fn level_key(&self) -> Option<LevelKey<'_>> {
        if row::mirrored(&self.goal) != *self.goal {
            return None;
        }
        Some(Box::new(|state| {
            let row = state.to_string();
            row::mirrored(&row).min(row)
        }))
    }

    fn goal_key(&self) -> Option<Arc<str>> {
        Some(format!("{} {} {}", self.goal, self.jump, self.over_other_only).into())
    }

    fn about(&self) -> Option<String> {
        Some(format!("{} {MATCH_THE_GOAL}", self.rules_in_words()))
    }

    fn staged(&self, path: &[State], meter: &mut Meter) -> Result<Option<Staged>, Halt> {
        self.stage_path(path, meter)
    }

    fn scene(&self, animation: &Animation<'_>) -> Result<Scene> {
        let first_row =
            animation.states[0].downcast_ref::<String>().map_or(&*self.start, |row| row);
        scene(first_row.as_bytes(), animation)
    }
}
