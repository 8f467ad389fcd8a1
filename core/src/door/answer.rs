//! Reads a solution as a person wrote it: moves, boards, or both side by side, numbered or not.

use std::sync::Arc;

use super::AnyPuzzle;
use crate::Puzzle;
use crate::error::{Error, Result};
use crate::puzzles::{Family, Setup};
use crate::text::{Flaw, Spot, offset_in, quoted, reads_as_title};

/// A board as it prints, or why it is none of this puzzle's.
pub(super) type Board = Result<String, String>;

/// One step of an answer: a move, the board after it, or both.
#[derive(Default)]
pub(super) struct Entry {
    pub line: usize,
    pub name: Option<String>,
    pub board: Option<Board>,
}

/// The line without a number such as `3.`, `3)`, `Step 3:` or a bullet in front of it.
fn unnumbered(line: &str) -> Option<&str> {
    let strip_word = |word: &str| {
        line.split_at_checked(word.len()).filter(|(front, _)| front.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
    };
    if let Some(rest) = ["- ", "* ", "• ", "start:", "start ", "goal:", "moves:", "solution:", "answer:"]
        .into_iter()
        .find_map(strip_word)
    {
        return Some(rest.trim_start());
    }
    let rest = ["step", "move", "#", "("].into_iter().find_map(strip_word).unwrap_or(line).trim_start();
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let body = after.strip_prefix(['.', ')', ':', ',', ';', ' ', '\t']).or(after.is_empty().then_some(after))?;
    (after.len() < rest.len()).then(|| body.trim_start())
}

struct Reading<'a> {
    puzzle: &'a AnyPuzzle,
    /// The rows of a rule file's board, which may each have a line, and the cells in a row.
    shape: (usize, usize),
}

impl Reading<'_> {
    fn moves(&self, text: &str) -> Option<Vec<Entry>> {
        let names = match self.puzzle.family() {
            Some(family) => family.read_moves(text).or_else(|| numbered_moves(family, text))?,
            None => vec![text.to_owned()],
        };
        Some(names.into_iter().map(|name| Entry { name: Some(name), ..Entry::default() }).collect())
    }

    fn read_state(&self, text: &str) -> Result<String, Flaw> {
        Arc::clone(self.puzzle.space()).read(text).map(|state| state.to_string())
    }

    /// A well-formed board that is not one of this puzzle's is a wrong step, not an unreadable one.
    fn board(&self, text: &str) -> Option<Board> {
        let text = text.trim_end_matches([',', ';']);
        let unquoted = || self.read_state(text.trim_matches(['"', '\'', '[', ']']));
        let flaw = match self.read_state(text).or_else(|flaw| unquoted().map_err(|_| flaw)) {
            Ok(board) => return Some(Ok(board)),
            Err(flaw) => flaw,
        };
        let is_board = match self.puzzle.setup()? {
            Setup::Mice(_) => crate::puzzles::mice::read_row(text)
                .is_ok_and(|_| text.contains(['<', '>']) || !text.contains(char::is_lowercase)),
            Setup::Coins(_) => {
                text.starts_with('[')
                    && text.ends_with(']')
                    && !text.contains(char::is_alphabetic)
                    && !text.contains('-')
            }
            Setup::Maze(_) => text.split_once(',').is_some_and(|cell| {
                [cell.0, cell.1].iter().all(|part| part.trim_matches([' ', '(', ')']).parse::<i64>().is_ok())
            }),
            Setup::Rules(_) => {
                text.split('/').map(cells).eq(std::iter::repeat_n(self.shape.1, self.shape.0)) && !reads_as_title(text)
            }
        };
        is_board.then(|| Err(flaw.error.to_string()))
    }

    /// Several boards on one line, apart by blanks or as a list.
    fn boards(&self, text: &str) -> Option<Vec<Entry>> {
        let splits: [Vec<&str>; 5] = [
            text.split_whitespace().collect(),
            text.split([',', ';']).collect(),
            text.split("->").flat_map(|part| part.split('→')).collect(),
            text.split(['"', '\'']).skip(1).step_by(2).collect(),
            text.split_inclusive([')', ']'])
                .filter(|part| part.len() > 1)
                .map(|part| part.trim_start_matches([',', ' ', '[']))
                .collect(),
        ];
        let read = |part: &&str| Some(Entry { board: Some(self.board(part.trim())?), ..Entry::default() });
        let begins_with_board =
            |parts: &&Vec<&str>| parts.len() > 1 && matches!(self.board(parts[0].trim()), Some(Ok(_)));
        let readings = splits
            .iter()
            .filter(begins_with_board)
            .filter_map(|parts| parts.iter().map(read).collect::<Option<Vec<_>>>());
        readings.min_by_key(|entries| entries.iter().filter(|entry| matches!(entry.board, Some(Err(_)))).count())
    }

    /// A board with its move after or before it.
    fn pair(&self, text: &str) -> Option<Vec<Entry>> {
        let blanks = || text.match_indices([' ', '\t', ',', ';']).map(|(offset, _)| text.split_at(offset));
        let joined = |board: &str, name: &str| {
            let [name] = self.puzzle.family()?.read_moves(name)?.try_into().ok()?;
            let board = self.board(board.trim_matches([' ', '\t', ',', ';']))?;
            Some(vec![Entry { name: Some(name), board: Some(board), line: 0 }])
        };
        const FEW: usize = 12;
        blanks()
            .rev()
            .take(FEW)
            .find_map(|(board, name)| joined(board, name))
            .or_else(|| blanks().take(FEW).find_map(|(name, board)| joined(board, name)))
    }

    fn entries(&self, text: &str) -> Option<Vec<Entry>> {
        let single = |board| vec![Entry { board: Some(board), ..Entry::default() }];
        (self.puzzle.family().and_then(|_| self.read_state(text).ok()).map(Ok).map(single))
            .or_else(|| self.moves(text))
            .or_else(|| self.boards(text))
            .or_else(|| self.pair(text))
            .or_else(|| self.board(text).map(single))
    }

    /// A board whose rows are the first of these lines.
    fn tall_board(&self, lines: &[(usize, &str)]) -> Option<Entry> {
        let rows: Vec<_> =
            lines.get(..self.shape.0).filter(|_| self.shape.0 > 1)?.iter().map(|&(_, line)| line.trim()).collect();
        let text = rows.iter().all(|row| cells(row) == self.shape.1).then(|| rows.join("/"))?;
        Some(Entry { line: lines[0].0, name: None, board: Some(Ok(self.read_state(&text).ok()?)) })
    }

    /// Words, without a move among them that would be lost.
    fn is_title(&self, text: &str) -> bool {
        let words: Vec<_> = text.split_whitespace().take(200).collect();
        let is_move =
            |words: &[&str]| self.puzzle.family().is_some_and(|family| family.read_moves(&words.join(" ")).is_some());
        reads_as_title(text) && !(1..=6).any(|len| words.windows(len).any(is_move))
    }

    fn unreadable(&self, number: usize, line: &str) -> Error {
        let body = unnumbered(line.trim()).filter(|body| !body.is_empty()).unwrap_or(line.trim());
        let looks_like_board = matches!(self.puzzle.setup(), Some(Setup::Mice(_))) && body.contains('<');
        let within = self.read_state(body).err().filter(|_| looks_like_board).map_or(0, |flaw| flaw.offset);
        Spot { line: number, ..Spot::of(line, offset_in(line, body) + within) }
            .error(format_args!("{} is neither a move nor a board of this puzzle", quoted(body)))
    }
}

