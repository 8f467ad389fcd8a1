//! Puts puzzles on a page: each one's rules if a page can run them, or else its state graph if that
//! fits, and a solution in any case.
//!
//! Rules and graphs may take half of the time and half of the memory. The rest is kept for what a
//! page cannot do without: the solutions, and writing it.

mod graph;

use mice_draw::DrawingBudget;
use mice_draw::page::{Cover, Level, Page};
use mice_search::model::{Error, Halt, Meter, Move, Puzzle, Reason, Result};
use mice_search::text::{counted, grouped};

use self::graph::{graph_of_path, whole_graph};
use super::solution::Solution;
use super::walkthrough::Walkthrough;
use crate::puzzles::{AnyPuzzle, Staged};

const MAX_SOLUTION_MOVES: u64 = 100_000;
/// The letters of all the states of all the solutions on a page.
const MAX_SOLUTION_LETTERS: u64 = 8_000_000;

pub(super) struct PageBuilder<'a> {
    page: Page,
    /// That of the first level.
    cover: Option<Cover>,
    letters_left: u64,
    budget: &'a DrawingBudget,
    /// The half of the budget for rules and graphs.
    meter: Meter,
    /// For each level that cannot be played, why not.
    obstacles: Vec<String>,
}

impl<'a> PageBuilder<'a> {
    pub fn new(budget: &'a DrawingBudget) -> Self {
        let whole = budget.options_left();
        let mut half = whole.clone().max_memory(whole.memory_budget() / 2);
        half.timeout = whole.timeout.map(|timeout| timeout / 2);
        Self {
            page: Page::default(),
            cover: None,
            letters_left: MAX_SOLUTION_LETTERS,
            budget,
            meter: Meter::new(&half),
            obstacles: Vec::new(),
        }
    }

    pub fn html(&self, title: &str) -> Result<Vec<u8>> {
        self.page.html(title, self.cover.as_ref().expect("a page has a level"), self.budget)
    }

    /// Says so if some levels cannot be played.
    pub fn warning(&self) -> Option<String> {
        let obstacle = self.obstacles.first()?;
        let levels = counted(self.obstacles.len() as u64, "level");
        Some(format!("{levels} on the page can be watched but not played, as {obstacle}"))
    }

    /// Adds a level, with a way from its start to step through.
    pub fn add(&mut self, puzzle: &AnyPuzzle, path: Option<&Solution>) -> Result<()> {
        self.make_room(puzzle, path.map_or(0, Solution::length))?;
        let walkthrough = Walkthrough::new(puzzle, path, self.budget)?;

        let mut why = None;
        let staged = match self.playable(puzzle, &walkthrough)? {
            Ok(staged) => staged,
            Err(obstacle) => {
                why = Some(format!("This cannot be played here, as {obstacle}."));
                self.obstacles.push(obstacle);
                graph_of_path(puzzle, &walkthrough, self.budget)?
            }
        };

        let Staged { game, start, states } = staged;
        self.budget.hold(states.iter().map(|state| size_of_val(&**state)).sum())?;
        let optimal_path = path.filter(|path| path.is_optimal());
        let level = Level {
            game: self.page.add_game(&game, self.budget)?,
            states,
            costs: walkthrough.moves.iter().map(Move::cost).collect(),
            best: optimal_path.map(|path| path.cost().as_f64()),
            why,
        };
        self.page.levels.push(level);
        if self.cover.is_none() {
            let about = puzzle.family().and_then(|family| family.about());
            self.cover = Some(Cover { about, start, goal: game.goal });
        }
        Ok(())
    }

    /// Fails if a solution of this length does not fit.
    fn make_room(&mut self, puzzle: &AnyPuzzle, length: u64) -> Result<()> {
        let letters = puzzle.start().to_string().chars().count().max(1) as u64;
        let most = MAX_SOLUTION_MOVES.min(self.letters_left / letters);
        if length > most {
            let moves = counted(length, "move");
            let what = format_args!("a solution of {moves} is too long for a page");
            return Err(Error::limit(what, grouped(most)));
        }
        self.letters_left -= length * letters;
        Ok(())
    }

    /// The puzzle as a game. The inner error says in words why it can only be watched, and the
    /// outer one fails the whole page.
    fn playable(
        &mut self,
        puzzle: &AnyPuzzle,
        path: &Walkthrough,
    ) -> Result<Result<Staged, String>> {
        if puzzle.family().is_some_and(|family| !family.is_playable_on_a_page()) {
            return Ok(Err("only the game's own engine has its rules".to_owned()));
        }
        match self.rules_or_graph(puzzle, path) {
            Ok(staged) => Ok(Ok(staged)),
            Err(Halt::Fail(error)) => Err(error),
            Err(Halt::Stop(reason @ (Reason::Timeout | Reason::MaxMemory))) => {
                Ok(Err(format!("the page was made within a {reason} that did not allow it")))
            }
            Err(Halt::Stop(Reason::Cancelled)) => Err(self.budget.stop(Reason::Cancelled)),
            Err(_) => Ok(Err("it has more positions than fit on a page".to_owned())),
        }
    }

    fn rules_or_graph(&mut self, puzzle: &AnyPuzzle, path: &Walkthrough) -> Result<Staged, Halt> {
        if let Some(family) = puzzle.family()
            && let Some(staged) = family.staged(&path.states, &mut self.meter)?
        {
            return Ok(staged);
        }
        whole_graph(puzzle, &path.states, self.budget, &mut self.meter)
    }
}
