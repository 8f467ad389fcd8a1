//! The verdict on an answer, in sentences.

use std::fmt::{self, Display};

use mice_search::text::counted;

use super::check::{Check, CheckStatus};

/// More skipped lines than this are given as a range.
const LINES_NAMED: usize = 10;

impl Check {
    fn describe_solution(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solved in {}", counted(self.length, "move"))?;
        if !self.is_weighted {
            return match self.shortest {
                _ if self.optimal => f.write_str(", the fewest possible."),
                Some(shortest) => {
                    write!(f, ", {} more than the shortest.", self.length.saturating_sub(shortest))
                }
                None => f.write_str("."),
            };
        }
        write!(f, " at a cost of {}", self.cost)?;
        match self.least_cost {
            _ if self.optimal => f.write_str(", the least possible.")?,
            Some(least) => write!(f, "; the least is {least}.")?,
            None => f.write_str(".")?,
        }
        match self.shortest {
            Some(moves) if moves != self.length && self.least_cost != Some(moves.into()) => {
                write!(f, " The shortest has {moves}, counting moves and not their costs.")
            }
            _ => Ok(()),
        }
    }

    fn describe_claim(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.correct {
            Some(true) => "Rightly says that there is no solution.",
            Some(false) => "Wrongly says that there is no solution.",
            None => "Says that there is no solution, which could not be decided within the budget.",
        })
    }

    /// Names the first move that lost, or else the first that was wasted.
    fn describe_mistake(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_solvable == Some(false) {
            f.write_str(" The puzzle has no solution.")
        } else if let Some(fatal) = self.first_fatal {
            write!(f, " Move {fatal} already lost: no goal can be reached after it.")
        } else if let Some(wasted) = self.first_wasted {
            write!(f, " Move {wasted} is the first that is wasted.")
        } else if self.least_cost.is_none() {
            f.write_str(" The puzzle could not be analysed within the budget,")?;
            f.write_str(" so only legality was checked.")
        } else {
            Ok(())
        }
    }

    fn describe_skipped(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.skipped[..] {
            [] => Ok(()),
            [line] => write!(f, " Line {line} was skipped as a title or comment."),
            [first, .., last] if self.skipped.len() > LINES_NAMED => {
                write!(
                    f,
                    " Lines were skipped as titles or comments, from line {first} to line {last}."
                )
            }
            lines => {
                let numbers: Vec<_> = lines.iter().map(usize::to_string).collect();
                write!(f, " Lines {} were skipped as titles or comments.", numbers.join(", "))
            }
        }
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = self.why.as_deref().unwrap_or_default();
        match self.status {
            CheckStatus::Solved => self.describe_solution(f)?,
            CheckStatus::Illegal => write!(f, "Move {} is illegal: {why}.", self.length + 1)?,
            CheckStatus::Unfinished => {
                write!(f, "Unfinished after {}.", counted(self.length, "move"))?;
            }
            CheckStatus::ClaimsNone => return self.describe_claim(f),
            CheckStatus::Stopped => {
                return write!(f, "Stopped ({why}) before the answer was judged.");
            }
        }
        self.describe_mistake(f)?;
        if let Some(convention) = self.convention {
            write!(f, " {convention}")?;
        }
        self.describe_skipped(f)
    }
}
