//! Moves from one numbered place to another, as mice, coins and stacks write them.
//!
//! Words that say nothing are dropped, and the rest is cut into groups at closing brackets. A group
//! with a *link*, such as `->` or `to`, is a series of moves. One without is one move, as a tuple.

use std::mem::discriminant;

use mice_search::model::Shift;

use super::tokens::{Token, tokens};
use super::written_move::{Base, WrittenMove, WrittenPlace};

/// Words that any such move may have, and that say nothing.
const FILLERS: [&str; 11] = [
    "move", "moves", "moved", "first", "finally", "the", "then", "and", "position", "square", "top",
];

/// The words of one family's moves.
pub(super) struct ShiftSyntax<'a> {
    /// How many places there are.
    pub places: usize,
    /// Whether the places may also be called `A`, `B`, `C` and so on.
    pub has_lettered_places: bool,
    /// Further words that say nothing, such as `peg`.
    pub fillers: &'a [&'a str],
    /// The words that go before a piece's number, such as `disk`.
    pub piece_words: &'a [&'a str],
    /// The piece that a token names, as `Move::piece` gives it.
    pub piece: &'a dyn Fn(Token<'_>) -> Option<String>,
}

fn is_link(token: Token<'_>) -> bool {
    matches!(token, Token::Arrow | Token::Dash) || token.is_among(&["to", "onto", "into"])
}

impl ShiftSyntax<'_> {
    /// Reads moves such as `5-4, 3->5`, `Move disk 1 from A to C`, `1 3` or `[1, 0, 2], [2, 0, 1]`,
    /// if they are all that the text holds.
    pub fn read(&self, text: &str) -> Option<Vec<WrittenMove>> {
        let moves = self.read_tokens(tokens(text))?;
        // Two or three numbers with an empty pair of brackets beside them are piles.
        if text.contains("[]") { None } else { Some(moves) }
    }

    /// The same for a text that has been split already.
    pub fn read_tokens<'t>(
        &self,
        tokens: impl Iterator<Item = Token<'t>>,
    ) -> Option<Vec<WrittenMove>> {
        let tokens: Vec<_> = tokens
            .filter(|token| !token.is_among(&FILLERS) && !token.is_among(self.fillers))
            .collect();
        let mut moves = Vec::new();
        for group in tokens.split(|&token| token == Token::Close) {
            if group.iter().any(|&token| is_link(token)) {
                self.read_linked(group, &mut moves)?;
            } else if !group.is_empty() {
                moves.push(self.read_tuple(group)?);
            }
        }
        if moves.is_empty() { None } else { Some(moves) }
    }

    /// Reads a series of `from-to`, each of which may follow its piece, into `moves`. `None` if the
    /// tokens are something else.
    fn read_linked(&self, mut tokens: &[Token<'_>], moves: &mut Vec<WrittenMove>) -> Option<()> {
        while !tokens.is_empty() {
            let link = tokens.iter().position(|&token| is_link(token))?;
            let ([before @ .., from], [_, to, rest @ ..]) = tokens.split_at(link) else {
                return None;
            };
            let piece = match self.without_piece_words(before)? {
                [] => None,
                &[piece] => Some((self.piece)(piece)?),
                _ => return None,
            };
            moves.push(self.shift(piece, *from, *to)?);
            // An arrow may chain one move to the next.
            tokens = match rest {
                [Token::Arrow, next @ ..] if !next.is_empty() => next,
                _ => rest,
            };
        }
        Some(())
    }

    /// The `1` of `disk 1 from`. `None` for a number or a sign with neither word beside it, for a
    /// number alone is more likely to count the steps, and `>` to begin a quotation.
    fn without_piece_words<'s, 't>(&self, tokens: &'s [Token<'t>]) -> Option<&'s [Token<'t>]> {
        if let [Token::Number(_) | Token::Sign(_)] = tokens {
            return None;
        }
        let says_piece = tokens.first().is_some_and(|token| token.is_among(self.piece_words));
        let says_from = tokens.last().is_some_and(|token| token.is_among(&["from"]));
        Some(&tokens[usize::from(says_piece)..tokens.len() - usize::from(says_from)])
    }

    /// Reads `from to` or `piece from to`.
    fn read_tuple(&self, tokens: &[Token<'_>]) -> Option<WrittenMove> {
        let says_piece = tokens.first().is_some_and(|token| token.is_among(self.piece_words));
        match tokens[usize::from(says_piece)..] {
            [piece, from, to] => self.shift(Some((self.piece)(piece)?), from, to),
            // Without a link, any two numbers would be a move.
            [from, to] if !says_piece && self.is_on_board(from) && self.is_on_board(to) => {
                self.shift(None, from, to)
            }
            _ => None,
        }
    }

    fn is_on_board(&self, token: Token<'_>) -> bool {
        !matches!(token, Token::Number(number) if number > self.places as u64)
    }

    fn shift(&self, piece: Option<String>, from: Token<'_>, to: Token<'_>) -> Option<WrittenMove> {
        let from = self.place(from)?;
        let to = self.place(to)?;
        // A letter beside a number is a slip of the keys, as in `l-2`.
        if discriminant(&from) != discriminant(&to) {
            return None;
        }
        Some(WrittenMove::Shift { piece, from, to })
    }

    fn place(&self, token: Token<'_>) -> Option<WrittenPlace> {
        match token {
            Token::Number(number) => Some(WrittenPlace::Number(number)),
            Token::Word(word) if self.has_lettered_places => {
                let letter = word.parse::<char>().ok()?.to_ascii_uppercase();
                let mut letters = ('A'..='Z').take(self.places);
                letters.find(|&known| known == letter).map(WrittenPlace::Letter)
            }
            _ => None,
        }
    }
}

/// The move with this name as two different places among `count`, or why it is not that.
pub(super) fn shift_among(
    name: &str,
    count: usize,
    place: &str,
    base: Base,
) -> Result<Shift, String> {
    let index = |text: &str| match text.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number as u32 - 1),
        _ => {
            let first = base.number(0);
            let last = base.number(count - 1);
            Err(format!("there is no such {place}; they count from {first} to {last}"))
        }
    };
    let (from, to) = name.split_once('-').ok_or("a move is written from-to")?;
    let shift = Shift { from: index(from)?, to: index(to)? };
    if shift.from == shift.to {
        return Err(format!("it starts and ends on the same {place}"));
    }
    Ok(shift)
}
