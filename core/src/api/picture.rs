//! The formats of pictures, what each can show, and a finished picture.

use std::path::Path;

use mice_draw::DrawingBudget;
use mice_search::model::{Error, Options, Outcome, Result};
use mice_search::runtime::files;
use mice_search::text::{counted, quoted};

use super::page::PageBuilder;
use crate::puzzles::AnyPuzzle;

const MAX_LEVELS_ON_A_PAGE: usize = 200;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For solutions, mazes and graphs.
    Svg,
    /// For mazes, and for solutions of rule puzzles and the classics, which are animated.
    Png,
    /// For graphs, to be laid out by Graphviz.
    Dot,
    /// For solutions and levels: a page on which the puzzle is played, which needs no other file.
    Html,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().map(|text| text.to_string_lossy().to_lowercase());
        match extension.as_deref() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("dot" | "gv") => Ok(Self::Dot),
            Some("html" | "htm") => Ok(Self::Html),
            _ => Err(Error::input(format_args!(
                "cannot draw {}: end the name in .html, .svg or .png, or for a state graph in \
                 .svg or .dot",
                quoted(&path.to_string_lossy())
            ))),
        }
    }

    /// Fails unless a solution of this puzzle can be drawn in this format. Ask before spending a
    /// search on it.
    pub fn suits_solution(self, puzzle: &AnyPuzzle) -> Result<()> {
        match self {
            Self::Svg | Self::Html => Ok(()),
            Self::Png if puzzle.maze_size().is_some() || puzzle.illustrator().is_some() => Ok(()),
            _ => Err(Error::unsupported(
                "a solution is drawn as .svg or .html, and on a maze or a board also as .png",
            )),
        }
    }

    /// Fails unless a state graph can be drawn in this format. Ask before spending a search on it.
    pub fn suits_graph(self) -> Result<()> {
        match self {
            Self::Svg | Self::Dot => Ok(()),
            _ => Err(Error::unsupported("a graph is drawn as .svg or .dot")),
        }
    }

    /// Fails unless so many levels can be drawn in this format. Ask before spending a search on
    /// them.
    pub fn suits_levels(self, count: usize) -> Result<()> {
        if self != Self::Html {
            return Err(Error::unsupported("levels are drawn as .html"));
        }
        if count > MAX_LEVELS_ON_A_PAGE {
            let levels = counted(count as u64, "level");
            let what = format_args!("{levels} are too many for a page");
            return Err(Error::limit(what, MAX_LEVELS_ON_A_PAGE));
        }
        Ok(())
    }
}

/// A finished picture.
pub struct Picture {
    bytes: Vec<u8>,
    pub(super) warning: Option<String>,
}

impl Picture {
    pub(super) fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), warning: None }
    }

    pub(super) fn of_page(page: &PageBuilder<'_>, puzzle: &AnyPuzzle) -> Result<Self> {
        Ok(Self { bytes: page.html(&puzzle.to_string())?, warning: page.warning() })
    }

    /// The bytes of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What was left out to keep within the budget, if anything.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Writes the file in one step, so that a failure leaves an existing one whole. A pipe is
    /// written to.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::save(path, &self.bytes).map_err(|error| Error::io(path, &error))
    }
}

/// Draws within the time and memory that the options allow.
pub(super) fn within(
    options: &Options,
    draw: impl FnOnce(&DrawingBudget) -> Result<Picture>,
) -> Result<Outcome<Picture>> {
    let budget = DrawingBudget::new(options);
    let drawn = draw(&budget);
    budget.outcome(drawn)
}
