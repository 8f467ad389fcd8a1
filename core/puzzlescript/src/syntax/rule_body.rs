//! Reads the *body* of a rule, which is all from its first bracket on, a word at a time.
//!
//! In `[ > Player | Key ] -> [ Player | ] sfx0`, each side of the arrow has one *pattern* of two
//! cells. `> Player` is a *term*: a name, after the *modifier* `>`. `sfx0` is a *command*.

use super::forks;
use super::lines::{Line, quoted};
use super::names::Names;
use super::sounds::is_sound_effect;
use super::written::{Modifier, Term};
use crate::model::{Commands, Error, Result, limits};

/// A cell on one side of the arrow.
#[derive(Default)]
pub(super) struct SideCell {
    pub terms: Vec<Term>,
    pub is_ellipsis: bool,
}

/// The patterns on each side of the arrow, and the commands after them.
#[derive(Default)]
pub(super) struct Body {
    pub left: Vec<Vec<SideCell>>,
    pub right: Vec<Vec<SideCell>>,
    pub commands: Commands,
}

/// `None` for a rule with a stray `]`, which the official compiler drops with a warning.
pub(super) fn read_body(
    line: &Line,
    words: &[&str],
    names: &Names,
    is_late: bool,
) -> Result<Option<Body>> {
    let mut reader = BodyReader::new(line, names, is_late);
    for (count, &word) in words.iter().enumerate() {
        if count == limits::RULE_WORDS {
            return Err(Error::limit(line.number, "too many words in a rule", limits::RULE_WORDS));
        }
        match reader.read(word)? {
            Next::Word => {}
            Next::End => break,
            Next::DropRule => return Ok(None),
        }
    }
    Ok(Some(reader.body))
}

/// What to do after a word.
enum Next {
    Word,
    /// The rest of the line is a message.
    End,
    DropRule,
}

/// The body so far, and the pattern and the cell that are being read.
struct BodyReader<'a> {
    line: &'a Line<'a>,
    names: &'a Names,
    is_late: bool,
    body: Body,
    is_past_arrow: bool,
    /// A bracket is open.
    is_inside: bool,
    pattern: Vec<SideCell>,
    cell: SideCell,
    /// The names in `cell`, as they are written.
    names_in_cell: Vec<(Modifier, &'a str)>,
    /// A modifier that waits for its name.
    modifier: Option<Modifier>,
}

impl<'a> BodyReader<'a> {
    fn new(line: &'a Line, names: &'a Names, is_late: bool) -> Self {
        Self {
            line,
            names,
            is_late,
            body: Body::default(),
            is_past_arrow: false,
            is_inside: false,
            pattern: Vec::new(),
            cell: SideCell::default(),
            names_in_cell: Vec::new(),
            modifier: None,
        }
    }

    fn read(&mut self, word: &'a str) -> Result<Next> {
        let is_inside = self.is_inside;
        let modifier = Modifier::of(word);
        let is_name = self.names.get(word).is_some();
        match word {
            "[" if self.cell.terms.is_empty() && self.modifier.is_none() => self.is_inside = true,
            "[" => return Err(self.line.error("a `[` opens before the last one has closed")),
            "]" if is_inside => self.end_pattern()?,
            "]" => return Ok(Next::DropRule),
            "->" if is_inside => {}
            "->" if self.is_past_arrow => return Err(self.line.error("a rule has only one `->`")),
            "->" => self.is_past_arrow = true,
            "|" if is_inside => self.end_cell()?,
            "..." if is_inside => self.cell.is_ellipsis = true,
            // The official compiler passes over what belongs in brackets but is outside them.
            "|" | "..." => {}
            _ if !is_inside && (modifier.is_some() || is_name) => {}
            _ if modifier.is_some() => self.set_modifier(modifier)?,
            _ if is_name => self.add_term(word)?,
            _ => return self.add_command(word),
        }
        Ok(Next::Word)
    }

    fn set_modifier(&mut self, modifier: Option<Modifier>) -> Result<()> {
        if self.modifier.is_some() {
            return Err(self.line.error("an object can have only one movement or `no` before it"));
        }
        let is_movement =
            !matches!(modifier, Some(Modifier::No | Modifier::Random | Modifier::RandomDirection));
        if self.is_late && is_movement {
            return Err(self.line.error("a late rule cannot have movements"));
        }
        self.modifier = modifier;
        Ok(())
    }

    fn add_term(&mut self, name: &'a str) -> Result<()> {
        let modifier = self.modifier.take().unwrap_or(Modifier::Plain);
        for &(earlier, earlier_name) in &self.names_in_cell {
            if earlier_name == name && (earlier != Modifier::No || modifier != Modifier::No) {
                return Err(self.line.error(format_args!("{} is twice in one cell", quoted(name))));
            }
        }
        self.names_in_cell.push((modifier, name));
        self.cell.terms.push(Term { modifier, noun: self.names.look_up(self.line, name)? });
        Ok(())
    }

    /// Reads a word that is no sign, modifier or name, and so can only be a command.
    fn add_command(&mut self, word: &str) -> Result<Next> {
        match word {
            "cancel" => self.body.commands.cancel = true,
            "restart" => self.body.commands.restart = true,
            "win" => self.body.commands.win = true,
            "again" => self.body.commands.again = true,
            "checkpoint" => self.body.commands.checkpoint = true,
            _ if word == "message" || is_sound_effect(word) => self.body.commands.output = true,
            _ => {
                let message = format!("{} is not defined", quoted(word));
                return Err(forks::or_else(self.line, word, message));
            }
        }
        if !self.is_past_arrow {
            let message = format!("the command `{word}` must follow the arrow");
            return Err(self.line.error(message));
        }
        Ok(if word == "message" { Next::End } else { Next::Word })
    }

    fn end_cell(&mut self) -> Result<()> {
        if self.modifier.is_some() {
            return Err(self.line.error("a movement or `no` must be followed by an object"));
        }
        if self.cell.is_ellipsis && !self.cell.terms.is_empty() {
            return Err(self.line.error("an ellipsis must be alone in its cell"));
        }
        self.names_in_cell.clear();
        self.pattern.push(std::mem::take(&mut self.cell));
        Ok(())
    }

    fn end_pattern(&mut self) -> Result<()> {
        self.end_cell()?;
        self.is_inside = false;
        let side = if self.is_past_arrow { &mut self.body.right } else { &mut self.body.left };
        side.push(std::mem::take(&mut self.pattern));
        Ok(())
    }
}
