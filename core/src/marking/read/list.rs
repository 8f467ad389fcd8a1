//! Lists as JSON and Python write them, with any comments.

use mice_search::model::{Halt, Meter};

/// The meter is told of so many bytes as one step of work.
const BYTES_PER_TICK: usize = 256;

/// A list in square brackets, which may span lines.
pub(crate) struct List<'a> {
    /// With its brackets. If it is never closed, this runs to the end.
    pub text: &'a str,
    pub is_closed: bool,
}

/// An iterator over the places where the items of a list end. It passes over nested brackets, and
/// over what stands in quotes and comments.
struct Punctuation<'a> {
    text: &'a str,
    offset: usize,
    /// How many brackets are open.
    depth: usize,
}

#[derive(PartialEq)]
enum Mark {
    /// A comma between two items of the outermost list.
    Comma,
    /// A comment in the outermost list, which ends at this offset.
    Comment { end: usize },
    /// The closing bracket of the outermost list.
    End,
}

impl<'a> Punctuation<'a> {
    /// `text` begins with the opening bracket.
    fn new(text: &'a str) -> Self {
        Self { text, offset: 1, depth: 1 }
    }

    /// Goes on to the next `end` on this line, or else to the end of the line. Says whether there
    /// was an `end`.
    fn skip_to(&mut self, end: char) -> bool {
        let rest = &self.text[self.offset..];
        let length = rest.find([end, '\n']).unwrap_or(rest.len());
        self.offset += length;
        rest[length..].starts_with(end)
    }
}

impl Iterator for Punctuation<'_> {
    /// With the offset at which it begins.
    type Item = (usize, Mark);

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.text.as_bytes();
        while self.depth > 0 {
            let start = self.offset;
            self.offset += 1;
            match *bytes.get(start..)? {
                [b'[' | b'(' | b'{', ..] => self.depth += 1,
                [b']' | b')' | b'}', ..] => self.depth -= 1,
                [b',', ..] if self.depth == 1 => return Some((start, Mark::Comma)),
                [quote @ (b'"' | b'\''), ..] => {
                    let is_closed = self.skip_to(quote.into());
                    if is_closed {
                        self.offset += 1;
                    }
                }
                // A comment needs a blank before it, for `#` is also a wall in a board.
                [b'#', ..] | [b'/', b'/', ..] if bytes[start - 1].is_ascii_whitespace() => {
                    self.skip_to('\n');
                    if self.depth == 1 {
                        return Some((start, Mark::Comment { end: self.offset }));
                    }
                }
                _ => {}
            }
            if self.depth == 0 {
                return Some((start, Mark::End));
            }
        }
        None
    }
}

/// The list with which `text` begins, if it begins with one.
pub(crate) fn leading_list<'a>(text: &'a str, meter: &mut Meter) -> Result<Option<List<'a>>, Halt> {
    if !text.starts_with('[') {
        return Ok(None);
    }
    let mut last_tick = 0;
    for (offset, mark) in Punctuation::new(text) {
        if mark == Mark::End {
            return Ok(Some(List { text: &text[..=offset], is_closed: true }));
        }
        if offset - last_tick > BYTES_PER_TICK {
            last_tick = offset;
            meter.tick(1)?;
        }
    }
    Ok(Some(List { text, is_closed: false }))
}

impl<'a> List<'a> {
    /// The items, without blanks or quotes round them.
    pub fn items(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = self.text;
        let mut start = 1;
        let items = Punctuation::new(text).map(move |(offset, mark)| {
            let item = &text[start..offset];
            start = match mark {
                Mark::Comment { end } => end,
                Mark::Comma | Mark::End => offset + 1,
            };
            unquoted(item.trim())
        });
        items.filter(|item| !item.is_empty())
    }
}

fn unquoted(item: &str) -> &str {
    let within = |quote| item.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(item)
}
