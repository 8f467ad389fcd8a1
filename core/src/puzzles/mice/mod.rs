//! The leaning mice: a row in which each mouse steps or jumps only the way that it leans.

mod board;
mod facts;
mod march;
mod one_gap;
mod row;
pub(crate) mod scene;

use std::sync::Arc;

pub(crate) use row::read_row;

use self::board::Board;
use self::one_gap::OneGap;
use self::row::{GAP, LEFT, MAX_SLOTS, RIGHT};
use crate::model::{Error, Result, Shift};
use crate::puzzles::arguments::{Arguments, number};
use crate::puzzles::bits::Wide;
use crate::puzzles::shifts::{read_shifts, shift_among};
use crate::puzzles::{Endpoints, Family, Setup, read_endpoint};
use crate::space::{Space, erase};
use crate::text::counted;

/// Rows are held as they print, in `>`, `<` and `_`.
#[derive(Clone)]
pub(crate) struct Mice {
    start: Arc<str>,
    goal: Arc<str>,
    /// A goal that was not given follows the start's pieces.
    goal_given: bool,
    jump: u32,
    over_other_only: bool,
}

impl PartialEq for Mice {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.goal_key() == other.goal_key()
    }
}

impl Mice {
    pub fn from_arguments(text: &str) -> Result<Self> {
        let arguments = Arguments::parse(text, 2, &["gaps", "jump", "over"])?;
        let rights = number("the number of mice", arguments.counts.first().copied(), 3, 0, MAX_SLOTS)?;
        let lefts = number("the number of mice", arguments.counts.get(1).copied(), rights, 0, MAX_SLOTS)?;
        let gaps = number("gaps", arguments.value("gaps"), 1, 1, MAX_SLOTS)?;
        row::check_len((rights + gaps + lefts) as usize)?;
        Ok(Self {
            jump: number("jump", arguments.value("jump"), 1, 0, MAX_SLOTS)?,
            over_other_only: arguments.switch("over", ["any", "other"])?,
            ..Self::from_row(row::runs([(RIGHT, rights as usize), (GAP, gaps as usize), (LEFT, lefts as usize)]))
        })
    }

    pub fn from_row(row: String) -> Self {
        Self { goal: row::sorted(&row).into(), start: row.into(), goal_given: false, jump: 1, over_other_only: false }
    }

    fn has_one_gap_and_short_jumps(&self) -> bool {
        self.jump == 1 && row::count(&self.start, GAP) == 1
    }
}

impl Family for Mice {
    fn title(&self) -> String {
        let [rights, gaps, lefts] = [RIGHT, GAP, LEFT].map(|piece| row::count(&self.start, piece));
        format!("Mice: {rights} leaning right, {lefts} leaning left, {}", counted(gaps as u64, "gap"))
    }

    fn space(&self) -> Arc<dyn Space> {
        match self.start.len() {
            ..=one_gap::MAX_SLOTS if self.has_one_gap_and_short_jumps() => erase(OneGap::new(self)),
            ..=32 => erase(Board::<u32>::new(self)),
            33..=64 => erase(Board::<u64>::new(self)),
            _ => erase(Board::<Wide>::new(self)),
        }
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Setup> {
        let start = read_endpoint(ends.start, read_row)?.map_or_else(|| Arc::clone(&self.start), Arc::from);
        let given = read_endpoint(ends.goal, read_row)?
            .map(Arc::from)
            .or_else(|| self.goal_given.then(|| Arc::clone(&self.goal)));
        if let Some(goal) = given.as_ref().filter(|goal| row::sorted(goal) != row::sorted(&start)) {
            return Err(Error::input(format_args!(
                "the goal has {}, but the start has {}",
                row::pieces(goal),
                row::pieces(&start)
            )));
        }
        let (goal_given, goal) = (given.is_some(), given.unwrap_or_else(|| row::sorted(&start).into()));
        Ok(Setup::Mice(Self { start, goal, goal_given, ..*self }))
    }

    fn goal_key(&self) -> Option<Arc<str>> {
        Some(format!("{} {} {}", self.goal, self.jump, self.over_other_only).into())
    }

    fn read_moves(&self, text: &str) -> Option<Vec<String>> {
        read_shifts(text)
    }

    fn why_illegal(&self, state: &str, name: &str) -> String {
        let row = state.as_bytes();
        let (from, to) = match shift_among(name, row.len(), "slot") {
            Ok(Shift { from, to }) => (from as usize, to as usize),
            Err(why) => return why,
        };
        let between = &row[from.min(to) + 1..from.max(to)];
        if row[from] == GAP {
            format!("slot {} holds no mouse", from + 1)
        } else if row[to] != GAP {
            format!("slot {} is taken", to + 1)
        } else if (row[from] == RIGHT) != (from < to) {
            format!(
                "the mouse in slot {} leans {} and cannot go back",
                from + 1,
                if from < to { "left" } else { "right" }
            )
        } else if between.contains(&GAP) {
            "a mouse cannot jump over a gap".into()
        } else if between.len() > self.jump as usize {
            format!(
                "it jumps {} and the most is {}",
                if between.len() == 1 { "1 mouse".into() } else { format!("{} mice", between.len()) },
                self.jump
            )
        } else {
            "a mouse may jump only mice of the other kind".into()
        }
    }

    fn move_between(&self, before: &str, after: &str) -> Option<String> {
        let changes: Vec<_> =
            before.bytes().zip(after.bytes()).zip(1..).filter(|((old, new), _)| old != new).take(3).collect();
        match changes[..] {
            [((_, GAP), from), ((GAP, _), to)] | [((GAP, _), to), ((_, GAP), from)] => Some(format!("{from}-{to}")),
            _ => None,
        }
    }
}
