//! The name `river`.

use std::sync::Arc;

use mice_search::model::{Error, Result};
use mice_search::text::grouped;

use super::model::River;
use crate::puzzles::arguments::{Arguments, number};
use crate::puzzles::crossing::{Crossing, LEFT, RIGHT};
use crate::puzzles::family::Family;
use crate::puzzles::ground::{Grounded, Posed};
use crate::puzzles::registration::{Listed, Registration};
use crate::puzzles::settings::Settings;

const MAX_PAIRS: u32 = 60;
/// The most sets of passengers that may be in the boat together.
const MAX_LOADS: u32 = 100_000;

pub(crate) struct RiverFamily;

impl Registration for RiverFamily {
    fn noun(&self) -> &'static str {
        "a river crossing"
    }

    fn listed(&self) -> Vec<Listed> {
        vec![Listed::new("river", "Actors and their agents cross a river", 11, "river:5,boat=3")]
    }

    fn by_name(&self, _: &str, arguments: &str, _: &Settings) -> Result<Arc<dyn Family>> {
        let arguments = Arguments::parse(arguments, 1, &["boat"])?;
        let count = arguments.count(0);
        let pairs = number("the number of actors", count, 3, 1..=MAX_PAIRS)? as usize;
        let boat = number("boat", arguments.value("boat"), 2, 1..=2 * MAX_PAIRS)? as usize;
        if safe_loads(pairs, boat) > f64::from(MAX_LOADS) {
            return Err(Error::limit(
                "there are too many ways to fill the boat",
                grouped(MAX_LOADS),
            ));
        }
        let model = Crossing { rules: River { pairs, boat }, goal: vec![RIGHT; 2 * pairs + 1] };
        Ok(Grounded::family(Posed { model, start: vec![LEFT; 2 * pairs + 1] }))
    }
}

/// How many sets of passengers keep the rule in the boat.
fn safe_loads(pairs: usize, boat: usize) -> f64 {
    let choose = |all: usize, some: usize| -> f64 {
        (0..some).map(|taken| (all - taken) as f64 / (taken + 1) as f64).product()
    };
    let mut loads = 0.0;
    for count in 1..=boat.min(pairs) {
        // So many pairs are chosen. Either only their actors cross, which is one load, or their
        // agents do, with any of their actors who fit.
        let with_agents: f64 = (0..=count.min(boat - count)).map(|own| choose(count, own)).sum();
        loads += choose(pairs, count) * (1.0 + with_agents);
    }
    loads
}
