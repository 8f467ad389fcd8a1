//! Checks and hints on puzzles whose whole graph is out of reach.

use std::time::Duration;

use mice_core::{Adviser, Checker, Game, Options, Outlook, Reader, solve, trace};

use crate::support::{assert_names, named};

#[test]
fn a_puzzle_whose_graph_is_out_of_reach_is_still_analysed() {
    let fifteen =
        named("tiles:4x4").with_ends(Some("1 2 3 4 5 6 7 8 9 10 11 12 0 13 14 15"), None).unwrap();
    let check = Checker::new(&fifteen, &Options::new()).unwrap().check(b"13 13 13 14 15").unwrap();
    assert_eq!(
        check.to_string(),
        "Solved in 5 moves, 2 more than the shortest. Move 2 is the first that is wasted."
    );

    let checker = Checker::new(&named("mice:12"), &Options::new()).unwrap();
    let check = checker.check(b"12-13 14-12 15-14 16-15 17-16").unwrap();
    assert_eq!((check.shortest, check.first_fatal), (Some(168), Some(4)));
}

#[test]
fn checks_and_hints_reach_as_far_as_solve() {
    // No blind search gets this deep with so few states.
    let options = Options::new().max_states(5_000);
    let fifteen =
        named("tiles:4x4").with_ends(Some("1 2 11 3 5 8 12 4 9 14 0 6 13 7 10 15"), None).unwrap();
    let best = solve(&fifteen, &options).unwrap().solution.unwrap();
    let check = Checker::new(&fifteen, &options).unwrap().check_steps(best.moves()).unwrap();
    assert_eq!((check.optimal, check.shortest), (true, Some(24)));

    let mut adviser = Adviser::new(&fifteen, &options).unwrap();
    let mut game = Game::new(&fifteen);
    game.play(best.moves().next().unwrap()).unwrap();
    assert!(matches!(adviser.outlook(&game).unwrap(), Outlook::Live { moves_left: 23, .. }));
}

#[test]
fn compiling_stays_within_the_budget() {
    let board = format!("{}/", "_".repeat(60)).repeat(59) + &"_".repeat(59);
    let moves = (0..30)
        .map(|n| format!("{{ name = 'm{n}', from = 'o_??', to = '_o??', directions = 'all' }},"));
    let rules = format!(
        "format = 2\nstart = '{board}o'\ngoal = {{ count = {{ o = 0 }} }}\nmoves = [{}]",
        moves.collect::<String>()
    );
    let puzzle = Reader::new().rules(rules).unwrap();
    let cancel = mice_core::Cancel::new();
    cancel.cancel();
    assert_names(
        Checker::new(&puzzle, &Options::new().cancel_with(&cancel)),
        &["could not be compiled", "cancelled"],
    );
    let mut steps = trace(&puzzle, &Options::new().timeout(Duration::ZERO)).unwrap();
    assert!(steps.next().is_none());
    assert_eq!(steps.finish().unwrap().stats.store, "none");
}
