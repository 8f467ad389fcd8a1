//! On random tiles and warehouses, searches with derived estimates agree with a blind one.

use std::collections::{HashMap, VecDeque};

use mice_core::{AnyPuzzle, Move, Options, Puzzle, Reason, State, Strategy, solve};
use proptest::prelude::{Just, Strategy as _, any, prop, prop_oneof, proptest};

use crate::estimates::{PUSH, SLIDE, WALK, cost, read, tiles, warehouse};
use crate::support::{boards, by, forcing, seeded};

fn rows(cells: &[char], width: usize) -> String {
    cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("/")
}

/// By relaxing moves until no cost falls.
fn least_cost(puzzle: &AnyPuzzle) -> Option<f64> {
    let mut costs = HashMap::from([(puzzle.start(), 0.0)]);
    let mut due = VecDeque::from([puzzle.start()]);
    while let Some(state) = due.pop_front() {
        let so_far = costs[&state];
        puzzle
            .for_each_move(&state, |made: Move, next: State| {
                if costs.get(&next).is_none_or(|&known| so_far + made.cost() < known) {
                    costs.insert(next.clone(), so_far + made.cost());
                    due.push_back(next);
                }
            })
            .unwrap();
    }
    costs
        .into_iter()
        .filter(|(state, _)| puzzle.is_goal(state))
        .map(|(_, cost)| cost)
        .reduce(f64::min)
}

/// Every strategy that takes estimates finds the least cost, and `auto` the canonical path.
pub fn agrees_with_a_blind_search(puzzle: &AnyPuzzle, is_weighted: bool) {
    let least = least_cost(puzzle);
    let blind = solve(puzzle, &by(Strategy::Bfs)).unwrap();
    let guided = [Strategy::Auto, Strategy::Idastar]
        .into_iter()
        .map(|strategy| forcing("guided", by(strategy)));
    for (options, nth) in guided.chain([by(Strategy::Astar), by(Strategy::Idastar)]).zip(0..) {
        let report = solve(puzzle, &options).unwrap();
        let path = boards(puzzle, &report);
        assert_eq!(cost(&report), least, "{options:?}");
        if nth == 0 && !is_weighted {
            assert_eq!(path, boards(puzzle, &blind));
        }
    }
    if let Some(fewest) = &blind.solution {
        let options = forcing("guided", Options::new());
        let within = solve(puzzle, &options.clone().max_depth(fewest.length())).unwrap();
        assert_eq!(within.solution.map(|solution| solution.length()), Some(fewest.length()));
        if let Some(too_few) = fewest.length().checked_sub(1) {
            let stop = solve(puzzle, &options.max_depth(too_few)).unwrap().stop.unwrap();
            assert_eq!((stop.reason, stop.no_solution_within), (Reason::MaxDepth, Some(too_few)));
        }
    }
}

/// The symbols of a board. `#` is a wall.
const TILE_SETS: &[&str] = &["12345_", "12345_", "11234_", "1234__", "123456_#", "112233_#"];
const TILE_MOVES: &[&str] = &[
    SLIDE,
    SLIDE,
    "{name='slide',from='t_',to='_t',directions=['up','left','down','right'],cost=3}",
    "{name='a',from='t_',to='_t',directions=['left','right','up']},{name='b',from='s/_',to='_/s'}",
    "{name='a',from='t_',to='_t',directions='all'},{name='b',from='tu_',to='_tu',directions='all'}",
    "{name='a',from='t_',to='_t',directions='all'},\
     {name='b',from='t?/?_',to='_?/?t',directions='all'}",
    "{name='a',from='t_',to='_t',directions='all',cost=2},\
     {name='b',from='s_',to='_s',directions='all'}",
];
/// The symbols of the six cells in the middle of a warehouse.
const WAREHOUSE_MIDDLES: &[&str] = &["$$.._@", "$*._#@", "$$..#+", "$%.__@", "$$.__@"];
const WAREHOUSE_TWISTS: &[&str] = &[
    "name='pull',from='b@_',to='_b@'",
    "name='two',from='@bc_',to='_@bc'",
    "name='swap',from='@$',to='$@',cost=3",
    "name='hop',from='@b_',to='_b@'",
    "name='kick',from='@b_',to='@_b'",
    "name='glide',from='@b_',to='_@b',repeat='any'",
];

