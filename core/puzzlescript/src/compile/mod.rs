//! Compiles written rules.
//!
//! [`expand`] spells each one out, for every direction, movement and member of a property that it
//! stands for. [`lower`] turns each result into tests and effects. [`groups`] puts those in the
//! order in which they run, and [`chance`] refuses or removes what is left to chance.

mod chance;
mod expand;
mod groups;
mod idle;
mod lower;
mod size;
mod variant;

use crate::model::{Game, Result};
use crate::syntax::{self, RuleLine, Source};

impl Game {
    /// Reads and compiles the text of a game.
    pub fn read(text: &str) -> Result<Self> {
        let Source { mut game, names, rules: lines } = syntax::parse(text)?;
        let mut expander = expand::Expander::new(&names, &game.objects);
        let mut grouper = groups::Grouper::default();
        for line in &lines {
            match line {
                RuleLine::StartLoop(line) => grouper.start_loop(*line)?,
                RuleLine::EndLoop(line) => grouper.end_loop(*line)?,
                RuleLine::Rule(written) => {
                    let variants = expander.expand(written)?;
                    grouper.add(written, lower::lower_all(written, &variants, &names, &game)?)?;
                    // A rule that forbids a move shapes a solution by never applying in it.
                    if !written.commands.cancel && !written.commands.restart {
                        game.rule_lines.push(written.line);
                    }
                }
            }
        }
        game.rules = grouper.finish()?;
        size::check(&game)?;
        chance::remove(&mut game)?;
        Ok(game)
    }
}
