//! What is worked out from a game's rules, as the planner and `--explain` ask for it.

use std::sync::Arc;

use mice_search::model::{Halt, Inference, Meter};
use mice_search::space::{Finder, HeuristicFactory, TaskAnalysis};
use mice_search::text::counted;

use super::finder::WidthSearch;
use super::instance::GameLevel;

pub(super) struct Analysis(pub Arc<GameLevel>);

impl Analysis {
    fn decoration(&self) -> Inference {
        const NAME: &str = "decoration";
        match self.0.search().decoration_layers() {
            0 => Inference::prevented(NAME, "every layer that changes may affect winning", None),
            count => {
                let layers = counted(count as u64, "layer");
                Inference::derived(NAME, format!("states leave out {layers}"))
            }
        }
    }

    fn dead_ends(&self) -> Inference {
        const NAME: &str = "dead ends";
        if self.0.search().has_bound() {
            Inference::derived(NAME, "objects must be able to get where the win conditions ask")
        } else if self.0.game.has_win_command() {
            Inference::prevented(NAME, "a rule gives the command `win`", None)
        } else {
            Inference::prevented(NAME, "the rules may meet the win conditions from anywhere", None)
        }
    }
}

impl TaskAnalysis for Analysis {
    fn refutation(&self) -> Option<String> {
        let game = &self.0.game;
        if game.has_win_command() || game.win_conditions().next().is_some() {
            return None;
        }
        Some("the game has no win condition, and no rule gives the command `win`".to_owned())
    }

    fn explain(&self, _: &mut Meter) -> Result<Vec<Inference>, Halt> {
        Ok(vec![self.decoration(), self.dead_ends()])
    }

    fn heuristic_factory(&self) -> Option<Arc<dyn HeuristicFactory>> {
        None
    }

    fn finder(&self, meter: &mut Meter) -> Result<Option<Box<dyn Finder>>, Halt> {
        Ok(Some(Box::new(WidthSearch::new(&self.0, meter)?)))
    }
}
