//! The title of each level, from the notes round its board.
//!
//! Collections differ: a title may be a line `Title: ...` or plain words, and may stand above its
//! board or below. So each note is offered to a level with a [`Claim`], and the strongest wins.
//!
//! ```text
//! Corner            plain words that touch the board below: `WordsAbove`
//! #####
//! #@$.#
//! #####
//! Title: First      a title that touches the board above: `TitleBeside`, which wins
//! ```
//!
//! A note *touches* a board if no blank line parts them. Words between two boards could belong to
//! either. They go to the one below, unless they touch only the one above, or `titles_below` finds
//! that the whole file has its titles under the boards.

use std::ops::Range;

use mice_search::text::shortened;

use super::notes::{Property, property, without_comment_sign};

const MAX_TITLE_LEN: usize = 200;

/// Whether a line is text, and no `Key: value`, rule of dashes, code fence or `::` comment.
fn is_plain_words(line: &str) -> bool {
    property(line).is_none()
        && line.contains(char::is_alphanumeric)
        && !line.starts_with("```")
        && !line.starts_with("::")
}

/// The title in a paragraph: all its plain lines if there are one or two. With more it is a
/// description, and only the line `beside` the board counts.
fn plain_title(paragraph: &[&str], beside: Option<&str>) -> Option<String> {
    // What follows such a line is moves.
    let is_before_solution =
        |line: &&str| !without_comment_sign(line).to_ascii_lowercase().starts_with("solution");
    let notes = paragraph.iter().copied().take_while(is_before_solution);
    let plain: Vec<_> =
        notes.filter(|line| is_plain_words(line)).map(without_comment_sign).collect();
    match plain.len() {
        0 => None,
        1 | 2 => Some(plain.join(" ")),
        _ => {
            let line = beside?;
            if is_plain_words(line) { Some(without_comment_sign(line).into()) } else { None }
        }
    }
}

/// The notes before the first board, between two, or after the last.
struct Notes<'a> {
    /// Parted by blank lines. The first touches the board above and the last the board below, so
    /// either may be empty.
    paragraphs: Vec<&'a [&'a str]>,
}

impl<'a> Notes<'a> {
    fn new(lines: &'a [&'a str]) -> Self {
        Self { paragraphs: lines.split(|line| line.trim().is_empty()).collect() }
    }

    /// The plain words directly under the board above.
    fn words_at_top(&self) -> Option<String> {
        let paragraph = self.paragraphs[0];
        plain_title(paragraph, paragraph.first().copied())
    }

    /// The plain words directly over the board below.
    fn words_at_foot(&self) -> Option<String> {
        let paragraph = self.paragraphs[self.paragraphs.len() - 1];
        plain_title(paragraph, paragraph.last().copied())
    }

    /// The first title in plain words, wherever it stands.
    fn first_words(&self) -> Option<String> {
        self.paragraphs.iter().find_map(|paragraph| plain_title(paragraph, None))
    }
}

/// How surely a note is a level's title, the least first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Claim {
    #[default]
    None,
    /// Plain words directly under the board.
    WordsBelow,
    /// Plain words anywhere between the board and the one before it.
    WordsAbove,
    /// Words below, in a file that has its titles there.
    WordsBelowEach,
    /// `Title:`, with a blank line between it and the board.
    TitleApart,
    /// `Title:`, in a paragraph that touches the board.
    TitleBeside,
}

/// The best title that a level has been offered so far.
#[derive(Clone, Default)]
struct Title {
    claim: Claim,
    text: String,
}

impl Title {
    /// Of equal claims the later wins, since it is nearer to a board below.
    fn offer(&mut self, claim: Claim, text: &str) {
        if claim >= self.claim {
            *self = Self { claim, text: shortened(text, MAX_TITLE_LEN).into() };
        }
    }
}

/// Which boards a paragraph touches, with no blank line between.
#[derive(Clone, Copy)]
struct Touches {
    above: bool,
    below: bool,
}

/// Offers the value of a line `Title:`. A board that it touches comes before one that it does not.
/// Between equals the level above comes first, unless that has as good a title already.
fn offer_title(value: &str, touches: Touches, above: Option<&mut Title>, below: &mut Title) {
    match above {
        Some(above) if touches.above && above.claim < Claim::TitleBeside => {
            above.offer(Claim::TitleBeside, value);
        }
        _ if touches.below => below.offer(Claim::TitleBeside, value),
        Some(above) if above.claim < Claim::TitleApart => above.offer(Claim::TitleApart, value),
        _ => below.offer(Claim::TitleApart, value),
    }
}

/// Offers the notes to the level `above`, if there is one, and to the level `below`. After the last
/// board, `below` is a dummy that nothing touches.
fn offer_notes(notes: &Notes<'_>, mut above: Option<&mut Title>, below: &mut Title, is_last: bool) {
    for (index, paragraph) in notes.paragraphs.iter().enumerate() {
        let touches = Touches {
            above: index == 0 && above.is_some(),
            below: index + 1 == notes.paragraphs.len() && !is_last,
        };
        for Property { key, value } in paragraph.iter().filter_map(|line| property(line)) {
            if key == "title" {
                offer_title(value, touches, above.as_deref_mut(), below);
            }
        }

        // Plain words go to the level below, unless they touch only the one above.
        if touches.below {
            if let Some(words) = notes.words_at_foot() {
                below.offer(Claim::WordsAbove, &words);
            }
        } else if touches.above {
            if let (Some(above), Some(words)) = (above.as_deref_mut(), notes.words_at_top()) {
                above.offer(Claim::WordsBelow, &words);
            }
        } else if let Some(words) = plain_title(paragraph, None) {
            below.offer(Claim::WordsAbove, &words);
        }
    }
}

/// The title of each level, if the file has them below: there are words under every board, and
/// none that could be the title of the first over it.
fn titles_below(all_notes: &[Notes<'_>]) -> Option<Vec<String>> {
    let (header, after_each) = all_notes.split_first()?;
    if header.words_at_foot().is_some() {
        return None;
    }
    // Words that do not touch their boards count only in a file with none above its first board.
    let touching: Option<Vec<_>> = after_each.iter().map(Notes::words_at_top).collect();
    if touching.is_some() || header.first_words().is_some() {
        return touching;
    }
    after_each.iter().map(Notes::first_words).collect()
}

/// The title of each board, given the lines that each takes.
pub(super) fn titles(lines: &[&str], boards: &[Range<usize>]) -> Vec<Option<String>> {
    let mut all_notes = Vec::new();
    let mut next = 0;
    for board in boards {
        all_notes.push(Notes::new(&lines[next..board.start]));
        next = board.end;
    }
    all_notes.push(Notes::new(&lines[next..]));

    // Each run of notes begins the title of the level below it. The last has no such level, so
    // its title is dropped.
    let mut titles: Vec<Title> = Vec::new();
    for (index, notes) in all_notes.iter().enumerate() {
        let mut below = Title::default();
        offer_notes(notes, titles.last_mut(), &mut below, index == boards.len());
        titles.push(below);
    }
    titles.pop();

    for (title, words) in titles.iter_mut().zip(titles_below(&all_notes).unwrap_or_default()) {
        title.offer(Claim::WordsBelowEach, &words);
    }
    titles.into_iter().map(|title| (!title.text.is_empty()).then_some(title.text)).collect()
}
