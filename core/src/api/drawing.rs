//! Pictures of reports and analyses.

use std::io::{self, Write};
use std::path::Path;

use super::analysis::{Analysis, moves_from};
use super::report::Report;
use super::solution::Solution;
use crate::draw::{Animation, GraphView};
use crate::model::{Error, Puzzle, Result};
use crate::puzzles::{AnyPuzzle, Cell, Maze, MazeView, Setup};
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

    /// Fails unless a solution of this puzzle can be drawn in this format.
    #[doc(hidden)]
    pub fn suits_solution(self, puzzle: &AnyPuzzle) -> Result<()> {
        match (self, puzzle.maze_size()) {
            (Self::Svg, _) | (Self::Png, Some(_)) => Ok(()),
            _ => Err(Error::unsupported("a solution is drawn as .svg, and a maze's also as .png")),
        }
    }

    /// Fails unless a state graph can be drawn in this format.
    #[doc(hidden)]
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

    /// Writes the file in one step, so that a failure leaves an existing one whole.
    pub fn save(&self, path: &Path) -> Result<()> {
        let write = || -> io::Result<()> {
            let target = path.canonicalize().unwrap_or_else(|_| path.into());
            let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            folder.metadata()?;
            let mut draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            if let Ok(existing) = target.metadata() {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            draft.write_all(&self.0)?;
            draft.persist(target).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| Error::io(path, &error))
    }
}

fn cells(maze: &Maze, path: Option<&Solution>) -> Vec<Cell> {
    path.iter().flat_map(|path| path.states()).filter_map(|state| maze.grid.floor_at(*state.downcast_ref()?)).collect()
}

fn draw(
    puzzle: &AnyPuzzle,
    path: Option<Solution>,
    explored: Option<&Bitmap>,
    caption: &str,
    format: Format,
) -> Result<Picture> {
    format.suits_solution(puzzle)?;
    if let Some(Setup::Maze(maze)) = puzzle.setup() {
        let view = MazeView::new(maze, cells(maze, path.as_ref()), explored);
        return Ok(Picture(if format == Format::Png { view.png()? } else { view.svg(caption)?.into() }));
    }
    let start = puzzle.start().to_string();
    Animation::check_size(path.as_ref().map_or(0, Solution::length), start.chars().count())?;
    let (moves, states) = path.map_or((Vec::new(), vec![start]), |path| {
        (path.moves().collect(), path.states().map(|state| state.to_string()).collect())
    });
    let animation = Animation { title: &puzzle.to_string(), caption, moves, states };
    let scene = match puzzle.setup() {
        Some(Setup::Mice(_)) => crate::puzzles::mice::scene::scene(&animation)?,
        Some(Setup::Coins(coins)) => crate::puzzles::coins::scene::scene(&animation, coins.on_pegs)?,
        Some(Setup::Rules(_)) => crate::puzzles::rules::scene::scene(&animation),
        _ => animation.text_scene(),
    };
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
        let Some(Setup::Maze(maze)) = self.puzzle.setup() else {
            return Err(Error::unsupported("this puzzle is no maze"));
        };
        Maze::text_with_path(maze, &cells(maze, Some(&self.erased())))
    }
}

impl<P: Puzzle> Analysis<P> {
    /// The state graph by depth, with solutions, doomed states and fatal moves marked.
    pub fn draw(&self, format: Format) -> Result<Picture> {
        format.suits_graph()?;
        let is_board = matches!(self.puzzle.setup(), Some(Setup::Rules(_)));
        let label = |state| {
            let text = self.graph.states.state(state).to_string();
            if is_board { text.split('/').map(str::to_owned).collect() } else { vec![text] }
        };
        let moves = |state| moves_from(&self.puzzle, &self.graph, state);
        let view = GraphView { title: &self.puzzle.to_string(), graph: &self.graph, label: &label, moves: &moves };
        Ok(Picture(if format == Format::Dot { view.dot()? } else { view.svg()? }.into()))
    }
}
