//! Random rules against a plain matcher.

use mice_core::{Game, Options, Strategy, catalogue, census, solve};
use proptest::prelude::{Strategy as _, prop, proptest};

use crate::plain_rules::{
    Picture, Rule, Shape, allows, compile, count_of, moves, pictures, pictures_in, print,
    reachable, rules,
};
use crate::reference::Visit;
use crate::support::{SEARCHES, agrees_with_reference, boards, by, named, seeded};

const SMALL_BOARDS: &[Shape] = &[(1, 5), (2, 2), (2, 3)];
/// Their states take just under or just over a whole number of words.
const BOUNDARY_BOARDS: &[Shape] =
    &[(1, 21), (2, 11), (4, 8), (3, 11), (6, 7), (1, 43), (8, 8), (5, 13), (12, 12)];

/// A start, and a picture of the same shape to serve as a goal.
fn starts_with_patterns() -> impl proptest::strategy::Strategy<Value = (Picture, Picture)> {
    prop::sample::select(SMALL_BOARDS)
        .prop_flat_map(|shape| (pictures("aab__#", shape), pictures("ab_xy?????", shape)))
}

/// Every strategy that takes the puzzle must find the way to this reachable `goal`.
fn check_one_goal(order: &[Visit<Picture>], rules: &[Rule], goal: &Picture) {
    let puzzle = compile(&order[0].state, &format!("'{}'", print(goal)), rules);
    let takes_it = |&strategy: &Strategy| solve(&puzzle, &by(strategy).max_depth(0)).is_ok();
    let strategies: Vec<_> = SEARCHES.into_iter().filter(takes_it).collect();
    agrees_with_reference(&puzzle, &strategies, order, |board| board == goal, print);
    assert!(puzzle.warnings().iter().all(|warning| !warning.contains("goal")));
}

/// The goal is a `count` of `a`, and then either that or a `pattern`.
fn check_open_goals(order: &[Visit<Picture>], rules: &[Rule], count: usize, pattern: &Picture) {
    let start = &order[0].state;
    let strategies = [Strategy::Auto, Strategy::Astar];
    let has_count = |board: &Picture| count_of('a', board) == count;
    let by_count = format!("{{count={{a={count}}}}}");
    agrees_with_reference(&compile(start, &by_count, rules), &strategies, order, has_count, print);

    let fits = |board: &Picture| {
        let mut pairs = pattern.concat().into_iter().zip(board.concat());
        pairs.all(|(letter, symbol)| allows(letter, symbol))
    };
    let either = compile(start, &format!("['{}', {by_count}]", print(pattern)), rules);
    let is_goal = |board: &Picture| has_count(board) || fits(board);
    agrees_with_reference(&either, &strategies, order, is_goal, print);
}

/// Plays the moves that these numbers pick, and compares the legal moves before each.
fn check_play(mut board: Picture, rules: &[Rule], picks: [usize; 3]) {
    let mut game = Game::new(&compile(&board, "{count={a=0}}", rules));
    for pick in picks {
        let (names, mut boards): (Vec<_>, Vec<_>) = moves(&board, rules).into_iter().unzip();
        let legal = game.legal_moves().unwrap();
        assert_eq!(Vec::from_iter(legal.iter().map(ToString::to_string)), names);
        if let Some(index) = pick.checked_rem(names.len()) {
            game.play_nth(index).unwrap();
            board = boards.swap_remove(index);
            assert_eq!(game.state().to_string(), print(&board));
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn searches_agree_with_the_plain_matcher(
        (start, pattern) in starts_with_patterns(),
        rules in prop::collection::vec(rules(), 1..4),
        pick: usize,
        count in 0..4_usize,
    ) {
        let order = reachable(&start, &rules);
        check_one_goal(&order, &rules, &order[pick % order.len()].state);
        check_open_goals(&order, &rules, count, &pattern);
    }

    #[test]
    fn moves_agree_on_boards_across_word_boundaries(
        start in pictures_in("abcd___", BOUNDARY_BOARDS),
        rules in prop::collection::vec(rules(), 1..4),
        picks: [usize; 3],
    ) {
        check_play(start, &rules, picks);
    }
}

#[test]
fn every_named_puzzle_has_its_published_length() {
    for listed in catalogue() {
        let puzzle = named(listed.name);
        let report = solve(&named(listed.name), &Options::new()).unwrap();
        assert!(boards(&puzzle, &report).is_some());
        assert_eq!(report.solution.unwrap().length(), listed.shortest, "{}", listed.name);
        assert_eq!(named(listed.name).warnings(), [""; 0]);
    }
}

#[test]
fn the_engine_is_told_what_follows_from_the_rules() {
    for name in ["leaning-mice", "triangle-solitaire", "english-sixteen", "klotski", "eight-puzzle"]
    {
        assert_eq!(census(&named(name), &Options::new()).unwrap().stats.store, "levels", "{name}");
    }
    let chosen = |name| solve(&named(name), &Options::new()).unwrap().stats.strategy;
    assert_eq!(
        ["eight-puzzle", "triangle-solitaire", "crates"].map(chosen),
        [Strategy::Bidirectional, Strategy::Dfs, Strategy::Bfs]
    );
}
