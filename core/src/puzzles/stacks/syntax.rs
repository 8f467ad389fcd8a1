//! The states and moves of a rack as text, such as `AB/C/_` and `1-3`.

use std::borrow::Cow;

use mice_search::model::{Move, ParseError, Piece, Shift};
use mice_search::text::is_spelt_in;
use mice_task::Value;

use super::rack::Rack;
use super::written::WrittenStacks;
use crate::puzzles::ground::Syntax;
use crate::puzzles::shifts::{ShiftSyntax, shift_among};
use crate::puzzles::tokens::{Token, tokens_with_names};
use crate::puzzles::written_move::{Base, WrittenMove};

const FILLERS: [&str; 11] =
    ["ball", "balls", "block", "water", "stack", "tube", "bottle", "vial", "flask", "pour", "of"];
/// These too mark a sentence as a move, and are seldom in a title.
const SENTENCE_WORDS: [&str; 8] = ["move", "pour", "from", "to", "ball", "block", "stack", "tube"];

impl Rack {
    /// The piece that a token names. A letter or a number that names none is still taken for one,
    /// so that the move is illegal and not unreadable.
    fn piece_named(&self, token: Token<'_>) -> Option<String> {
        let word = match token {
            Token::Word(word) => word.to_owned(),
            Token::Number(number) => return Some(number.to_string()),
            _ => return None,
        };
        if self.names.contains(&word) {
            return Some(word);
        }
        let in_other_case = self.names.iter().find(|name| name.eq_ignore_ascii_case(&word));
        let is_letter = word.chars().count() == 1;
        in_other_case.cloned().or(is_letter.then_some(word))
    }

    /// Without quotes, a name with a space could be read as two.
    fn written_name(&self, piece: Value) -> Cow<'_, str> {
        let name = self.piece_name(piece);
        if name.contains(' ') { format!("\"{name}\"").into() } else { name.into() }
    }

    /// The two stacks of the move with this name, or why nothing can be taken by it.
    pub fn stacks_of_move(
        &self,
        state: &[Value],
        name: &str,
        base: Base,
    ) -> Result<(usize, usize), String> {
        let noun = self.contents.stack_noun();
        let Shift { from, to } = shift_among(name, self.stacks, noun, base)?;
        if self.stack(state, from as usize).is_empty() {
            return Err(format!("{noun} {} is empty", base.number(from as usize)));
        }
        Ok((from as usize, to as usize))
    }
}

impl Syntax for Rack {
    /// A tube is padded to its height with `_`. A stack of blocks has no top, so it is not.
    fn write(&self, state: &[Value]) -> String {
        let are_letters = self.names.iter().all(|name| name.chars().count() == 1);
        let mut stacks = Vec::new();
        for stack in 0..self.stacks {
            let pieces = self.stack(state, stack);
            let mut names: Vec<_> = pieces.iter().map(|&piece| self.written_name(piece)).collect();
            if self.contents.is_in_tubes() {
                names.resize(self.height, "_".into());
            }
            stacks.push(names.join(if are_letters { "" } else { "," }));
        }
        if are_letters { stacks.join("/") } else { format!("[[{}]]", stacks.join("],[")) }
    }

    fn read(&self, text: &str) -> Result<Vec<Value>, ParseError> {
        self.state_of(&WrittenStacks::read_among(text, &self.names)?)
    }

    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        let syntax = ShiftSyntax {
            places: self.stacks,
            has_lettered_places: false,
            fillers: &FILLERS,
            piece_words: &[],
            piece: &|token| self.piece_named(token),
        };
        // An empty list is a stack, and no move.
        if text.contains("[]") {
            return None;
        }
        syntax.read_tokens(tokens_with_names(text, &self.names))
    }

    fn is_notation(&self, word: &str) -> bool {
        let letters = self.names.iter().filter(|name| name.chars().count() == 1);
        Token::Word(word).is_among(&SENTENCE_WORDS)
            || self.names.iter().any(|name| name == word)
            || is_spelt_in(word, &letters.map(String::as_str).collect::<String>())
    }

    /// Whether the text has as many stacks as this rack, with only its kinds of piece.
    fn resembles_state(&self, text: &str) -> bool {
        // In an answer, these separate moves, or the cells of a table.
        if text.contains([';', '|']) {
            return false;
        }
        let Ok(written) = WrittenStacks::read_among(text, &self.names) else { return false };
        written.stacks.len() == self.stacks
            && written.pieces().all(|piece| self.names.iter().any(|name| name == piece))
    }

    /// The move from the one stack that has shrunk to the one that has grown.
    fn move_between(&self, before: &[Value], after: &[Value]) -> Option<Move> {
        let has_changed = |&stack: &usize| self.stack(before, stack) != self.stack(after, stack);
        let changed: Vec<_> = (0..self.stacks).filter(has_changed).collect();
        let [one, other] = changed[..] else { return None };
        let has_shrunk = self.stack(after, one).len() < self.stack(before, one).len();
        let (from, to) = if has_shrunk { (one, other) } else { (other, one) };
        let piece =
            Piece::Name(self.piece_name(*self.stack(before, from).last()?).to_owned().into());
        Some(Move::shifting(piece, Shift { from: from as u32, to: to as u32 }))
    }
}
