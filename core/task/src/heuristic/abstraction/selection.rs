//! Which abstractions are tried, for a limit on their states.
//!
//! A *pattern* says what an abstraction keeps of a state. By *merging* it keeps a few values, and
//! all others become one, the *background*. By *projection* it keeps a few variables.
//!
//! A poor choice costs only speed. Patterns are filled greedily: with what the goal speaks of, in
//! the goal's order, since neighbours get in each other's way most.
//!
//! A value is *distinct* in a pattern if it is kept apart from the background, and *owned* if the
//! pattern also pays for its moves. Say the goal names the tiles 1 to 5, and the gap and three
//! tiles fit:
//!
//! ```text
//! owned      distinct
//! 1, 2, 3    gap, 1, 2, 3
//! 4, 5       gap, 4, 5, 1     the room that is left goes to tile 1
//! ```

use std::collections::VecDeque;

use mice_search::model::{Halt, Meter};

use super::pattern::Pattern;
use super::relaxation::Shape;
use super::survey::{
    Mentions, background_of, is_needed_by_most, neighbours, placements_of, shifts,
};
use crate::explanation::{Culprit, Obstacle};
use crate::inference::conservation::is_conserved;
use crate::model::{Task, Value, Values, Var};

/// The most databases that one estimate reads.
pub(super) const MAX_PATTERNS: usize = 16;
/// Past these, it takes too long to make even a small abstraction.
const MAX_OPERATORS: usize = 200_000;
const MAX_FACTS: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::heuristic) enum Method {
    /// All variables are kept, and a few values.
    Merging,
    /// All values are kept, and a few variables.
    Projection,
}

/// Patterns whose databases can be added up. They have one background.
#[derive(Clone, PartialEq)]
pub(in crate::heuristic) struct Patterns {
    pub(super) list: Vec<Pattern>,
    pub(super) method: Method,
    /// The limit for which they were chosen.
    pub(super) max_states: usize,
    /// The most values or variables that one of them keeps.
    pub(super) largest: usize,
    /// About how many states they have together.
    pub states: f64,
}

