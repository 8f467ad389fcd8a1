//! Every estimate, invariant and pruning against the true distances of all boards of random tasks.

use std::sync::Arc;

use mice_search::model::{Meter, Options, Puzzle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::breakpoints::Breakpoints;
use super::matching::Matching;
use super::parity::wrong_parity;
use super::sliding::{Escalation, SlidingTask};
use super::small_tasks::{
    ALL_DIRECTIONS, GAP, Move, PUSHES, Rule, SLIDES, Square, WALK, WALKER, everywhere, rectangle,
    task, true_distances,
};
use super::tokens::{Estimate, TokenTask};
use super::walker::{WalkerPuzzle, WalkerTask};

/// The matching, and every other estimate of boards that suits the task.
fn all_estimates(
    task: &Arc<TokenTask>,
    matching: &Arc<Matching>,
    meter: &mut Meter,
) -> Vec<Arc<dyn Estimate>> {
    let mut estimates: Vec<Arc<dyn Estimate>> = vec![matching.clone()];
    if let Ok(breakpoints) = Breakpoints::new(task) {
        estimates.push(Arc::new(breakpoints));
    }
    if let Ok(escalation) = SlidingTask::new(task).map(Escalation::new) {
        for databases in escalation.every_size(meter) {
            estimates.push(Arc::new(databases));
        }
    }
    estimates
}

fn assert_sound(task: TokenTask) {
    let task = Arc::new(task);
    let meter = &mut Meter::new(&Options::new().threads(1));
    let distances = true_distances(&task);
    let matching = Arc::new(Matching::new(&task, meter).unwrap());
    let estimates = all_estimates(&task, &matching, meter);
    let walker = WalkerTask::new(&task).map(Arc::new);
    let puzzle = walker
        .as_ref()
        .map(|walker| WalkerPuzzle::new(walker, matching, &distances[0].0, meter).unwrap());
    for (board, distance) in &distances {
        for (nth, estimate) in estimates.iter().enumerate() {
            assert!(
                estimate.estimate(board) <= *distance,
                "estimate {nth} of {board:?} is above {distance}"
            );
        }
        assert!(
            wrong_parity(&task, board) != Ok(true) || distance.is_infinite(),
            "{board:?} is solvable"
        );
        if let Some(puzzle) = &puzzle {
            let position = puzzle.position(board);
            assert!(puzzle.estimate(&position) <= *distance, "{board:?} is {distance} away");
            assert_eq!(puzzle.is_goal(&position), task.is_goal(board.iter().copied()));
        }
    }
}

/// `cells` squares of a small board.
fn squares(cells: usize) -> impl Strategy<Value = Vec<Square>> {
    (2..5_usize, 0..3_usize).prop_flat_map(move |(width, walls)| {
        let board: Vec<_> = (0..cells + walls).map(|cell| [cell / width, cell % width]).collect();
        prop::sample::subsequence(board, cells)
    })
}

fn directions() -> impl Strategy<Value = u8> {
    prop_oneof![3 => Just(ALL_DIRECTIONS), 1 => 1..=ALL_DIRECTIONS]
}

/// One or two moves. The first of the rules is the likeliest.
fn moves(rules: &'static [Rule], costs: &'static [u32]) -> impl Strategy<Value = Vec<Move>> {
    let rule = prop_oneof![Just(rules[0]), prop::sample::select(rules)];
    let made = (rule, prop::sample::select(costs), directions())
        .prop_map(|(rule, cost, directions)| Move { rule, cost, directions });
    prop::collection::vec(made, 1..3)
}

fn shuffled(boards: &'static [&'static [u8]]) -> impl Strategy<Value = Vec<u8>> {
    prop::sample::select(boards).prop_flat_map(|board| Just(board.to_vec()).prop_shuffle())
}

const TILE_GOALS: [&[u8]; 4] =
    [&[0, 1, 2, 3, 4, 5], &[0, 1, 2, 3, 4, 5], &[0, 1, 1, 2, 3, 4], &[0, 0, 1, 2, 3, 4]];
const BOX_GOALS: [&[u8]; 3] = [
    &[1, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0],
    &[1, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0],
    &[1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0],
];

fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(15);
    ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::with_cases(80) }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nothing_derived_for_tiles_overestimates(
        squares in squares(6),
        moves in moves(&SLIDES, &[1, 1, 1, 2]),
        goal in shuffled(&TILE_GOALS),
        open in prop_oneof![3 => Just(0), 1 => 0..64_u32],
    ) {
        assert_sound(task(squares, &moves, &goal, open));
    }

    #[test]
    fn nothing_derived_for_a_walker_overestimates(
        squares in squares(11),
        mut moves in moves(&PUSHES, &[1, 1, 0, 3]),
        (cost, directions) in (0..2_u32, directions()),
        goal in shuffled(&BOX_GOALS),
        mut open in prop_oneof![3 => Just(0), 1 => 0..2048_u32],
        walker_matters in any::<bool>(),
    ) {
        moves.push(Move { rule: WALK, cost, directions });
        let ignored = if walker_matters { GAP } else { GAP | WALKER };
        for (cell, symbol) in goal.iter().enumerate() {
            open |= u32::from(ignored >> symbol & 1 == 1) << cell;
        }
        assert_sound(task(squares, &moves, &goal, open));
    }
}

#[test]
fn one_table_of_all_tiles_is_exact_and_parity_splits_the_boards_in_half() {
    let squares = rectangle(2, 3);
    let task = Arc::new(task(squares, &[everywhere(SLIDES[0], 1)], &[1, 2, 3, 4, 5, 0], 0));
    let escalation = Escalation::new(SlidingTask::new(&task).unwrap());
    let largest = escalation.every_size(&mut Meter::new(&Options::new())).pop().unwrap();
    for (board, distance) in true_distances(&task) {
        assert_eq!(
            (largest.estimate(&board), wrong_parity(&task, &board)),
            (distance, Ok(distance.is_infinite()))
        );
    }
}

#[test]
fn a_mirror_gives_a_second_sound_estimate() {
    let squares = rectangle(3, 3);
    let task =
        Arc::new(task(squares, &[everywhere(SLIDES[0], 1)], &[0, 1, 2, 3, 4, 5, 2, 5, 6], 0));
    let sets = Escalation::new(SlidingTask::new(&task).unwrap())
        .every_size(&mut Meter::new(&Options::new()));
    let mirrored = sets.iter().find(|patterns| patterns.to_string().contains("symmetry")).unwrap();
    assert!(
        true_distances(&task).iter().all(|(board, distance)| mirrored.estimate(board) <= *distance)
    );
}