fn cells(row: &str) -> usize {
    row.chars().filter(|letter| !letter.is_whitespace()).count()
}

/// Moves numbered along one line, as in `1. 5-4 2. 3-5`.
fn numbered_moves(family: &dyn Family, text: &str) -> Option<Vec<String>> {
    let is_number =
        |word: &&str| word.strip_suffix(['.', ')', ':']).is_some_and(|digits| digits.parse::<u32>().is_ok());
    family.read_moves(&text.split_whitespace().filter(|word| !is_number(word)).collect::<Vec<_>>().join(" "))
}

/// With `allow_titles`, lines of words above and below the answer are skipped.
pub(super) fn read(puzzle: &AnyPuzzle, text: &str, allow_titles: bool) -> Result<Vec<Entry>> {
    let start = puzzle.start().to_string();
    let is_rules = matches!(puzzle.setup(), Some(Setup::Rules(_)));
    let reading = Reading {
        puzzle,
        shape: if is_rules { (start.split('/').count(), start.split('/').next().map_or(0, cells)) } else { (1, 0) },
    };
    let lines: Vec<_> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.contains(|letter: char| !letter.is_whitespace() && !",;".contains(letter)))
        .collect();
    let (mut entries, mut rest, mut stray) = (Vec::<Entry>::new(), &lines[..], None);
    while let [(number, line), after @ ..] = rest {
        let (text, tall) = (line.trim(), reading.tall_board(rest));
        rest = if tall.is_some() { &rest[reading.shape.0..] } else { after };
        if entries.len() <= 1 && !rest.is_empty() && text.to_lowercase().starts_with("goal:") {
            continue;
        }
        let body = unnumbered(text).filter(|_| puzzle.family().is_some());
        // A number alone may head a board of several lines; anywhere else it is a mistyped move.
        let heading = || (reading.shape.0 > 1 || !text.ends_with(|last: char| last.is_ascii_digit())).then(Vec::new);
        let as_numbered = || body.and_then(|body| if body.is_empty() { heading() } else { reading.entries(body) });
        let is_sound = |found: &Vec<Entry>| found.iter().all(|entry| !matches!(entry.board, Some(Err(_))));
        let found = tall
            .map(|board| vec![board])
            .or_else(|| reading.entries(text).filter(is_sound))
            .or_else(as_numbered)
            .or_else(|| reading.entries(text));
        match (found, stray) {
            (Some(_), Some((number, line))) => return Err(reading.unreadable(number, line)),
            (Some(found), None) => {
                // In lines of `before -> after`, each begins where the last one ended.
                let repeats = found.len() > 1
                    && found[0].board.is_some()
                    && entries.last().is_some_and(|last| last.board == found[0].board);
                entries.extend(found.into_iter().skip(repeats.into()).map(|entry| Entry { line: *number, ..entry }));
            }
            (None, _) if text.starts_with("# ") || text.starts_with("//") || matches!(text, "[" | "]") => {}
            (None, _) if allow_titles && reading.is_title(text) => {
                stray = stray.or((!entries.is_empty()).then_some((*number, *line)))
            }
            (None, _) => return Err(reading.unreadable(*number, line)),
        }
    }
    match lines.first() {
        Some(&(number, line)) if entries.is_empty() => Err(reading.unreadable(number, line)),
        _ => Ok(entries),
    }
}
