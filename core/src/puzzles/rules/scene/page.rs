//! A rule puzzle as a page plays it.

use mice_draw::Figure;
use mice_draw::page::{Drawing, Game, Grid, GridShape, Layout, Rules, ShapeCell, TaskRules, Verb};
use mice_rules::Compiled;
use mice_rules::syntax::{Board, Edge, Motion, Picture, Rewrite, Rule};
use mice_search::model::State;
use mice_search::text::{printable, shortened};
use mice_task::Value;

use super::illustration::Illustration;
use super::pieces::{Piece, is_drawn};
use super::skin::CELL;
use crate::puzzles::staged::{Staged, page_states};

/// A longer name of a move is cut short.
const MAX_NAME_LEN: usize = 40;

impl Illustration<'_> {
    /// `None` if the task is too large for a page.
    pub fn stage_path(&self, compiled: &Compiled, path: &[State]) -> Option<Staged> {
        let rules = Rules::Task(TaskRules::new(compiled.task())?);
        let mut states = Vec::new();
        for position in path {
            states.push(compiled.state_of(position.downcast_ref()?)?);
        }
        let start: &Board = path[0].downcast_ref()?;
        let layout = Layout::Grid(self.grid(compiled, start));
        let goal = Some(self.goal_drawing());
        let game = Game { rules, layout, goal, explanations: self.explanations() };
        let start = Some(Drawing::new(&self.scenery(start), &self.piece_layer(start)));
        Some(Staged { game, start, states: page_states(&states) })
    }

    /// What the page's script needs to turn a state of the task into pieces on a board.
    fn grid(&self, compiled: &Compiled, start: &Board) -> Grid {
        let symbols = compiled.symbols();
        // The cells that never change have their symbols here. The script fills in the others.
        let values = start.pieces.cells.iter().map(|&symbol| value_of(symbol, symbols));
        let mut fixed_values: Vec<_> = values.collect();
        for &cell in compiled.variable_cells() {
            fixed_values[cell] = 0;
        }
        let actions = 0..compiled.task().actions.len();
        Grid {
            stage: Drawing::new(&self.scenery(start), &Figure::default()),
            width: start.pieces.width,
            cell_size: CELL,
            wraps: start.rules.edge == Edge::Wrapped,
            symbols: symbols.to_vec(),
            fixed_values,
            cells: compiled.variable_cells().to_vec(),
            shapes: self.shapes(start, symbols),
            verbs: actions.map(|action| verb(compiled, action)).collect(),
            anchors: compiled.mover_cells(),
        }
    }

    /// The large pieces of the start, and then each symbol alone. Those serve too where a rule has
    /// changed the shape of a large piece.
    fn shapes(&self, start: &Board, symbols: &[char]) -> Vec<GridShape> {
        let mut large = self.pieces(start);
        large.retain(|piece| piece.cells.len() > 1);
        large.sort_by_key(|piece| piece.symbol);
        large.dedup_by(|one, other| one.looks_like(other));

        let mut shapes = Vec::new();
        for piece in &large {
            shapes.push(self.shape(piece, &start.pieces, start, symbols));
        }
        for &symbol in symbols {
            let piece = Piece::single(symbol, (0, 0));
            if is_drawn(symbol, &start.rules) && !self.is_fixed_wall(&piece) {
                let alone = Picture { width: 1, cells: vec![symbol] };
                shapes.push(self.shape(&piece, &alone, start, symbols));
            }
        }
        shapes
    }

    /// The values by which the script knows a piece of `picture`, and how it draws that piece.
    fn shape(
        &self,
        piece: &Piece,
        picture: &Picture,
        start: &Board,
        symbols: &[char],
    ) -> GridShape {
        let (top, left) = piece.corner;
        let cell = |&(row, column): &(usize, usize)| {
            let symbol = picture.cells[(top + row) * picture.width + left + column];
            ShapeCell { row, column, value: value_of(symbol, symbols) }
        };
        GridShape {
            cells: piece.cells.iter().map(cell).collect(),
            figure: self.figure(piece),
            name: self.name(piece),
            stays: start.rules.is_in_cycle(piece.symbol),
            is_walker: is_walker(piece, start),
        }
    }
}

/// A symbol's index among the task's sorted `symbols`.
fn value_of(symbol: char, symbols: &[char]) -> Value {
    symbols.partition_point(|&other| other < symbol) as Value
}

/// What the page calls an action of the task.
fn verb(compiled: &Compiled, action: usize) -> Verb {
    let (rule, turn) = compiled.rule_and_turn(action);
    Verb {
        name: printable(&shortened(&rule.name, MAX_NAME_LEN)).into(),
        turn: (rule.turns.len() > 1).then_some(turn),
        is_free: rule.rewrite().is_some_and(Rewrite::has_several_places),
    }
}

/// Whether it is the only piece of its kind, takes part in every move, and is moved by some.
fn is_walker(piece: &Piece, start: &Board) -> bool {
    let symbol = piece.symbol;
    let rules = &start.rules.moves;
    start.pieces.count(symbol) == piece.cells.len()
        && rules.iter().all(|rule| takes_part(symbol, rule))
        && rules.iter().any(|rule| is_moved(symbol, rule))
}

fn takes_part(symbol: char, rule: &Rule) -> bool {
    match &rule.motion {
        Motion::Pattern(rewrite, _) => rewrite.changes().any(|cell| cell.before == symbol),
        Motion::Piece { letter, .. } => *letter == symbol,
        Motion::Still => false,
    }
}

fn is_moved(symbol: char, rule: &Rule) -> bool {
    match rule.rewrite() {
        Some(rewrite) => rewrite.changes().any(|cell| cell.before == symbol && cell.is_real()),
        None => takes_part(symbol, rule),
    }
}
