//! What the states, moves and faults of a task are called in its rule file.

use std::sync::Arc;

use mice_search::model::{Error, Move, ParseError, State};
use mice_search::text::{grouped, quoted, shortened};
use mice_task::{
    Culprit, Fault, Labels, LazyState, MAX_FIXPOINT_STEPS, MAX_MOVES, MAX_TRAVEL_STEPS, Trace,
    Value, Var,
};

use super::naming::{Mover, Naming};
use crate::compiled::Compiled;
use crate::lowering::Grounding;
use crate::syntax::{Board, EMPTY, LabelStyle, Motion, Square};

/// The most letters of a board that an error shows.
const MAX_SHOWN: usize = 200;

pub(crate) struct RuleLabels {
    compiled: Arc<Compiled>,
    naming: Naming,
}

/// A square whose symbol a move changes.
struct Change {
    square: Square,
    before: char,
    after: char,
}

impl RuleLabels {
    /// How a move says who moved depends on the board at which play began.
    pub fn new(compiled: &Arc<Compiled>, origin: &Board) -> Self {
        Self { compiled: Arc::clone(compiled), naming: Naming::new(origin) }
    }

    /// The mover of a move in format 1: the first piece, as the rule is written, that leaves one
    /// cell and arrives at another. Both `_` and `.` count as empty there.
    fn first_traveller(&self, state: &[Value], operator: usize) -> Option<Mover> {
        let grounding = &self.compiled.grounding;
        let next = self.compiled.task().operators[operator].apply(state)?;
        let mut changes = Vec::new();
        for cell in &grounding.pattern_of(operator).parts[0].cells {
            let square = grounding.origins_of(operator)[0] + cell.offset;
            let before = grounding.symbol_at(|var| state[var], square);
            let after = grounding.symbol_at(|var| next[var], square);
            if before != after {
                changes.push(Change { square, before, after });
            }
        }
        let mut departures = changes.iter().filter(|change| ![EMPTY, '.'].contains(&change.before));
        departures.find_map(|departure| {
            let arrival = changes.iter().find(|change| change.after == departure.before)?;
            Some(Mover { symbol: departure.before, squares: [departure.square, arrival.square] })
        })
    }
}

impl Labels for RuleLabels {
    fn position(&self, state: &[Value]) -> State {
        State::position(self.compiled.grounding.board_of(state))
    }

    fn state_at(&self, position: &State) -> Option<Vec<Value>> {
        self.compiled.grounding.state_of(&position.downcast_ref::<Board>()?.pieces)
    }

    fn read(&self, text: &str) -> Result<Vec<Value>, ParseError> {
        let grounding = &self.compiled.grounding;
        let pieces = Board::read(text, &grounding.definition.start.rules)?.pieces;
        if !pieces.is_shaped_as(grounding.board()) {
            let given = pieces.shape();
            let own = grounding.board().shape();
            let message = format_args!("this board is {given}, but the puzzle's is {own}");
            return Err(ParseError::new(0, message));
        }
        let state = grounding.state_of(&pieces);
        state.ok_or_else(|| ParseError::new(0, "this board has a symbol where no move can put it"))
    }

    fn describe(&self, state: &dyn LazyState, trace: &Trace) -> Move {
        let grounding = &self.compiled.grounding;
        let made = grounding.rule_move(trace);

        let mut corner = Square::default();
        let mut mover = None;
        if grounding.rules().label_style == LabelStyle::Corner {
            corner = grounding.corner_of(trace.operator as usize);
            mover = self.first_traveller(&state.values(), trace.operator as usize);
        } else if grounding.rules().moves[made.rule].motion != Motion::Still {
            let symbol = grounding.symbol_at(|var| state.value(var), made.mover[0]);
            mover = Some(Mover { symbol, squares: made.mover });
        }
        self.naming.describe(&made, mover, corner)
    }

    fn explain(&self, fault: Fault) -> Error {
        explain(fault, &self.compiled.grounding)
    }

    fn var_name(&self, var: Var) -> String {
        let grounding = &self.compiled.grounding;
        grounding.board().square(grounding.cells[var]).to_string()
    }

    fn value_name(&self, value: Value) -> String {
        quoted(&self.compiled.grounding.alphabet.symbol(value).to_string())
    }

    fn rule_name(&self, culprit: Culprit) -> Option<String> {
        let grounding = &self.compiled.grounding;
        let rule = match culprit {
            Culprit::Action(action) => grounding.rule_of(action),
            Culprit::Operator(operator) => {
                let place = grounding.pattern_of(operator).place;
                match grounding.rules().moves.iter().find(|rule| rule.place == place) {
                    Some(rule) => rule,
                    None => return Some(format!("the forced rule at {place}")),
                }
            }
            Culprit::Forbidden => return Some("`never`".to_owned()),
            Culprit::Goal | Culprit::Puzzle => return None,
        };
        Some(format!("the move {}", quoted(&rule.name)))
    }
}

/// A fault as an error that points into the rule file.
pub(super) fn explain(fault: Fault, grounding: &Grounding) -> Error {
    match fault {
        Fault::EndlessTravel { action } => {
            let rule = grounding.rule_of(action);
            rule.place.error(format_args!(
                "the move {} never comes to rest, as its mover stays where it is",
                quoted(&rule.name)
            ))
        }
        Fault::LongTravel { action } => {
            let rule = grounding.rule_of(action);
            let problem = format!("the move {} repeats too often", quoted(&rule.name));
            let limit = format!("{} steps", grouped(MAX_TRAVEL_STEPS));
            Error::limit(problem, limit).within(rule.place)
        }
        Fault::EndlessFixpoint { operator, state } => {
            let board = grounding.board_of(&state).to_string();
            grounding.pattern_of(operator).place.error(format_args!(
                "the forced rules never come to rest: this one leads to {} again and again",
                shortened(&board, MAX_SHOWN)
            ))
        }
        Fault::LongFixpoint { operator } => {
            let limit = format!("{} steps after one move", grouped(MAX_FIXPOINT_STEPS));
            let error = Error::limit("the forced rules have not come to rest", limit);
            error.within(grounding.pattern_of(operator).place)
        }
        Fault::TooManyMoves => Error::limit("one board has too many moves", grouped(MAX_MOVES)),
    }
}
