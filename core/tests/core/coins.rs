//! Coins and Hanoi against a plain model.

use mice_core::{Adviser, AnyPuzzle, Game, Options, Outlook, Strategy, solve};
use proptest::prelude::{Just, Strategy as _, prop, proptest};

use crate::reference;
use crate::support::{
    SEARCHES, agrees_with_reference, assert_names, boards, by, canonical, length, named, reader,
    seeded,
};

/// A state is each coin's square, the smallest first.
fn moves(places: &[u8], squares: u8, adjacent: bool) -> Vec<Vec<u8>> {
    let pairs = (0..places.len()).flat_map(|coin| (0..squares).map(move |to| (coin, to)));
    let is_legal = |&(coin, to): &(usize, u8)| {
        to != places[coin]
            && (!adjacent || to.abs_diff(places[coin]) == 1)
            && places[..coin].iter().all(|&smaller| smaller != to && smaller != places[coin])
    };
    pairs
        .filter(is_legal)
        .map(|(coin, to)| [&places[..coin], &[to], &places[coin + 1..]].concat())
        .collect()
}

fn print(places: &[u8], squares: u8) -> String {
    let pile = |square| {
        (1..=places.len())
            .rev()
            .filter(|size| places[size - 1] == square)
            .map(|size| size.to_string())
            .collect::<Vec<_>>()
    };
    (0..squares).map(|square| format!("[{}]", pile(square).join(" "))).collect::<Vec<_>>().join(" ")
}

fn check(start: &[u8], goal: &[u8], squares: u8, adjacent: bool, strategies: &[Strategy]) {
    let name = if adjacent { "hanoi:moves=adjacent" } else { "hanoi" };
    let puzzle = reader(&[("start", &print(start, squares)), ("goal", &print(goal, squares))])
        .parse(name)
        .unwrap();
    let order = reference::visit(start.to_vec(), |places| moves(places, squares, adjacent));
    agrees_with_reference(
        &puzzle,
        strategies,
        &order,
        |places| places == goal,
        |places| print(places, squares),
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_start_and_goal(
        (squares, pairs) in (1..6_u8).prop_flat_map(|squares| {
            (Just(squares), prop::collection::vec((0..squares, 0..squares), 1..5))
        }),
        adjacent: bool,
    ) {
        let (start, goal): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        check(&start, &goal, squares, adjacent, &SEARCHES);
    }
}

#[test]
fn many_blocks_agree_with_the_reference() {
    check(&[0; 8], &[3, 1, 0, 2, 3, 3, 1, 2], 4, false, &SEARCHES[..2]);
    check(&[5, 4, 3, 2, 1, 0], &[1, 2, 3, 4, 5, 6], 7, true, &SEARCHES[..2]);
    check(&[0; 10], &[1, 2, 0, 1, 2, 0, 1, 2, 0, 2], 3, false, &SEARCHES[..2]);
    check(&[0, 31, 7], &[31, 0, 30], 32, true, &SEARCHES[..2]);
}

#[test]
fn a_near_goal_is_found_among_many_coins() {
    for count in [14, 15, 16, 24] {
        let start: Vec<u8> = (0..count).rev().collect();
        let goal = [&[count, count - 1, count - 2], &start[3..]].concat();
        let puzzle =
            reader(&[("goal", &print(&goal, count + 1))]).parse(&format!("coins:{count}")).unwrap();
        assert_eq!(canonical(&puzzle).unwrap().len(), 4);
        assert!(solve(&puzzle, &Options::new()).unwrap().stats.states < 5000);
    }
}

fn three_pegs(start: &[u8], goal_peg: u8) -> AnyPuzzle {
    let goal = print(&vec![goal_peg; start.len()], 3);
    reader(&[("start", &print(start, 3)), ("goal", &goal)]).parse("hanoi").unwrap()
}

#[test]
fn a_tower_is_constructed_from_any_start_as_it_would_be_found() {
    for discs in 1..=5 {
        for reference::Visit { state: start, .. } in
            reference::visit(vec![0; discs], |places| moves(places, 3, false))
        {
            let puzzle = three_pegs(&start, discs as u8 % 3);
            let constructed = solve(&puzzle, &Options::new()).unwrap();
            let searched = solve(&puzzle, &by(Strategy::Bfs)).unwrap();
            assert_eq!(constructed.stats.states, 0);
            assert_eq!(boards(&puzzle, &constructed), boards(&puzzle, &searched));
        }
    }
}

#[test]
fn the_length_of_a_tower_is_known_without_playing_it() {
    let legend = solve(&named("hanoi:64"), &Options::new()).unwrap().solution.unwrap();
    assert_eq!(legend.length(), u64::MAX);
    assert_eq!(legend.moves().nth(3).unwrap().to_string(), "1-2");

    let mut after_one_move = [0; 64];
    after_one_move[0] = 1;
    assert_eq!(length(&three_pegs(&after_one_move, 2), &Options::new()), Some(u64::MAX - 1));
}

#[test]
fn twenty_discs_are_hinted_after_a_wrong_move() {
    let puzzle = named("hanoi:20");
    let mut adviser = Adviser::new(&puzzle, &Options::new().max_states(100)).unwrap();
    let mut game = Game::new(&puzzle);
    game.play("1-3").unwrap();
    let outlook = adviser.outlook(&game).unwrap();
    let Outlook::Live { best, moves_left, .. } = outlook else { panic!("{outlook:?}") };
    assert_eq!(best.to_string(), "3-2");
    assert_eq!(moves_left, (1 << 20) - 1);
}

#[test]
fn published_lengths() {
    assert_eq!(length(&named("coins"), &Options::new()), Some(22));
    assert_eq!(
        length(&reader(&[("goal", "DPNQ_")]).parse("coins").unwrap(), &Options::new()),
        Some(18)
    );
    assert_eq!(length(&named("hanoi:10,pegs=4"), &Options::new()), Some(49));
}

#[test]
fn piles_read_in_every_notation_and_name_their_faults() {
    for start in ["QNPD_", "q n p d -", "[[4], [3], [2], [1], []]", "(4) (3) (2) (1) ()"] {
        assert_eq!(reader(&[("start", start)]).parse("coins").unwrap(), named("coins"), "{start}");
    }
    let faults = [
        ("[1 4] [3] [2] [] []", "column 4"),
        ("[4] [3] [3] [1] []", "twice"),
        ("[4] [3] [2] [1", "not closed"),
        ("[3] [2] [1] []", "goal"),
        ("[5] [3] [2] [1] []", "1 to 4"),
    ];
    for (start, word) in faults {
        assert_names(reader(&[("start", start)]).parse("coins"), &[word]);
    }
    for name in ["coins:25", "hanoi:65", "hanoi:43,pegs=5", "hanoi:pegs=33"] {
        assert_names(name.parse::<AnyPuzzle>(), &["limit"]);
    }
}
