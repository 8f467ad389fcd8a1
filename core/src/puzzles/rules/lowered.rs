//! One puzzle of a classic, lowered to rules. The rules do the searching, and the classic the
//! reading and the showing.

use std::sync::{Arc, Mutex, PoisonError};

use mice_draw::Illustrator;
use mice_rules::syntax::{Board, Definition, Goal, Picture, RuleSet, read_rule_set};
use mice_search::model::{Halt, Meter, Result, State};
use mice_search::space::Space;

use super::classic::Classic;
use super::family::Rules;
use super::scene::Illustration;
use crate::puzzles::arrangements::Arrangements;
use crate::puzzles::ends::{Endpoint, Endpoints, read_endpoint};
use crate::puzzles::family::{Family, LevelKey, LevelLine, LevelReader, NamedHeuristic};
use crate::puzzles::published::Published;
use crate::puzzles::reading::{GoalOrigin, Reading};
use crate::puzzles::staged::{MATCH_THE_GOAL, Staged};

/// For how many different goals the starts of a batch may share what is compiled.
const GOALS_KEPT: usize = 8;

/// What a puzzle shares with all that are made from it with other ends, such as those of a batch.
struct Lowering {
    classic: Arc<dyn Classic>,
    rules: Arc<RuleSet>,
    /// A puzzle for each of the last few goals, the latest first.
    by_goal: Mutex<Vec<Rules>>,
}

impl Lowering {
    /// A start whose goal has been seen lately may share the task of that puzzle.
    fn rules_for(&self, start: Board, given_goal: Option<&Picture>) -> Result<Rules> {
        let goal = match given_goal {
            Some(symbols) => Goal::picture(Board::new(symbols.clone(), &self.rules).pieces),
            None => self.classic.usual_goal(&start)?,
        };
        let mut by_goal = self.by_goal.lock().unwrap_or_else(PoisonError::into_inner);
        let has_this_goal = |known: &&Rules| {
            let (known_goal, _) = &known.definition().goals[0];
            *known_goal == goal
        };
        if let Some(known) = by_goal.iter().find(has_this_goal) {
            return known.starting_at(start);
        }
        let rules = Rules::new(Definition { start, goals: [(goal, None)].into() })?;
        by_goal.insert(0, rules.clone());
        by_goal.truncate(GOALS_KEPT);
        Ok(rules)
    }
}

/// One puzzle of a classic.
#[derive(Clone)]
pub(crate) struct Lowered {
    lowering: Arc<Lowering>,
    rules: Rules,
    given_goal: Option<Arc<Picture>>,
    /// Which level of its file it is.
    heading: Option<String>,
}

impl PartialEq for Lowered {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Lowered {
    pub fn new(classic: impl Classic + 'static, start: Picture) -> Result<Self> {
        let classic = Arc::new(classic);
        let rules = Arc::new(RuleSet {
            dialect: Some(classic.clone()),
            ..read_rule_set(&classic.rules())?
        });
        let lowering = Arc::new(Lowering { classic, rules, by_goal: Mutex::default() });
        let rules = lowering.rules_for(Board::new(start, &lowering.rules), None)?;
        Ok(Self { lowering, rules, given_goal: None, heading: None })
    }

    /// The same puzzle, with a heading that says which level it is.
    pub fn headed(self, heading: String) -> Self {
        Self { heading: Some(heading), ..self }
    }

    /// The same puzzle with the ends that are given.
    pub fn between(&self, start: Option<Picture>, goal: Option<Endpoint<'_>>) -> Result<Self> {
        let Lowering { classic, rules, .. } = &*self.lowering;
        let new_goal = read_endpoint(goal, |text| classic.read_goal(text))?;
        let mut puzzle = self.clone();
        let start = match start {
            Some(symbols) => {
                puzzle.heading = None;
                Board::new(symbols, rules)
            }
            None => self.rules.start().clone(),
        };

        if let Some(goal) = new_goal {
            puzzle.rules = self.lowering.rules_for(start, Some(&goal))?;
            puzzle.given_goal = Some(Arc::new(goal));
        } else if self.given_goal.is_some() {
            puzzle.rules = self.rules.starting_at(start)?;
        } else {
            // The usual goal depends on the start.
            puzzle.rules = self.lowering.rules_for(start, None)?;
        }
        Ok(puzzle)
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn classic(&self) -> &dyn Classic {
        &*self.lowering.classic
    }
}

impl Family for Lowered {
    fn title(&self) -> String {
        let title = self.classic().title(self.rules.start());
        match &self.heading {
            Some(heading) => format!("{title}; {heading}"),
            None => title,
        }
    }

    fn reading(&self) -> Reading {
        let mut reading = self.classic().reading(self.rules.start());
        if let Some(goal) = &self.given_goal {
            reading.goal = self.classic().rows(goal).join("/");
            reading.goal_from = GoalOrigin::Given.name();
        }
        reading
    }

    fn space(&self, meter: &mut Meter) -> Result<Arc<dyn Space>, Halt> {
        self.rules.space(meter)
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Option<Arc<dyn Family>>> {
        if ends.is_empty() {
            return Ok(None);
        }
        let start = read_endpoint(ends.start, |text| self.classic().read_board(text))?;
        Ok(Some(Arc::new(self.between(start, ends.goal)?)))
    }

    fn with_start(&self, start: &State) -> Option<Arc<dyn Family>> {
        Some(Arc::new(Self { rules: self.rules.resumed_at(start)?, ..self.clone() }))
    }

    fn counting_moves(&self) -> Option<Arc<dyn Family>> {
        self.rules.counting_moves()
    }

    fn heuristics(&self) -> Vec<NamedHeuristic> {
        self.classic().heuristics(self.rules.start(), self.given_goal.as_deref())
    }

    fn arrangements(&self) -> Option<Box<dyn Arrangements>> {
        self.rules.arrangements()
    }

    fn level_key(&self) -> Option<LevelKey<'_>> {
        self.rules.level_key()
    }

    fn identity(&self) -> Option<Arc<str>> {
        self.rules.identity()
    }

    fn goal_key(&self) -> Option<Arc<str>> {
        self.rules.goal_key()
    }

    fn level_reader(&self, line: &LevelLine<'_>) -> Option<Box<dyn LevelReader>> {
        // A blank line does not show the form of a list, and JSON is not the classic's own.
        if line.text.is_empty() || line.text.trim_start().starts_with('{') {
            return None;
        }
        self.classic().level_reader(self)
    }

    fn split_listed<'a>(&self, line: &'a str) -> (&'a str, Option<Published>) {
        self.classic().split_listed(line)
    }

    fn rows(&self, state: &State) -> Vec<String> {
        let Some(board) = state.downcast_ref::<Board>() else { return Vec::new() };
        self.classic().rows(&board.symbols())
    }

    fn board(&self, state: &State) -> String {
        let Some(board) = state.downcast_ref::<Board>() else { return String::new() };
        self.classic().board(&board.symbols())
    }

    fn about(&self) -> Option<String> {
        let classic = self.classic();
        let aim = if self.given_goal.is_some() { MATCH_THE_GOAL } else { classic.aim_in_words() };
        Some(format!("{} {aim}", classic.moves_in_words()))
    }

    fn staged(&self, path: &[State], meter: &mut Meter) -> Result<Option<Staged>, Halt> {
        self.rules.staged_in(self.classic(), path, meter)
    }

    fn illustrator(&self) -> Option<Box<dyn Illustrator + '_>> {
        Some(Box::new(Illustration::new(self.rules.definition(), self.classic())))
    }
}
