//! Pictures of reports and analyses.

use std::fmt::Display;

use mice_draw::{Animation, DrawingBudget, GraphView, Still};
use mice_search::model::{Error, Options, Outcome, Puzzle, Result};
use mice_search::store::Bitmap;

use super::analysis::{Analysis, moves_from};
use super::page::PageBuilder;
use super::picture::{Format, Picture, within};
use super::report::{Report, solve};
use super::solution::Solution;
use super::walkthrough::Walkthrough;
use crate::puzzles::AnyPuzzle;

/// About what a still picture keeps for each cell of a path.
const BYTES_PER_CELL_OF_A_PATH: usize = 32;

/// For a caller that gave no budget, running out of the machine's memory is an error.
fn or_error(outcome: Outcome<Picture>) -> Result<Picture> {
    match outcome {
        Outcome::Complete(picture) => Ok(picture),
        Outcome::Stopped { stop, .. } => Err(Error::input(stop)),
    }
}

/// What a picture of a solution shows.
struct Subject<'a> {
    puzzle: &'a AnyPuzzle,
    /// Without one, only the start is shown.
    path: Option<Solution>,
    explored: Option<&'a Bitmap>,
    caption: String,
}

impl Subject<'_> {
    fn draw(&self, format: Format, budget: &DrawingBudget) -> Result<Picture> {
        format.suits_solution(self.puzzle)?;
        if format == Format::Html {
            let mut page = PageBuilder::new(budget);
            page.add(self.puzzle, self.path.as_ref())?;
            return Picture::of_page(&page, self.puzzle);
        }
        match self.still(budget) {
            Some(still) if format == Format::Png => still.to_png(budget).map(Picture::new),
            Some(still) => still.to_svg(&self.caption, budget).map(Picture::new),
            None => self.animate(format, budget),
        }
    }

    fn still(&self, budget: &DrawingBudget) -> Option<Box<dyn Still + '_>> {
        let states = self.path.iter().flat_map(Solution::states);
        let mut states = states.take_while(|_| budget.hold(BYTES_PER_CELL_OF_A_PATH).is_ok());
        self.puzzle.family()?.still(&mut states, self.explored)
    }

    fn animate(&self, format: Format, budget: &DrawingBudget) -> Result<Picture> {
        let path = self.path.as_ref();
        let cells = self.puzzle.start().to_string().chars().count();
        Animation::check_size(path.map_or(0, Solution::length), cells)?;

        let Walkthrough { states, moves } = Walkthrough::new(self.puzzle, path, budget)?;
        let title = &self.puzzle.to_string();
        let caption = &self.caption;
        let animation = Animation { title, caption, moves, states, sheet: None, budget };
        if format == Format::Png
            && let Some(illustrator) = self.puzzle.illustrator()
        {
            let film = illustrator.film(&animation);
            return film.png(animation.moves.len(), budget).map(Picture::new);
        }
        animation.svg(self.puzzle.scene(&animation)?).map(Picture::new)
    }
}

/// A still picture of a puzzle's start, which gives nothing away.
pub fn draw_start(
    puzzle: &AnyPuzzle,
    format: Format,
    options: &Options,
) -> Result<Outcome<Picture>> {
    let subject = Subject { puzzle, path: None, explored: None, caption: String::new() };
    within(options, |budget| subject.draw(format, budget))
}

/// A page on which a puzzle is played from each of these starts, such as
/// [`generate`](crate::generate()) gives.
///
/// The timeout and the memory are for the whole page, and the other budgets for each solution.
pub fn draw_levels(
    puzzle: &AnyPuzzle,
    starts: &[impl Display],
    format: Format,
    options: &Options,
) -> Result<Outcome<Picture>> {
    format.suits_levels(starts.len())?;
    if starts.is_empty() {
        return Err(Error::input("there are no levels to draw"));
    }
    within(options, |budget| {
        let mut page = PageBuilder::new(budget);
        for start in starts {
            // Each level is dropped before the next, and its tables with it.
            let level = puzzle.with_ends(Some(&start.to_string()), None)?;
            let report = solve(&level, &budget.options_left())?;
            if let Some(stop) = report.stop {
                return Err(budget.stop(stop.reason));
            }
            page.add(&level, report.solution.as_ref())?;
        }
        Picture::of_page(&page, puzzle)
    })
}

impl<P: Puzzle> Report<P> {
    /// An animation of the solution, or a maze with its path and, if that was kept, what was
    /// explored. As HTML, a page on which the puzzle is played.
    pub fn draw(&self, format: Format) -> Result<Picture> {
        or_error(self.draw_within(format, &Options::new())?)
    }

    /// [`Self::draw`], within the options' time and memory.
    pub fn draw_within(&self, format: Format, options: &Options) -> Result<Outcome<Picture>> {
        let subject = Subject {
            puzzle: &self.puzzle,
            path: self.best_path().map(Solution::erased),
            explored: self.explored.as_ref(),
            caption: self.to_string(),
        };
        within(options, |budget| subject.draw(format, budget))
    }
}

impl<P: Puzzle> Solution<P> {
    /// An animation of these moves, or a maze with this path. As HTML, a page on which the puzzle
    /// is played.
    pub fn draw(&self, format: Format) -> Result<Picture> {
        or_error(self.draw_within(format, &Options::new())?)
    }

    /// [`Self::draw`], within the options' time and memory.
    pub fn draw_within(&self, format: Format, options: &Options) -> Result<Outcome<Picture>> {
        let subject = Subject {
            puzzle: &self.puzzle,
            path: Some(self.erased()),
            explored: None,
            caption: String::new(),
        };
        within(options, |budget| subject.draw(format, budget))
    }

    /// A maze with this path drawn in it, in the characters of its file where that was text.
    pub fn maze_text(&self) -> Result<String> {
        self.puzzle.maze_text(self.erased().states())
    }
}

impl<P: Puzzle> Analysis<P> {
    /// The state graph by depth, with the best solutions, doomed states and fatal moves marked.
    /// Where moves have costs, it shows them, and the best solutions are the cheapest.
    pub fn draw(&self, format: Format) -> Result<Picture> {
        or_error(self.draw_within(format, &Options::new())?)
    }

    /// [`Self::draw`], within the options' time and memory.
    pub fn draw_within(&self, format: Format, options: &Options) -> Result<Outcome<Picture>> {
        format.suits_graph()?;
        within(options, |budget| {
            let view = GraphView {
                title: &self.puzzle.to_string(),
                graph: &self.graph,
                has_costs: self.puzzle.space().capabilities().weighted,
                label: &|state| self.puzzle.rows(&self.graph.states.state(state)),
                moves: &|state| moves_from(&self.puzzle, &self.graph, state),
                budget,
            };
            let text = if format == Format::Dot { view.dot()? } else { view.svg()? };
            Ok(Picture::new(text))
        })
    }
}