impl Patterns {
    pub fn are_those_of(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

/// What is known of a task and a start, from which patterns are chosen.
pub(crate) struct Selector {
    domains: Vec<Values>,
    background: Value,
    /// By value: in about how many ways its pieces can lie.
    placements: Vec<f64>,
    /// The values that the start holds once, and that no move makes or destroys.
    lone_pieces: Values,
    /// The lone pieces that most operators need, such as a player or a gap.
    movers: Values,
    /// The other values that may be kept: those of which the goal speaks, and the rest.
    wanted: Vec<Value>,
    bystanders: Vec<Value>,
    /// The variables of which the goal speaks, unless variables must not be forgotten.
    goal_vars: Vec<Var>,
    /// For each variable, those that come next to it among the conditions of some operator.
    neighbours: Vec<Vec<Var>>,
}

impl Selector {
    /// Whether abstractions can be made of this task at all.
    pub fn check(task: &Task) -> Result<(), Obstacle> {
        if let Some(index) = task.actions.iter().position(|action| Shape::of(action).is_none()) {
            return Err(Culprit::Action(index).because("has too many stages"));
        }
        let facts = task.domains.len() * task.value_count();
        if task.operators.len() > MAX_OPERATORS || facts > MAX_FACTS {
            return Err(Culprit::Puzzle.because("is too large: it lays too many rules or symbols"));
        }
        if facts == 0 {
            return Err(Culprit::Puzzle.because("has nothing that can move"));
        }
        Ok(())
    }

    /// For a task that passes [`Self::check`].
    pub(in crate::heuristic) fn new(
        task: &Task,
        start: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let count_of = |value: Value| start.iter().filter(|&&held| held == value).count();
        // What a rigid piece leaves behind when it moves.
        let blanks: Values = shifts(task).map(|shift| shift.blank).collect();
        let has_rigid_pieces = !blanks.is_empty();
        // Pieces that the search renames would be looked up under another's name.
        let renamed: Values = task.interchangeable.iter().flatten().copied().collect();
        let keepable = task.values() - blanks - renamed;

        let mut placements = Vec::new();
        for value in 0..task.value_count() as Value {
            placements.push(placements_of(task, value, count_of(value)));
            meter.tick(task.operators.len() + start.len())?;
        }

        let mut movers = Values::NONE;
        let mut lone_pieces = Values::NONE;
        for value in keepable.iter().filter(|&value| count_of(value) == 1) {
            if is_needed_by_most(task, value) {
                movers |= Values::only(value);
            }
            if !has_rigid_pieces && is_conserved(task, Values::only(value)) {
                lone_pieces |= Values::only(value);
            }
            meter.tick(task.operators.len())?;
        }
        let background = blanks.iter().next().unwrap_or_else(|| background_of(task, count_of));

        let eligible = keepable - movers - Values::only(background);
        let mut mentions = Mentions::new(task, eligible, background);
        mentions.read(&task.goal);
        meter.tick(task.goal.work())?;

        // Those that add the fewest states come first.
        let mut bystanders: Vec<Value> = mentions.unseen.iter().collect();
        bystanders.sort_by(|&one, &other| {
            placements[usize::from(one)].total_cmp(&placements[usize::from(other)])
        });
        Ok(Self {
            domains: task.domains.clone(),
            background,
            placements,
            lone_pieces,
            movers: movers - Values::only(background),
            wanted: if mentions.values.is_empty() { bystanders.clone() } else { mentions.values },
            bystanders,
            // The step of a rigid piece needs all variables kept.
            goal_vars: if has_rigid_pieces { Vec::new() } else { mentions.vars },
            neighbours: neighbours(task, meter)?,
        })
    }

    /// `None` if there is no pattern of at most about `max_states`.
    pub(in crate::heuristic) fn patterns(
        &self,
        method: Method,
        max_states: usize,
    ) -> Option<Patterns> {
        let mut patterns =
            Patterns { list: Vec::new(), method, max_states, largest: 0, states: 0.0 };
        match method {
            Method::Merging => self.merge(&mut patterns),
            Method::Projection => self.project(&mut patterns),
        }
        if patterns.list.is_empty() { None } else { Some(patterns) }
    }

    /// About how many states an abstraction has that keeps these values.
    fn states_with(&self, values: Values) -> f64 {
        let mut states = 1.0;
        for (placed, value) in values.iter().enumerate() {
            let free_share = 1.0 - placed as f64 / self.domains.len() as f64;
            states *= (self.placements[usize::from(value)] * free_share).max(1.0);
        }
        states
    }

    /// Splits the wanted values into the groups that patterns own. Each group is filled in turn,
    /// and leaves room for the movers.
    fn owned_groups(&self, fits: impl Fn(Values) -> bool) -> Vec<Values> {
        let mut groups = Vec::<Values>::new();
        for piece in self.wanted.iter().map(|&value| Values::only(value)) {
            match groups.last_mut() {
                Some(group) if fits(*group | piece | self.movers) => *group |= piece,
                _ if fits(piece) => groups.push(piece),
                _ => {}
            }
        }
        if groups.is_empty() && !self.movers.is_empty() && fits(self.movers) {
            groups.push(Values::NONE);
        }
        groups.truncate(MAX_PATTERNS);
        groups
    }

    /// Makes a pattern for each group of values.
    fn merge(&self, patterns: &mut Patterns) {
        let max_states = patterns.max_states as f64;
        let fits = |values: Values| self.states_with(values) <= max_states;
        for owned in self.owned_groups(fits) {
            // Room that is left goes to pieces that the pattern does not own.
            let mut distinct = owned;
            let others = self.wanted.iter().chain(&self.bystanders).copied();
            for piece in self.movers.iter().chain(others).map(Values::only) {
                if fits(distinct | piece) {
                    distinct |= piece;
                }
            }
            patterns.states += self.states_with(distinct);
            patterns.largest = patterns.largest.max(distinct.iter().count());
            let is_kept = vec![true; self.domains.len()];
            patterns.list.push(Pattern {
                is_kept,
                distinct,
                background: self.background,
                owned,
                has_only_lone_pieces: distinct.is_subset_of(self.lone_pieces),
            });
        }
    }

    /// Grows each pattern from a variable of the goal, breadth first. They do not overlap.
    fn project(&self, patterns: &mut Patterns) {
        let values = self.domains.iter().fold(Values::NONE, |all, &domain| all | domain);
        let distinct = values - Values::only(self.background);
        let mut is_taken = vec![false; self.domains.len()];
        for &seed in &self.goal_vars {
            let mut is_kept = vec![false; self.domains.len()];
            let mut size = 0;
            let mut states = 1;
            let mut queue = VecDeque::from([seed]);
            while let Some(var) = queue.pop_front() {
                let more_states = states * self.domains[var].iter().count();
                if !is_taken[var] && more_states <= patterns.max_states {
                    is_taken[var] = true;
                    is_kept[var] = true;
                    size += 1;
                    states = more_states;
                    queue.extend(&self.neighbours[var]);
                }
            }
            if size == 0 {
                continue;
            }
            patterns.states += states as f64;
            patterns.largest = patterns.largest.max(size);
            patterns.list.push(Pattern {
                is_kept,
                distinct,
                background: self.background,
                owned: Values::ALL,
                has_only_lone_pieces: false,
            });
            if patterns.list.len() == MAX_PATTERNS {
                break;
            }
        }
    }
}
