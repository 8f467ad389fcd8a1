//! Pictures of reports and analyses.

use std::path::Path;

use super::analysis::{Analysis, moves_from};
use super::report::Report;
use super::solution::Solution;
use crate::draw::{Animation, GraphView};
use crate::model::{Error, Puzzle, Result};
use crate::puzzles::AnyPuzzle;
use crate::runtime::files;
use crate::store::Bitmap;
use crate::text::quoted;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For solutions, mazes and graphs.
    Svg,
    /// For mazes.
    Png,
    /// For graphs, to be laid out by Graphviz.
    Dot,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("dot" | "gv") => Ok(Self::Dot),
            _ => Err(Error::input(format_args!(
                "cannot draw {}: end the name in .svg, .png or .dot",
                quoted(&path.to_string_lossy())
            ))),
        }
    }

    /// Fails unless a solution of this puzzle can be drawn in this format. Ask before spending a search on it.
    pub fn suits_solution(self, puzzle: &AnyPuzzle) -> Result<()> {
        match (self, puzzle.family().and_then(|family| family.still(&mut std::iter::empty(), None))) {
            (Self::Svg, _) | (Self::Png, Some(_)) => Ok(()),
            _ => Err(Error::unsupported("a solution is drawn as .svg, and a maze's also as .png")),
        }
    }

    /// Fails unless a state graph can be drawn in this format. Ask before spending a search on it.
    pub fn suits_graph(self) -> Result<()> {
        if self == Self::Png { Err(Error::unsupported("a graph is drawn as .svg or .dot")) } else { Ok(()) }
    }
}

/// A finished picture.
pub struct Picture(Vec<u8>);

impl Picture {
    /// The bytes of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Writes the file in one step, so that a failure leaves an existing one whole. A pipe is written to.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::save(path, &self.0).map_err(|error| Error::io(path, &error))
    }
}

fn draw(
    puzzle: &AnyPuzzle,
    path: Option<Solution>,
    explored: Option<&Bitmap>,
    caption: &str,
    format: Format,
) -> Result<Picture> {
    format.suits_solution(puzzle)?;
    let mut states = path.iter().flat_map(Solution::states);
    if let Some(still) = puzzle.family().and_then(|family| family.still(&mut states, explored)) {
        return Ok(Picture(if format == Format::Png { still.to_png()? } else { still.to_svg(caption)?.into() }));
    }
    Animation::check_size(path.as_ref().map_or(0, Solution::length), puzzle.start().to_string().chars().count())?;
    let moves = path.iter().flat_map(Solution::moves).collect();
    let states = if path.is_some() { states.collect() } else { vec![puzzle.start()] };
    let animation = Animation { title: &puzzle.to_string(), caption, moves, states };
    let scene = puzzle.family().map_or_else(|| Ok(animation.text_scene()), |family| family.scene(&animation))?;
    Ok(Picture(animation.svg(scene)?.into()))
}

impl<P: Puzzle> Report<P> {
    /// An animation of the solution, or a maze with its path and, if that was kept, what was explored.
    pub fn draw(&self, format: Format) -> Result<Picture> {
        draw(&self.puzzle, self.path().map(Solution::erased), self.explored.as_ref(), &self.to_string(), format)
    }
}

impl<P: Puzzle> Solution<P> {
    /// An animation of these moves, or a maze with this path.
    pub fn draw(&self, format: Format) -> Result<Picture> {
        draw(&self.puzzle, Some(self.erased()), None, "", format)
    }

    /// A maze with this path drawn in it, in the characters of its file where that was text.
    pub fn maze_text(&self) -> Result<String> {
        self.puzzle.maze_text(self.erased().states())
    }
}

impl<P: Puzzle> Analysis<P> {
    /// The state graph by depth, with solutions, doomed states and fatal moves marked.
    pub fn draw(&self, format: Format) -> Result<Picture> {
        format.suits_graph()?;
        let label = |state| self.puzzle.rows(&self.graph.states.state(state));
        let moves = |state| moves_from(&self.puzzle, &self.graph, state);
        let view = GraphView { title: &self.puzzle.to_string(), graph: &self.graph, label: &label, moves: &moves };
        Ok(Picture(if format == Format::Dot { view.dot()? } else { view.svg()? }.into()))
    }
}
