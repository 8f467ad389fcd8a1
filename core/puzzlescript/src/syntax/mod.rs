//! Reads a game's text, a section to a file. Rules stay as they are written.
//!
//! What the official compiler only warns about is read as that compiler reads it.

mod colours;
mod forks;
mod layers;
mod legend;
mod levels;
mod lines;
mod names;
mod objects;
mod prelude;
mod rule_body;
mod rules;
mod sections;
mod sounds;
mod win_conditions;
mod written;

pub(crate) use names::{Names, Noun};
pub use sections::is_game;
pub(crate) use written::{Choice, Modifier, RuleLine, Term, WrittenCell, WrittenRule};

use crate::model::{Error, Game, Result, Rules};

/// A game that lacks only its compiled rules, and what they are to be compiled from.
pub(crate) struct Source {
    pub game: Game,
    pub names: Names,
    pub rules: Vec<RuleLine>,
}

pub(crate) fn parse(text: &str) -> Result<Source> {
    let sections = sections::split(text)?;
    let settings = prelude::read(&sections.prelude.lines)?;
    sections.check_complete()?;

    let mut names = Names::default();
    let drawn = objects::read(&sections.objects.lines, &mut names)?;
    legend::read(&sections.legend.lines, &mut names)?;
    sounds::check(&sections.sounds.lines, &names)?;
    let (objects, layers) = layers::read(&sections.layers.lines, &names, drawn)?;
    let rules = rules::read(&sections.rules.lines, &names)?;

    let required = |name: &str| {
        let message = format!("the game has no `{name}`, as an object or in the legend");
        names.get(name).ok_or_else(|| Error::new(sections.objects.heading, message))
    };
    let player = names.selector(required("player")?, &objects);
    let background = required("background")?;
    let win_conditions = win_conditions::read(&sections.win_conditions.lines, &names, &objects)?;

    let mut game = Game {
        settings,
        objects,
        layers,
        glyphs: names.glyphs(),
        background_object: names.members(&background)[0],
        player,
        rules: Rules::default(),
        rule_lines: Vec::new(),
        win_conditions,
        levels: Vec::new(),
    };
    game.levels = levels::read(&sections.levels, &names, background, &game)?;
    Ok(Source { game, names, rules })
}
