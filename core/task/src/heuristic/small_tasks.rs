//! For tests: token tasks on a few squares of a grid, and the true distances of all their boards.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::tokens::{Operator, Symbols, TokenTask, Transfer};

pub const GAP: Symbols = 1 << 0;
pub const WALKER: Symbols = 1 << 1;
const FIRST_BOX: Symbols = 1 << 2;
const BOX: Symbols = FIRST_BOX | 1 << 3;
const TILE: Symbols = !GAP;
const SOME_TILES: Symbols = 1 << 1 | 1 << 2 | 1 << 4;
const ANY: Symbols = Symbols::MAX;

/// A rule on cells in a line: what each must hold, and to which of them that goes.
pub type Rule = &'static [(Symbols, usize)];

pub const SLIDES: [Rule; 5] = [
    // A plain slide, and one that only some tiles can make.
    &[(TILE, 1), (GAP, 0)],
    &[(SOME_TILES, 1), (GAP, 0)],
    // A jump over a tile.
    &[(TILE, 2), (TILE, 1), (GAP, 0)],
    // Two tiles slide at once.
    &[(TILE, 1), (TILE, 2), (GAP, 0)],
    // Three cells rotate.
    &[(ANY, 1), (ANY, 2), (ANY, 0)],
];
pub const PUSHES: [Rule; 6] = [
    // A plain push, and one of only one kind of box.
    &[(WALKER, 1), (BOX, 2), (GAP, 0)],
    &[(WALKER, 1), (FIRST_BOX, 2), (GAP, 0)],
    // A pull.
    &[(BOX, 1), (WALKER, 2), (GAP, 0)],
    // A push of two boxes.
    &[(WALKER, 1), (BOX, 2), (BOX, 3), (GAP, 0)],
    // A swap with a box, and a jump over one.
    &[(WALKER, 1), (BOX, 0)],
    &[(WALKER, 2), (BOX, 1), (GAP, 0)],
];
pub const WALK: Rule = &[(WALKER, 1), (GAP, 0)];

/// The change of row and column in each direction.
const OFFSETS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub const ALL_DIRECTIONS: u8 = 0b1111;

/// A row and a column.
pub type Square = [usize; 2];

/// A rule with its cost, and its directions as a set.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub rule: Rule,
    pub cost: u32,
    pub directions: u8,
}

pub fn everywhere(rule: Rule, cost: u32) -> Move {
    Move { rule, cost, directions: ALL_DIRECTIONS }
}

pub fn rectangle(rows: usize, columns: usize) -> Vec<Square> {
    (0..rows * columns).map(|cell| [cell / columns, cell % columns]).collect()
}

/// The rule laid from one square in one direction, if it fits there.
fn operator(made: Move, squares: &[Square], first: Square, direction: usize) -> Option<Operator> {
    let (down, across) = OFFSETS[direction];
    let cell = |nth: usize| {
        let row = first[0].checked_add_signed(down * nth as isize)?;
        let column = first[1].checked_add_signed(across * nth as isize)?;
        Some(squares.binary_search(&[row, column]).ok()? as u16)
    };
    let mut operator = Operator { cost: made.cost, transfers: Default::default() };
    for (nth, &(symbols, to)) in made.rule.iter().enumerate() {
        operator.transfers.push(Transfer { from: cell(nth)?, to: cell(to)?, symbols });
    }
    Some(operator)
}

/// The mirror in the main diagonal, if that maps the squares onto each other.
fn transposition(squares: &[Square]) -> Option<Vec<usize>> {
    squares.iter().map(|&[row, column]| squares.binary_search(&[column, row]).ok()).collect()
}

/// `goal` is a board, and `open` has a bit for each of its cells that does not matter.
pub fn task(squares: Vec<Square>, moves: &[Move], goal: &[u8], open: u32) -> TokenTask {
    let mut operators = Vec::new();
    for &made in moves {
        for direction in (0..4).filter(|direction| made.directions >> direction & 1 == 1) {
            let laid =
                squares.iter().filter_map(|&first| operator(made, &squares, first, direction));
            operators.extend(laid);
        }
    }
    let mut counts = vec![0; 8];
    let mut allowed = Vec::new();
    for (cell, &symbol) in goal.iter().enumerate() {
        counts[usize::from(symbol)] += 1;
        allowed.push(if open >> cell & 1 == 1 { 0xff } else { 1 << symbol });
    }
    let permutations = transposition(&squares).into_iter().collect();
    let potentials = squares;
    TokenTask { potentials, permutations, operators, is_exact: true, goal: allowed, counts }
        .tightened()
}

/// Adds every way to complete `board` with the tokens that are left.
fn all_boards(counts: &mut [usize], board: &mut Vec<u8>, boards: &mut Vec<Vec<u8>>) {
    if counts.iter().all(|&count| count == 0) {
        boards.push(board.clone());
    }
    for symbol in 0..counts.len() {
        if counts[symbol] > 0 {
            counts[symbol] -= 1;
            board.push(symbol as u8);
            all_boards(counts, board, boards);
            board.pop();
            counts[symbol] += 1;
        }
    }
}

/// Every board, with its least cost to a goal, by Dijkstra's algorithm backward from the goals.
pub fn true_distances(task: &TokenTask) -> Vec<(Vec<u8>, f64)> {
    let mut boards = Vec::new();
    let mut distances = HashMap::new();
    all_boards(&mut task.counts.clone(), &mut Vec::new(), &mut boards);
    let goals = boards.iter().filter(|board| task.is_goal(board.iter().copied()));
    let mut queue = BinaryHeap::from_iter(goals.map(|board| (Reverse(0), board.clone())));
    while let Some((Reverse(distance), board)) = queue.pop() {
        if distances.contains_key(&board) {
            continue;
        }
        for Operator { cost, transfers } in &task.operators {
            if transfers.iter().all(|transfer| transfer.allows(board[usize::from(transfer.to)])) {
                let mut before = board.clone();
                for transfer in transfers {
                    before[usize::from(transfer.from)] = board[usize::from(transfer.to)];
                }
                queue.push((Reverse(distance + cost), before));
            }
        }
        distances.insert(board, distance);
    }
    let distance =
        |board: &Vec<u8>| distances.get(board).map_or(f64::INFINITY, |&distance| distance.into());
    boards.iter().map(|board| (board.clone(), distance(board))).collect()
}
