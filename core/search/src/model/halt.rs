//! Why a search leaves early, and what its caller is then told.
//!
//! A search returns a [`Halt`] as its error, so that `?` carries it out of any depth.

use super::error::Error;
use super::meter::Meter;
use super::verdict::{Reason, Stop};
use crate::runtime::OutOfMemory;

/// Why a search leaves early.
#[derive(Debug)]
pub enum Halt {
    /// It gave up, usually because a budget ran out.
    Stop(Reason),
    /// A stage of the plan has used up its allowance, and hands over to the next.
    AllowanceSpent,
    /// The best solution found is proved within the tolerance, so the proof need not go on.
    CloseEnough,
    /// The puzzle or the request is at fault.
    Fail(Error),
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Stop(reason)
    }
}

impl From<OutOfMemory> for Halt {
    fn from(OutOfMemory: OutOfMemory) -> Self {
        Self::Stop(Reason::MaxMemory)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fail(error)
    }
}

impl Meter {
    /// Turns a halt into a verdict or an error. `memory_advice` is given if memory ran out. It
    /// names options as flags, which are reworded for a caller that passes arguments.
    pub fn explain_halt(&self, halt: Halt, memory_advice: &str) -> Result<Stop, Error> {
        let reason = match halt {
            Halt::Stop(reason) => reason,
            Halt::AllowanceSpent => Reason::MaxStates,
            Halt::CloseEnough => unreachable!("a search that is close enough has a solution"),
            Halt::Fail(error) => return Err(error),
        };
        let advice = match reason {
            Reason::MaxMemory => Some(memory_advice),
            Reason::MaxDisk => Some("Raise --max-disk or make room, and the same search resumes."),
            Reason::Stuck => Some("That proves nothing: --strategy auto will decide it."),
            _ => None,
        };
        let advice = advice.map(|advice| self.options.worded(advice));
        Ok(Stop { reason, no_solution_within: self.no_solution_within, advice })
    }
}