/// `R` must reach an `x`, with no other piece, with some, or with more of its kind.
const ROBOT_SETS: &[&str] = &[
    "Rx#_________________",
    "RGx#________________",
    "RGGx##______________",
    "RGBx________________",
    "RRGx#_______________",
];
const ROBOT_MOVES: &[&str] = &[
    "{name='slide',from='r_',to='_r',directions='all',repeat='end'}",
    "{name='slide',from='r_',to='_r',directions=['up','right','down'],repeat='end'}",
    "{name='slide',from='r_',to='_r',directions=['left','right'],repeat='end'},\
     {name='glide',from='r_',to='_r',directions=['up','down'],repeat='any'}",
    "{name='slide',from='R_',to='_R',directions='all',repeat='end'},\
     {name='step',from='G_',to='_G',directions=['left','down']}",
];
const ROBOT_GOALS: &[&str] = &["{cover={x='R'}}", "{cover={x='r'}}", "{anywhere='_/R/_'}"];

/// The symbols of one of the `sets`, in any order.
fn shuffled(sets: &'static [&'static str]) -> impl proptest::strategy::Strategy<Value = Vec<char>> {
    prop::sample::select(sets).prop_flat_map(|set| Just(Vec::from_iter(set.chars())).prop_shuffle())
}

/// The board with all but its walls put in this `order`, of which larger indices are passed over.
fn rearranged(board: &[char], order: &[usize]) -> Vec<char> {
    let loose = Vec::from_iter(board.iter().copied().filter(|&piece| piece != '#'));
    let mut in_order = order.iter().filter_map(|&index| loose.get(index));
    board
        .iter()
        .map(|&piece| if piece == '#' { piece } else { *in_order.next().unwrap() })
        .collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_tile_puzzles_keep_their_answers(
        mut goal in shuffled(TILE_SETS),
        order in Just(Vec::from_iter(0..8_usize)).prop_shuffle(),
        is_wide in any::<bool>(),
        open_cell in prop::option::weighted(0.2, 0..6_usize),
        moves in prop::sample::select(TILE_MOVES),
    ) {
        let start = rearranged(&goal, &order);
        if let Some(cell) = open_cell {
            goal[cell] = '?';
        }
        let width = if is_wide { goal.len() / 2 } else { 2 };
        let puzzle = tiles(&rows(&start, width), &rows(&goal, width), moves);
        agrees_with_a_blind_search(&puzzle, moves.contains("cost"));
    }

    #[test]
    fn random_robots_keep_their_answers(
        cells in shuffled(ROBOT_SETS),
        edge in prop_oneof![3 => Just(""), 1 => Just("edge='wrap'")],
    ) {
        let start = rows(&cells, 5);
        for moves in ROBOT_MOVES {
            for goal in ROBOT_GOALS {
                let puzzle = read(&format!(
                    "format=3\nstart='{start}'\n{edge}\nfloor={{x='_x'}}\ngoal={goal}\n\
                     classes={{r='RGB'}}\nmoves=[{moves}]"
                ));
                let blind = solve(&puzzle, &by(Strategy::Bfs)).unwrap();
                // A board without a solution takes long, and tests no estimate.
                if blind.solution.is_some() {
                    let guided = solve(&puzzle, &forcing("guided", Options::new())).unwrap();
                    assert_eq!(boards(&puzzle, &guided), boards(&puzzle, &blind));
                }
            }
        }
    }

    #[test]
    fn random_warehouses_keep_their_answers(
        inner in shuffled(WAREHOUSE_MIDDLES),
        outer in Just(Vec::from_iter("#__#__________".chars())).prop_shuffle(),
        walk_cost in prop_oneof![Just(""), Just(""), Just(",cost=0"), Just(",cost=2")],
        ways in prop_oneof![4 => Just("'all'"), 1 => Just("['up','left','down']")],
        twist in prop::option::of(prop::sample::select(WAREHOUSE_TWISTS)),
    ) {
        // Four rows of five, with the inner cells off the border.
        let cells = [&outer[..6], &inner[..3], &outer[6..8], &inner[3..], &outer[8..]].concat();
        let walk = format!("{{{WALK},directions={ways}{walk_cost}}}");
        let twist = twist.map(|rule| format!("{{{rule},directions='all'}}")).unwrap_or_default();
        let moves = format!("{walk},{{{PUSH},directions='all'}},{twist}");
        agrees_with_a_blind_search(&warehouse(&rows(&cells, 5), &moves), moves.contains("cost"));
    }
}

#[test]
fn a_walker_that_must_end_in_its_place_walks_there() {
    for cost in [0, 1] {
        let moves = format!(
            "{{{WALK},directions='all',cost={cost}}},{{name='push',from='@$_',to='_@$',directions='all'}}"
        );
        for goal in ["@___/___$/____", "____/___$/___@"] {
            let puzzle =
                read(&format!("format=2\nstart='____/_$__/_@__'\ngoal='{goal}'\nmoves=[{moves}]"));
            agrees_with_a_blind_search(&puzzle, cost == 0);
        }
    }
}
