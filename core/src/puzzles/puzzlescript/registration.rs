//! A game from its file.

use std::sync::Arc;

use mice_puzzlescript::{Game, is_game};
use mice_search::model::{Error, Result};
use mice_search::text::counted;

use super::instance::{GameLevel, core_error};
use crate::puzzles::arguments::number;
use crate::puzzles::family::{Family, FoundLevel};
use crate::puzzles::registration::{Fit, FoundLevels, Registration, Source};
use crate::puzzles::settings::{Setting, Settings};

const MAX_BYTES: usize = 4 << 20;

pub(crate) struct PuzzleScriptFamily;

fn read_game(source: &Source<'_>) -> Result<Arc<Game>> {
    let text = source.text()?;
    if text.len() > MAX_BYTES {
        return Err(Error::limit("the game is too large", "4 MB"));
    }
    Ok(Arc::new(Game::read(text).map_err(core_error)?))
}

fn level_of(game: &Arc<Game>, number: usize) -> Result<Arc<dyn Family>> {
    Ok(Arc::new(GameLevel::new(game, number)?))
}

impl Registration for PuzzleScriptFamily {
    fn noun(&self) -> &'static str {
        "a PuzzleScript game"
    }

    fn fit(&self, source: &Source<'_>, _: &Settings) -> Fit {
        let text = source.text().unwrap_or_default();
        if is_game(&text[..text.floor_char_boundary(MAX_BYTES)]) { Fit::Certain } else { Fit::No }
    }

    fn read(&self, source: &Source<'_>, settings: &Settings) -> Result<Arc<dyn Family>> {
        let level = settings.get(Setting::LEVEL).map(str::trim);
        let chosen = number("level", level, 1, 1..=u32::MAX - 1)? as usize;
        let game = read_game(source)?;
        if chosen > game.levels().len() {
            let levels = counted(game.levels().len() as u64, "level");
            return Err(Error::input(format_args!(
                "there is no level {chosen}, but only {levels}"
            )));
        }
        level_of(&game, chosen)
    }

    fn read_levels(&self, source: &Source<'_>) -> Result<Option<FoundLevels>> {
        if self.fit(source, &Settings::default()) == Fit::No {
            return Ok(None);
        }
        let game = read_game(source)?;
        let levels = (1..=game.levels().len()).map(move |number| FoundLevel {
            line: game.levels()[number - 1].line,
            puzzle: level_of(&game, number),
            published: None,
            number: Some(number),
            title: None,
        });
        Ok(Some(Box::new(levels)))
    }

    fn settings(&self) -> &'static [Setting] {
        &[Setting::LEVEL]
    }
}
