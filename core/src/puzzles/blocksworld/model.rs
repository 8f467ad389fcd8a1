//! The rules of Blocks World: a top block goes onto any other stack.

use mice_search::model::{Error, Halt, Meter, ParseError, Result};
use mice_search::text::counted;
use mice_task::{Condition, Formula, Operator, Task, Value, Values};

use crate::puzzles::ends::{Endpoints, read_endpoint};
use crate::puzzles::ground::{Dealer, Model, Operators, Picture, Posed, Syntax, goal_state};
use crate::puzzles::stacks::{BLANK, Contents, Rack, WrittenStacks};
use crate::puzzles::staged::MATCH_THE_GOAL;
use crate::puzzles::written_move::Base;

/// The most blocks times stacks.
const MAX_PLACES: usize = 600;

/// Each stack has room for all the blocks.
#[derive(Clone, PartialEq)]
pub(super) struct BlocksWorld {
    rack: Rack,
    goal: Vec<Value>,
}

/// A start, with the rack that it calls for.
fn read_start(text: &str) -> Result<Posed<Rack>, ParseError> {
    let written = WrittenStacks::read(text)?;
    let blocks = written.pieces().count();
    let rack = Rack::new(&written, blocks, Contents::Blocks)?;
    if blocks * rack.stacks > MAX_PLACES {
        let what = format!("{blocks} blocks times {} stacks is too large", rack.stacks);
        return Err(Error::limit(what, MAX_PLACES).into());
    }
    Ok(Posed { start: rack.state_of(&written)?, model: rack })
}

impl BlocksWorld {
    pub fn posed(start: &str, goal: &str) -> Result<Posed<Self>, ParseError> {
        let Posed { model: rack, start } = read_start(start)?;
        Ok(Posed { model: Self { goal: rack.read(goal)?, rack }, start })
    }

    /// Moves a block between two stacks, which before the move have these heights.
    fn moving(&self, (from, to): (usize, usize), from_height: usize, to_height: usize) -> Operator {
        let rack = &self.rack;
        let mut conditions =
            [rack.holding(from, from_height), rack.holding(to, to_height)].concat();
        // These follow from the others. With them, each operator is the exact inverse of another.
        if from_height > 1 {
            conditions.push(Condition::new(rack.var(from, from_height - 2), rack.pieces()));
        }
        if to_height + 1 < rack.height {
            conditions.push(Condition::new(rack.var(to, to_height + 1), Values::only(BLANK)));
        }
        let effects = Rack::carrying(rack.var(from, from_height - 1), rack.var(to, to_height));
        Operator::new(conditions, effects.into())
    }
}

impl Model for BlocksWorld {
    const READS_JSON: bool = true;

    fn syntax(&self) -> &impl Syntax {
        &self.rack
    }

    fn picture(&self) -> &impl Picture {
        &self.rack
    }

    fn form(&self) -> &'static str {
        "Blocks World"
    }

    fn size(&self) -> String {
        format!("{} in {} stacks", counted(self.rack.height as u64, "block"), self.rack.stacks)
    }

    fn goal(&self) -> String {
        self.rack.write(&self.goal)
    }

    fn goal_example(&self) -> Option<Vec<Value>> {
        Some(self.goal.clone())
    }

    fn about(&self) -> String {
        format!("Move the top block of a stack onto any other stack. {MATCH_THE_GOAL}")
    }

    fn task(&self, meter: &mut Meter) -> Result<Task, Halt> {
        let rack = &self.rack;
        let mut operators = Operators::new(meter);
        for stacks in rack.pairs() {
            for from_height in 1..=rack.height {
                for to_height in 0..=rack.height - from_height {
                    operators.add(self.moving(stacks, from_height, to_height))?;
                }
            }
        }
        Ok(operators.into_task(rack.domains(), goal_state(&self.goal), Formula::FALSE))
    }

    fn with_ends(posed: &Posed<Self>, ends: Endpoints<'_>) -> Result<Posed<Self>> {
        let known = &posed.model;
        let (rack, start) = match read_endpoint(ends.start, read_start)? {
            Some(given) => (given.model, given.start),
            None => (known.rack.clone(), posed.start.clone()),
        };
        let goal = match read_endpoint(ends.goal, |text| rack.read(text))? {
            Some(goal) => goal,
            None if rack == known.rack => known.goal.clone(),
            None => {
                return Err(Error::input(format_args!(
                    "the start has other blocks or stacks than the goal {}; give --goal too",
                    known.goal()
                )));
            }
        };
        Ok(Posed { model: Self { rack, goal }, start })
    }

    fn dealer(&self) -> Option<Box<dyn Dealer>> {
        None
    }

    fn why_illegal(&self, state: &[Value], name: &str, base: Base) -> Option<String> {
        self.rack.stacks_of_move(state, name, base).err()
    }
}
