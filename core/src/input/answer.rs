//! What someone gave as the solution of a level, before it is read.

use mice_search::model::{Error, Result};

use super::file::SizeLimit;
use super::json_value::answer_of;
use crate::puzzles::Settings;

pub(crate) const ANSWER_LIMIT: SizeLimit = SizeLimit { bytes: 64 << 20, in_words: "64 MB" };

#[derive(Clone, Copy)]
pub(crate) enum Answer<'a> {
    /// Text, in which the answer may stand among other words.
    Reply(&'a str),
    /// Steps that were given one by one.
    Items(&'a [String]),
}

impl Answer<'_> {
    /// In bytes.
    pub fn len(self) -> usize {
        match self {
            Self::Reply(reply) => reply.len(),
            Self::Items(items) => items.iter().map(String::len).sum(),
        }
    }
}

/// An [`Answer`] that owns its text.
#[derive(Clone, Debug)]
pub(crate) enum OwnedAnswer {
    Reply(String),
    Items(Vec<String>),
}

impl OwnedAnswer {
    pub fn as_answer(&self) -> Answer<'_> {
        match self {
            Self::Reply(reply) => Answer::Reply(reply),
            Self::Items(items) => Answer::Items(items),
        }
    }
}

/// The answer on a line of a list.
#[derive(Debug)]
pub(crate) struct GivenAnswer {
    /// It stays JSON until it is marked, which all cores do. It is an error if the line is at
    /// fault.
    pub json: Result<String>,
    /// Those of the list, and the line's own.
    pub settings: Settings,
}

impl GivenAnswer {
    /// Fails if the value is neither text nor a list.
    pub fn read(&self) -> Result<OwnedAnswer> {
        answer_of(self.json.as_ref().map_err(Error::clone)?)
    }
}
