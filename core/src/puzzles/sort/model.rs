//! The rules of a sorting puzzle, and how its start decides the number and the height of its tubes.

use mice_search::model::{Error, Halt, Meter, ParseError, Result};
use mice_search::text::{counted, quoted};
use mice_task::{Task, Value};

use super::levels::{FullTubes, sorted_state};
use super::task::task;
use crate::puzzles::ends::{Endpoints, read_endpoint};
use crate::puzzles::ground::{Dealer, Model, Picture, Posed, Syntax};
use crate::puzzles::relabelling::least_spelling;
use crate::puzzles::stacks::{Contents, Rack, WrittenStacks};
use crate::puzzles::written_move::Base;

pub(super) const MAX_HEIGHT: usize = 10;

/// How much one move takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pour {
    /// The top ball.
    One,
    /// All of the top colour that lie together and fit.
    All,
}

/// The room that arguments such as `height=4,empty=2` ask for. Any start is padded to have it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Room {
    pub height: Option<usize>,
    /// The tubes beyond those that the balls would fill.
    pub spare_tubes: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Sort {
    rack: Rack,
    pour: Pour,
    room: Room,
}

impl Room {
    fn give_to(self, written: &mut WrittenStacks<'_>) {
        written.height = written.height.max(self.height.unwrap_or(0));
        if let Some(spare) = self.spare_tubes {
            let filled = written.pieces().count().div_ceil(written.height.max(1));
            written.stacks.resize(written.stacks.len().max(filled + spare), Vec::new());
        }
    }
}

impl Sort {
    /// The puzzle that begins with these tubes. The fullest gives the height.
    pub fn posed(start: &str, pour: Pour, room: Room) -> Result<Posed<Self>, ParseError> {
        let mut written = WrittenStacks::read(start)?;
        room.give_to(&mut written);
        written.drop_padding_zeros();
        let contents = if pour == Pour::One { Contents::Balls } else { Contents::Water };
        let rack = Rack::new(&written, written.height, contents)?;
        if rack.height > MAX_HEIGHT {
            let what = format!("a tube of {} places is too high", rack.height);
            return Err(Error::limit(what, MAX_HEIGHT).into());
        }
        Ok(Posed { start: rack.state_of(&written)?, model: Self { rack, pour, room } })
    }
}

impl Model for Sort {
    const READS_JSON: bool = true;

    fn syntax(&self) -> &impl Syntax {
        &self.rack
    }

    fn picture(&self) -> &impl Picture {
        &self.rack
    }

    fn form(&self) -> &'static str {
        match self.pour {
            Pour::One => "Ball sort",
            Pour::All => "Water sort",
        }
    }

    fn size(&self) -> String {
        let Rack { stacks, height, names, .. } = &self.rack;
        format!("{} in {stacks} tubes of {height}", counted(names.len() as u64, "colour"))
    }

    fn goal(&self) -> String {
        "every tube empty, or full of one colour".to_owned()
    }

    fn goal_example(&self) -> Option<Vec<Value>> {
        if self.refutation().is_some() { None } else { Some(sorted_state(&self.rack)) }
    }

    fn about(&self) -> String {
        let step = match self.pour {
            Pour::One => "Move a top ball",
            Pour::All => "Pour a top layer",
        };
        format!("{step} onto its own colour or into an empty tube, until each tube has one colour.")
    }

    fn task(&self, meter: &mut Meter) -> Result<Task, Halt> {
        task(&self.rack, self.pour, meter)
    }

    fn with_ends(posed: &Posed<Self>, ends: Endpoints<'_>) -> Result<Posed<Self>> {
        if ends.goal.is_some() {
            let why = format!("sort takes no other goal than {}", posed.model.goal());
            return Err(Error::unsupported(why));
        }
        let Self { pour, room, .. } = posed.model;
        let given = read_endpoint(ends.start, |text| Self::posed(text, pour, room))?;
        Ok(given.unwrap_or_else(|| posed.clone()))
    }

    fn refutation(&self) -> Option<String> {
        let Rack { height, names, counts, contents, .. } = &self.rack;
        let index = counts.iter().position(|count| count % height != 0)?;
        let pieces = counted(counts[index] as u64, contents.piece_noun());
        Some(format!(
            "{pieces} of {} will not fill a whole number of tubes of {height}",
            quoted(&names[index])
        ))
    }

    /// Neither the order of the tubes nor the names of the colours matter.
    fn level_key(&self, state: &[Value]) -> String {
        let places = Vec::from_iter(state.iter().copied().map(char::from));
        let colours = self.rack.pieces().iter().map(char::from).collect();
        least_spelling(places.chunks(self.rack.height).collect(), &[colours])
    }

    fn dealer(&self) -> Option<Box<dyn Dealer>> {
        Some(Box::new(FullTubes::new(&self.rack)))
    }

    fn why_illegal(&self, state: &[Value], name: &str, base: Base) -> Option<String> {
        let rack = &self.rack;
        let (from, to) = match rack.stacks_of_move(state, name, base) {
            Ok(tubes) => tubes,
            Err(why) => return Some(why),
        };
        let target = rack.stack(state, to);
        if target.len() == rack.height {
            return Some(format!("tube {} is full", base.number(to)));
        }
        let moved = rack.piece_name(*rack.stack(state, from).last()?);
        let under = rack.piece_name(*target.last()?);
        if moved == under {
            return None;
        }
        Some(format!("{moved} cannot go onto {under}, which is on top of tube {}", base.number(to)))
    }
}
