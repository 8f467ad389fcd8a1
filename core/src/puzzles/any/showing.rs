//! How any puzzle is shown. A user's own has no family, and so is shown as plain text.

use mice_draw::{Animation, Illustrator, Patch, Scene};
use mice_search::model::{Result, State};

use super::AnyPuzzle;

impl AnyPuzzle {
    /// A state as people read it: a rule file's board on several lines, and a maze with that cell
    /// marked if it is small enough.
    pub fn board(&self, state: &State) -> String {
        self.family().map_or_else(|| state.to_string(), |family| family.board(state))
    }

    /// A rule puzzle's or a classic's board in colour, as rows of cells. For other puzzles it is
    /// empty.
    pub fn patches(&self, state: &State) -> Vec<Vec<Patch>> {
        self.illustrator().map(|illustrator| illustrator.patches(state)).unwrap_or_default()
    }

    pub(crate) fn illustrator(&self) -> Option<Box<dyn Illustrator + '_>> {
        self.family()?.illustrator()
    }

    pub(crate) fn rows(&self, state: &State) -> Vec<String> {
        self.family().map_or_else(|| vec![state.to_string()], |family| family.rows(state))
    }

    pub(crate) fn scene(&self, animation: &Animation<'_>) -> Result<Scene> {
        self.family().map_or_else(|| Ok(animation.text_scene()), |family| family.scene(animation))
    }
}
