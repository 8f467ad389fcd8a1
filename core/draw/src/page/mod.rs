//! A page on which a puzzle is played. It is one file, with its data, its style and its script.
//!
//! The script is in four folders. `rules/` lists the moves of a position, and works out hints.
//! `layouts/` turns positions into pieces, and moves into the ways that those go. `controllers/`
//! turns gestures into moves. `app/` is the page round them.

mod drawing;
mod game;
mod grid;
mod json;
mod places;
mod task;

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::GzEncoder;
use mice_search::model::{Error, Result};

pub use self::drawing::Drawing;
pub use self::game::{Edge, Explanation, Game, Layout, Level, MazeRules, Node, PageState, Rules};
pub use self::grid::{Grid, GridShape, ShapeCell, Verb};
use self::json::CheckedWriter;
pub use self::places::{Manner, Place, Places, Token, TokenKind};
pub use self::task::TaskRules;
use super::budget::{DrawingBudget, Output};
use super::svg::escaped;
use super::theme::repainting;

const TEMPLATE: &str = include_str!("page.html");
const STYLES: &[&str] = &[
    include_str!("style/theme.css"),
    include_str!("style/layout.css"),
    include_str!("style/controls.css"),
    include_str!("style/dialogs.css"),
    include_str!("style/board.css"),
];
/// They share one scope, and only the last does more than declare.
const SCRIPTS: &[&str] = &[
    include_str!("geometry.js"),
    include_str!("rules/operators.js"),
    include_str!("rules/travel.js"),
    include_str!("rules/task.js"),
    include_str!("rules/maze.js"),
    include_str!("rules/graph.js"),
    include_str!("rules/survey.js"),
    include_str!("rules/adviser.js"),
    include_str!("rules/attempt.js"),
    include_str!("layouts/tracks.js"),
    include_str!("layouts/grid.js"),
    include_str!("layouts/grid-follower.js"),
    include_str!("layouts/grid-moves.js"),
    include_str!("layouts/places.js"),
    include_str!("layouts/maze.js"),
    include_str!("layouts/frames.js"),
    include_str!("controllers/controller.js"),
    include_str!("controllers/grid.js"),
    include_str!("controllers/grid-keys.js"),
    include_str!("controllers/grid-drag.js"),
    include_str!("controllers/places.js"),
    include_str!("controllers/ferry.js"),
    include_str!("controllers/maze.js"),
    include_str!("app/elements.js"),
    include_str!("app/words.js"),
    include_str!("app/board.js"),
    include_str!("app/marks.js"),
    include_str!("app/panel.js"),
    include_str!("app/coach.js"),
    include_str!("app/session.js"),
    include_str!("app/viewer.js"),
    include_str!("app/progress.js"),
    include_str!("app/dialogs.js"),
    include_str!("app/pointer.js"),
    include_str!("app/input.js"),
    include_str!("app/app.js"),
    include_str!("app/main.js"),
];

/// A start with more markup than this is shown only by the script.
const MAX_START_BYTES: usize = 250_000;

/// What a page shows before its script runs, or if that never does.
pub struct Cover {
    /// The rules in words.
    pub about: Option<String>,
    pub start: Option<Drawing>,
    pub goal: Option<Drawing>,
}

/// All that the script is given.
#[derive(Default)]
pub struct Page {
    /// Each as JSON.
    games: Vec<Vec<u8>>,
    pub levels: Vec<Level>,
}

impl Page {
    /// Gives the game's index. One that is on the page already is not added again.
    pub fn add_game(&mut self, game: &Game, budget: &DrawingBudget) -> Result<usize> {
        let mut json = Vec::new();
        let mut writer = CheckedWriter { sink: &mut json, budget };
        writer.write_json(game).map_err(|error| failure(&error))?;
        if let Some(index) = self.games.iter().position(|known| *known == json) {
            return Ok(index);
        }
        budget.hold(json.len())?;
        json.shrink_to_fit();
        self.games.push(json);
        Ok(self.games.len() - 1)
    }

    /// The whole file. Its data are JSON, compressed by gzip and written in base 64.
    pub fn html(&self, title: &str, cover: &Cover, budget: &DrawingBudget) -> Result<Vec<u8>> {
        let mut output = Output::new(budget);
        self.write(title, cover, &mut output, budget).map_err(|error| failure(&error))?;
        Ok(output.into_bytes())
    }

    /// A user's text may look like a field, so the template is read only once.
    fn write(
        &self,
        title: &str,
        cover: &Cover,
        output: &mut Output<'_>,
        budget: &DrawingBudget,
    ) -> io::Result<()> {
        let mut rest = TEMPLATE;
        while let Some((text, tail)) = rest.split_once('{') {
            let (field, tail) = tail.split_once('}').expect("the template closes each field");
            output.write_all(text.as_bytes())?;
            match field {
                "data" => self.write_data(output, budget)?,
                _ => output.write_all(filled(field, title, cover).as_bytes())?,
            }
            rest = tail;
        }
        output.write_all(rest.as_bytes())
    }

    /// The games are JSON already, so the object round them is written by hand.
    fn write_data(&self, output: &mut Output<'_>, budget: &DrawingBudget) -> io::Result<()> {
        let base64 = EncoderWriter::new(output, &BASE64_STANDARD);
        let mut gzip = GzEncoder::new(base64, Compression::default());
        let mut json = CheckedWriter { sink: &mut gzip, budget };
        json.write_all(br#"{"games":["#)?;
        for (index, game) in self.games.iter().enumerate() {
            if index > 0 {
                json.write_all(b",")?;
            }
            json.write_all(game)?;
        }
        json.write_all(br#"],"levels":"#)?;
        json.write_json(&self.levels)?;
        json.write_all(b"}")?;
        gzip.finish()?.finish()?;
        Ok(())
    }
}

/// The markup for a field of the template.
fn filled(field: &str, title: &str, cover: &Cover) -> String {
    match field {
        "title" => escaped(title),
        "heading" => match title.rsplit_once(": ") {
            Some((name, size)) => {
                format!("{}<span hidden>: </span><small>{}</small>", escaped(name), escaped(size))
            }
            None => escaped(title),
        },
        "about" => escaped(cover.about.as_deref().unwrap_or_default()),
        "start" => match &cover.start {
            Some(start) if start.markup.len() <= MAX_START_BYTES => start.svg(),
            _ => "<p>This board is too large to show without the script.</p>".to_owned(),
        },
        "goal" => cover.goal.as_ref().map(Drawing::svg).unwrap_or_default(),
        "style" => STYLES.join("\n") + &repainting(),
        "script" => SCRIPTS.join("\n"),
        _ => unreachable!("the template has no field {field}"),
    }
}

fn failure(error: &io::Error) -> Error {
    Error::input(format_args!("the page cannot be made: {error}"))
}
