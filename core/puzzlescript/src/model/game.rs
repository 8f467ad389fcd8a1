//! A compiled game.

use super::board::Board;
use super::content::{Key, Kind, NOTHING};
use super::rule::{Rules, Test};

/// An object's place in [`Game::objects`].
pub(crate) type ObjectId = usize;

/// Red, green and blue.
pub type Colour = [u8; 3];
pub const SPRITE_SIDE: usize = 5;
/// Rows of pixels. `None` is transparent.
pub type Sprite = [[Option<Colour>; SPRITE_SIDE]; SPRITE_SIDE];

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// In lower case.
    pub name: String,
    pub sprite: Sprite,
    /// Its place in [`Game::objects`].
    pub id: usize,
    /// Its collision layer. Higher ones are painted over lower ones.
    pub layer: usize,
    pub(crate) kind: Kind,
}

/// What the prelude says.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub title: Option<String>,
    pub background: Colour,
    pub no_action: bool,
    pub run_rules_on_level_start: bool,
    pub require_player_movement: bool,
    /// The line of `realtime_interval`.
    pub realtime_line: Option<usize>,
}

/// The cells that a name stands for, in a win condition or as the player.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Selector {
    /// At most one for each layer.
    pub tests: Vec<Test>,
    /// A cell must pass all the tests, as for an aggregate. Otherwise one is enough.
    pub needs_all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quantifier {
    No,
    Some,
    All,
}

/// Such as `all crate on target`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WinCondition {
    pub quantifier: Quantifier,
    pub subject: Selector,
    /// Without `on`, this is the subject again.
    pub place: Selector,
    /// As it is written, in lower case.
    pub text: String,
}

/// A board to play from.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The line of the game's file where it begins.
    pub line: usize,
    pub board: Board,
}

/// A game that has been read and compiled.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub(crate) settings: Settings,
    pub(crate) objects: Vec<Object>,
    /// The objects of each collision layer, lowest first. Kind 1 comes first.
    pub(crate) layers: Vec<Vec<ObjectId>>,
    /// The one-letter names that a level may use, with their objects.
    pub(crate) glyphs: Vec<(char, Vec<ObjectId>)>,
    /// The first object that `background` names.
    pub(crate) background_object: ObjectId,
    pub(crate) player: Selector,
    pub(crate) rules: Rules,
    /// The lines on which rules are written, but for those that cancel, restart or are left to
    /// chance.
    pub(crate) rule_lines: Vec<usize>,
    pub(crate) win_conditions: Vec<WinCondition>,
    pub(crate) levels: Vec<Level>,
}

impl Game {
    pub fn title(&self) -> Option<&str> {
        self.settings.title.as_deref()
    }

    /// The colour behind all sprites.
    pub fn background(&self) -> Colour {
        self.settings.background
    }

    /// The levels that can be played. Messages are not among them.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The keys that the game takes, in the order in which a search tries them.
    pub fn keys(&self) -> &'static [Key] {
        if self.settings.no_action { &Key::ALL[..4] } else { &Key::ALL }
    }

    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Whether some rule gives the command `win`.
    pub fn has_win_command(&self) -> bool {
        self.rules.iter().any(|rule| rule.commands.win)
    }

    /// The win conditions as they are written.
    pub fn win_conditions(&self) -> impl Iterator<Item = &str> {
        self.win_conditions.iter().map(|condition| condition.text.as_str())
    }

    /// Whether some cell of a board holds the player.
    pub fn has_player(&self, board: &Board) -> bool {
        let Selector { tests, needs_all } = &self.player;
        (0..board.grid.cells()).any(|cell| {
            let passes = |test: &Test| test.accepts_kind(board.get(test.layer, cell));
            if *needs_all { tests.iter().all(passes) } else { tests.iter().any(passes) }
        })
    }

    /// The objects in a cell, from the lowest layer up.
    pub fn objects_at(&self, board: &Board, row: usize, column: usize) -> Vec<&Object> {
        let ids = self.ids_at(board, board.grid.cell(row, column));
        ids.into_iter().map(|id| &self.objects[id]).collect()
    }

    pub(crate) fn ids_at(&self, board: &Board, cell: usize) -> Vec<ObjectId> {
        let mut ids = Vec::new();
        for (layer, members) in self.layers.iter().enumerate() {
            let kind = board.get(layer, cell);
            if kind != NOTHING {
                ids.push(members[usize::from(kind) - 1]);
            }
        }
        ids
    }

    /// How many kinds a layer has, counting [`NOTHING`].
    pub(crate) fn kinds_in(&self, layer: usize) -> usize {
        self.layers[layer].len() + 1
    }
}
