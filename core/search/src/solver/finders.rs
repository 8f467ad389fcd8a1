//! Which searches for any solution a puzzle has, and in what order they are tried.
//!
//! They form up to two *teams*. The first has the finder that suits the puzzle's rules, if there is
//! one. The second has greedy search and beam search, and once there is a solution, a shortener.
//! The members of a team share the work evenly.

use std::collections::VecDeque;
use std::sync::Arc;

use super::beam::Beam;
use super::greedy::GreedyWithQueue;
use super::shorten::Shortener;
use super::stepwise::StepwiseFinder;
use crate::model::{Halt, Meter, Reason};
use crate::space::{Finder, HeuristicFactory, Incumbent, Prospect, Route, Space};

/// A finder, and the work that it has done.
struct Member {
    finder: Box<dyn Finder>,
    work: u64,
}

/// Finders that share the work evenly. A turn may run over, so whoever has done least goes next.
#[derive(Default)]
struct Team(Vec<Member>);

impl Team {
    /// A finder that joins late is not owed the time before.
    fn join(&mut self, finder: Box<dyn Finder>) {
        let work = self.0.iter().map(|member| member.work).min().unwrap_or(0);
        self.0.push(Member { finder, work });
    }

    /// The index of the member that has done least.
    fn next(&self) -> Option<usize> {
        (0..self.0.len()).min_by_key(|&index| self.0[index].work)
    }
}

/// All the finders of a puzzle, as one. A team begins when the one before has nothing left to try.
pub(super) struct Finders {
    teams: VecDeque<Team>,
    /// It joins the last team once there is a solution.
    shortener: Option<Shortener>,
}

impl Finders {
    /// A family's construction needs no search, so it goes to the incumbent at once.
    pub fn new(
        space: &Arc<dyn Space>,
        factory: Option<&Arc<dyn HeuristicFactory>>,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        if let Some(first) = space.first_solution() {
            incumbent.offer(Route::constructed(&first.construction, first.length));
        }

        let mut teams = VecDeque::new();
        if let Some(analysis) = space.task_analysis() {
            match analysis.finder(meter) {
                Ok(Some(finder)) => teams.push_back(Team(vec![Member { finder, work: 0 }])),
                Ok(None) | Err(Halt::Stop(Reason::MaxMemory | Reason::MaxStates)) => {}
                Err(halt) => return Err(halt),
            }
        }

        let mut shortener = None;
        let has_heuristic = factory.is_some() || meter.options.heuristic.is_some();
        if has_heuristic || space.capabilities().has_closeness {
            let mut general = Team::default();
            general.join(Box::new(StepwiseFinder::<GreedyWithQueue>::new(space, factory.cloned())));
            general.join(Box::new(StepwiseFinder::<Beam>::new(space, factory.cloned())));
            teams.push_back(general);
            shortener = Some(Shortener::new(Arc::clone(space), None));
        }
        Ok(Self { teams, shortener })
    }
}

impl Finder for Finders {
    fn run(
        &mut self,
        work: u64,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<Prospect, Halt> {
        let is_last_team = self.teams.len() == 1;
        let Some(team) = self.teams.front_mut() else { return Ok(Prospect::NothingLeft) };
        if is_last_team
            && incumbent.route().is_some()
            && let Some(shortener) = self.shortener.take()
        {
            team.join(Box::new(shortener));
        }
        let Some(index) = team.next() else {
            self.teams.pop_front();
            return Ok(Prospect::MoreToTry);
        };
        let member = &mut team.0[index];
        let before = meter.stats.expanded;
        match member.finder.run(work, incumbent, meter) {
            Ok(Prospect::MoreToTry) => member.work += (meter.stats.expanded - before).max(1),
            Ok(Prospect::NothingLeft) | Err(Halt::Stop(Reason::MaxMemory | Reason::MaxStates)) => {
                team.0.remove(index);
            }
            Err(halt) => return Err(halt),
        }
        Ok(Prospect::MoreToTry)
    }
}
