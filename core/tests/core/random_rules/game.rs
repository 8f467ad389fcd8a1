//! A rule file as plain data, and as text.

pub type Grid = Vec<Vec<char>>;

pub const DIRECTIONS: [&str; 4] = ["right", "down", "left", "up"];
/// In format 3, `x` and `z` are written as one key.
pub const CLASSES: [(char, &str); 5] =
    [('x', "ab"), ('z', "ab"), ('y', "b_A"), ('e', "_#"), ('p', "ABCD")];
pub const CYCLE_LETTER: char = '~';
/// Each piece, and the symbol for it on the mark `m`.
pub const ON_A_MARK: [(char, char); 8] = [
    ('_', '0'),
    ('a', '1'),
    ('b', '2'),
    ('#', '3'),
    ('A', '4'),
    ('B', '5'),
    ('C', '6'),
    ('D', '7'),
];

/// One place of a rule.
#[derive(Clone)]
pub struct Part {
    pub from: Grid,
    pub to: Grid,
    pub on: Option<Grid>,
    pub unless: Option<Grid>,
}

/// What a move does before the forced rules.
pub enum Motion {
    /// `later_marks` is the key `while`: the marks that each step after the first needs.
    Pattern {
        parts: Vec<Part>,
        later_marks: Option<Grid>,
    },
    Piece {
        letter: char,
        along: bool,
    },
    Still,
}

pub struct Forced {
    pub parts: Vec<Part>,
    /// Indices into [`DIRECTIONS`].
    pub turns: Vec<usize>,
}

pub struct Rule {
    pub motion: Motion,
    /// Indices into [`DIRECTIONS`].
    pub turns: Vec<usize>,
    pub cost: u32,
    pub repeat: Option<&'static str>,
    pub after: Vec<Forced>,
}

/// It has a picture, or else at least one other key.
#[derive(Default)]
pub struct Goal {
    pub picture: Option<Grid>,
    /// The letter that is wanted on every `m`.
    pub cover: Option<char>,
    pub count: Option<(char, usize)>,
    pub anywhere: Vec<Grid>,
    pub nowhere: Vec<Grid>,
    pub rows: Vec<Grid>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Edge {
    #[default]
    Closed,
    /// A piece, or one of the symbols for a piece on a mark.
    Filled(char),
    Wrapped,
}

#[derive(Default)]
pub struct Game {
    pub format: u8,
    pub start: Grid,
    /// `_` or `m`.
    pub marks: Grid,
    pub edge: Edge,
    pub walls: Option<Grid>,
    /// The symbols of the cycle, in a file that has one.
    pub cycle: &'static str,
    pub rules: Vec<Rule>,
    pub after: Vec<Forced>,
    pub never: Vec<Grid>,
    pub goals: Vec<Goal>,
}

fn rows(grid: &Grid) -> String {
    grid.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

/// A key with one picture or a list of several, and nothing if there is none.
fn pictures<'a>(key: &str, grids: impl IntoIterator<Item = &'a Grid>) -> Option<String> {
    let texts: Vec<_> = grids.into_iter().map(rows).collect();
    match &texts[..] {
        [] => None,
        [only] => Some(format!("{key} = {only:?}")),
        _ => Some(format!("{key} = {texts:?}")),
    }
}

fn table(keys: &[String]) -> String {
    format!("{{ {} }}", keys.join(", "))
}

fn part_keys(parts: &[Part]) -> Vec<String> {
    let mut keys = Vec::new();
    keys.extend(pictures("from", parts.iter().map(|part| &part.from)));
    keys.extend(pictures("to", parts.iter().map(|part| &part.to)));
    keys.extend(pictures("on", parts.iter().flat_map(|part| &part.on)));
    keys.extend(pictures("unless", parts.iter().flat_map(|part| &part.unless)));
    keys
}

fn directions(turns: &[usize]) -> String {
    format!("directions = {:?}", Vec::from_iter(turns.iter().map(|&turn| DIRECTIONS[turn])))
}

fn after(list: &[Forced]) -> Option<String> {
    let mut tables = Vec::new();
    for forced in list {
        let mut keys = part_keys(&forced.parts);
        keys.push(directions(&forced.turns));
        tables.push(table(&keys));
    }
    if tables.is_empty() { None } else { Some(format!("after = [{}]", tables.join(", "))) }
}

impl Rule {
    fn text(&self, index: usize) -> String {
        let mut keys = vec![format!("name = 'r{index}'")];
        if self.cost != 1 {
            keys.push(format!("cost = {}", self.cost));
        }
        match &self.motion {
            Motion::Pattern { parts, later_marks } => {
                keys.extend(part_keys(parts));
                keys.extend(pictures("while", later_marks));
            }
            Motion::Piece { letter, .. } => keys.push(format!("piece = '{letter}'")),
            Motion::Still => {}
        }
        keys.push(match self.motion {
            Motion::Piece { along: true, .. } => "directions = 'along'".into(),
            _ => directions(&self.turns),
        });
        keys.extend(self.repeat.map(|repeat| format!("repeat = '{repeat}'")));
        keys.extend(after(&self.after));
        table(&keys)
    }
}

impl Goal {
    fn text(&self) -> String {
        if let Some(picture) = &self.picture {
            return format!("{:?}", rows(picture));
        }
        let mut keys = Vec::new();
        keys.extend(self.cover.map(|letter| format!("cover.m = '{letter}'")));
        keys.extend(self.count.map(|(letter, count)| format!("count.{letter} = {count}")));
        keys.extend(pictures("anywhere", &self.anywhere));
        keys.extend(pictures("nowhere", &self.nowhere));
        keys.extend(pictures("rows", &self.rows));
        table(&keys)
    }
}

impl Game {
    /// A board as the solver prints it.
    pub fn print(&self, board: &Grid) -> String {
        let symbol = |(piece, mark)| match ON_A_MARK.iter().find(|pair| pair.0 == piece) {
            Some(&(_, symbol)) if mark == 'm' => symbol,
            _ => piece,
        };
        rows(board).chars().zip(rows(&self.marks).chars()).map(symbol).collect()
    }

    pub fn file(&self) -> String {
        let floor = ON_A_MARK.map(|(piece, symbol)| format!("{symbol} = '{piece}m'"));
        let mut classes = CLASSES.map(|(class, members)| format!("{class} = '{members}'")).to_vec();
        if self.format == 3 {
            classes.splice(..2, ["xz = 'ab'".to_owned()]);
        }
        let goals: Vec<_> = self.goals.iter().map(Goal::text).collect();
        let moves: Vec<_> =
            self.rules.iter().zip(0..).map(|(rule, index)| rule.text(index)).collect();
        let mut lines = vec![
            format!("format = {}", self.format),
            format!("start = '{}'", self.print(&self.start)),
            format!("classes = {}", table(&classes)),
            format!("goal = [{}]", goals.join(", ")),
            format!("moves = [\n{}\n]", moves.join(",\n")),
        ];
        if self.format > 1 {
            lines.push(format!("floor = {}", table(&floor)));
        }
        match self.edge {
            Edge::Closed => {}
            Edge::Filled(symbol) => lines.push(format!("edge = '{symbol}'")),
            Edge::Wrapped => lines.push("edge = 'wrap'".into()),
        }
        if !self.cycle.is_empty() {
            lines.push(format!("cycles.'{CYCLE_LETTER}' = '{}'", self.cycle));
        }
        lines.extend(pictures("walls", &self.walls));
        lines.extend(pictures("never", &self.never));
        lines.extend(after(&self.after));
        lines.join("\n")
    }
}
