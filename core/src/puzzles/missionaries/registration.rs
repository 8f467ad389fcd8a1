//! The name `missionaries`.

use std::sync::Arc;

use mice_search::model::Result;
use mice_task::Value;

use super::model::Missionaries;
use crate::puzzles::arguments::{Arguments, number};
use crate::puzzles::crossing::{Crossing, LEFT, RIGHT};
use crate::puzzles::family::Family;
use crate::puzzles::ground::{Grounded, Posed};
use crate::puzzles::registration::{Listed, Registration};
use crate::puzzles::settings::Settings;

const MAX_EACH: u32 = 120;

pub(crate) struct MissionariesFamily;

impl Registration for MissionariesFamily {
    fn noun(&self) -> &'static str {
        "missionaries and cannibals"
    }

    fn listed(&self) -> Vec<Listed> {
        let description = "Missionaries and cannibals cross a river";
        vec![Listed::new("missionaries", description, 11, "missionaries:5,boat=3")]
    }

    fn by_name(&self, _: &str, arguments: &str, _: &Settings) -> Result<Arc<dyn Family>> {
        let arguments = Arguments::parse(arguments, 1, &["boat"])?;
        let count = arguments.count(0);
        let each = number("the number of missionaries", count, 3, 1..=MAX_EACH)? as Value;
        let boat = number("boat", arguments.value("boat"), 2, 1..=2 * MAX_EACH)? as usize;
        let rules = Missionaries { each: each.into(), boat };
        let model = Crossing { rules, goal: vec![0, 0, RIGHT] };
        Ok(Grounded::family(Posed { model, start: vec![each, each, LEFT] }))
    }
}
