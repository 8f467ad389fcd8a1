//! The permutation parity invariant, which proves half of all sliding-tile boards unsolvable.
//!
//! A *token* is what one cell holds. The *mover* is the one that every operator moves, such as the
//! gap among tiles.
//!
//! **Why it is sound.** Each operator is an odd or an even permutation of the tokens. Colour the
//! cells so that the mover changes colour exactly with the odd operators. Then no move changes the
//! parity of the board's permutation plus the mover's colour, so that sum must be the same at the
//! start as in the goal. On a grid where the gap swaps with a neighbour, the colouring is the
//! chessboard's.
//!
//! **What it needs.** All tokens differ, and the goal places them all. Either there is a mover with
//! such a colouring, or every operator is even.
//!
//! **Source.** Johnson and Story (1879) for the fifteen puzzle; Wilson, "Graph puzzles, homotopy,
//! and the alternating group" (1974) for any graph.

use super::tokens::{Operator, TokenTask};
use crate::explanation::{Culprit, Obstacle};

#[derive(Clone, Copy, PartialEq)]
enum Parity {
    Even,
    Odd,
}

impl Parity {
    fn plus(self, other: Self) -> Self {
        if self == other { Self::Even } else { Self::Odd }
    }
}

/// Whether parity proves that no goal can be reached from `start`.
pub(crate) fn wrong_parity(task: &TokenTask, start: &[u8]) -> Result<bool, Obstacle> {
    let Some(goal_cells) = goal_cells(task, start) else {
        return Err(
            Culprit::Puzzle.because("has pieces that are alike, or have no place in the goal")
        );
    };
    let Some(of_any_solution) = solution_parity(task, start, &goal_cells) else {
        return Err(Culprit::Puzzle.because("has moves that may change the parity of its order"));
    };
    Ok(permutation_parity(goal_cells) != of_any_solution)
}

/// The goal cell of the token in each cell. `None` unless every token has exactly one.
fn goal_cells(task: &TokenTask, start: &[u8]) -> Option<Vec<usize>> {
    let mut cells = Vec::new();
    for &symbol in start {
        if task.count(symbol) != 1 {
            return None;
        }
        cells.push(task.goal_cells(symbol).next()?);
    }
    Some(cells)
}

/// The parity that the operators of any solution add up to, if that is always the same.
fn solution_parity(task: &TokenTask, start: &[u8], goal_cells: &[usize]) -> Option<Parity> {
    let Some(mover) = task.mover() else {
        let all_even =
            task.operators.iter().all(|operator| operator_parity(operator) == Parity::Even);
        return all_even.then_some(Parity::Even);
    };
    let mover_cell = start.iter().position(|&symbol| symbol == mover)?;
    let colours = colouring(task, mover, mover_cell)?;
    colours[goal_cells[mover_cell]]
}

/// For each cell that the mover can reach from `first`, the parity of the operators that take it
/// there. `None` if two ways to one cell disagree.
fn colouring(task: &TokenTask, mover: u8, first: usize) -> Option<Vec<Option<Parity>>> {
    let mut steps_from = vec![Vec::new(); task.cell_count()];
    for operator in &task.operators {
        let step = operator.move_of(mover)?;
        steps_from[usize::from(step.from)].push((usize::from(step.to), operator_parity(operator)));
    }

    let mut colours = vec![None; task.cell_count()];
    let mut stack = vec![(first, Parity::Even)];
    while let Some((cell, colour)) = stack.pop() {
        if let Some(known) = colours[cell] {
            if known != colour {
                return None;
            }
            continue;
        }
        colours[cell] = Some(colour);
        for &(next, parity) in &steps_from[cell] {
            stack.push((next, colour.plus(parity)));
        }
    }
    Some(colours)
}

fn operator_parity(operator: &Operator) -> Parity {
    // Number the operator's cells by the transfers that leave them.
    let transfers = &operator.transfers;
    let number_of = |cell| transfers.iter().position(|transfer| transfer.from == cell);
    permutation_parity(transfers.iter().filter_map(|transfer| number_of(transfer.to)).collect())
}

/// The parity of the number of swaps that put each item in its place.
fn permutation_parity(mut places: Vec<usize>) -> Parity {
    let mut parity = Parity::Even;
    for index in 0..places.len() {
        while places[index] != index {
            let place = places[index];
            places.swap(index, place);
            parity = parity.plus(Parity::Odd);
        }
    }
    parity
}
