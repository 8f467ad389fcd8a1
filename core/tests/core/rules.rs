//! Random rules against a plain matcher.

use std::collections::HashMap;

use mice_core::{AnyPuzzle, Game, Options, Reader, Strategy, catalogue, census, solve};
use proptest::prelude::{Just, Strategy as _, any, prop, proptest};

use crate::reference;
use crate::support::{SEARCHES, agrees_with_reference, boards, by, named, seeded};

pub type Picture = Vec<Vec<char>>;
/// `from`, `to`, and quarter turns.
pub type Rule = (Picture, Picture, Vec<usize>);

const DIRECTIONS: [&str; 4] = ["right", "down", "left", "up"];

fn allows(letter: char, symbol: char) -> bool {
    letter == '?'
        || letter == symbol
        || (letter == 'x' && "ab".contains(symbol))
        || (letter == 'y' && "bc_".contains(symbol))
}

pub fn turned(picture: &Picture, turns: usize) -> Picture {
    (0..turns).fold(picture.clone(), |picture, _| {
        (0..picture[0].len())
            .map(|column| picture.iter().rev().map(|row| row[column]).collect())
            .collect()
    })
}

fn applied(
    board: &Picture,
    from: &Picture,
    to: &Picture,
    top: usize,
    left: usize,
) -> Option<Picture> {
    let cells =
        || (0..from.len()).flat_map(|row| (0..from[0].len()).map(move |column| (row, column)));
    let mut bound = HashMap::new();
    let mut next = board.clone();
    for (row, column) in cells() {
        let letter = from[row][column];
        let symbol = *board.get(top + row)?.get(left + column)?;
        (allows(letter, symbol)
            && (letter == '?' || *bound.entry(letter).or_insert(symbol) == symbol))
            .then_some(())?;
    }
    for (row, column) in cells().filter(|&(row, column)| to[row][column] != '?') {
        next[top + row][left + column] = *bound.get(&to[row][column]).unwrap_or(&to[row][column]);
    }
    Some(next)
}

pub fn moves(board: &Picture, rules: &[Rule]) -> Vec<(String, Picture)> {
    let mut found: Vec<(String, Picture)> = Vec::new();
    for (index, (from, to, turns)) in rules.iter().enumerate() {
        for (&turn, corner) in turns
            .iter()
            .flat_map(|turn| (0..board.len() * board[0].len()).map(move |corner| (turn, corner)))
        {
            let top = corner / board[0].len();
            let left = corner % board[0].len();
            let next = applied(board, &turned(from, turn), &turned(to, turn), top, left);
            if let Some(next) =
                next.filter(|next| next != board && found.iter().all(|(_, known)| known != next))
            {
                found.push((format!("r{index} {} {top},{left}", DIRECTIONS[turn]), next));
            }
        }
    }
    found
}

pub fn print(picture: &Picture) -> String {
    picture.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

pub fn compile(start: &Picture, goal: &str, rules: &[Rule]) -> AnyPuzzle {
    let rule = |(index, (from, to, turns)): (usize, &Rule)| {
        format!(
            "{{name='r{index}', from='{}', to='{}', directions={:?}}},",
            print(from),
            print(to),
            Vec::from_iter(turns.iter().map(|&turn| DIRECTIONS[turn]))
        )
    };
    let rules: String = rules.iter().enumerate().map(rule).collect();
    Reader::new()
        .rules(format!(
            "start='{}'\ngoal={goal}\nclasses={{x='ab', y='bc_'}}\nmoves=[{rules}]",
            print(start)
        ))
        .unwrap()
}

pub fn pictures(
    letters: &'static str,
    (height, width): (usize, usize),
) -> impl proptest::strategy::Strategy<Value = Picture> {
    prop::collection::vec(
        prop::collection::vec(prop::sample::select(Vec::from_iter(letters.chars())), width),
        height,
    )
}

/// Half of them only rearrange, which is what makes rules reversible or advancing.
pub fn rules() -> impl proptest::strategy::Strategy<Value = Rule> {
    let shapes = prop::sample::select(&[(1, 1), (1, 2), (1, 2), (1, 2), (1, 3), (2, 2)][..]);
    let turns = (Just(vec![0, 1, 2, 3]).prop_shuffle(), 1..7_usize)
        .prop_map(|(turns, count)| turns[..count.min(4)].to_vec());
    shapes
        .prop_flat_map(move |shape| {
            (pictures("ab__xy?", shape), pictures("abc_xy?", shape), turns.clone(), any::<bool>())
        })
        .prop_map(|(from, to, turns, rearranges)| {
            let is_unbound =
                |letter: &char| "xy".contains(*letter) && !from.concat().contains(letter);
            let to = to
                .iter()
                .map(|row| {
                    row.iter()
                        .map(|letter| if is_unbound(letter) { '?' } else { *letter })
                        .collect()
                })
                .collect();
            (from.clone(), if rearranges { turned(&from, 2) } else { to }, turns)
        })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn searches_agree_with_the_plain_matcher(
        (start, pattern) in prop::sample::select(&[(1, 5), (2, 2), (2, 3)][..]).prop_flat_map(|shape| (pictures("aab__#", shape), pictures("ab_xy?????", shape))),
        rules in prop::collection::vec(rules(), 1..4), pick: usize, count in 0..4_usize,
    ) {
        let order = reference::visit(start.clone(), |board| moves(board, &rules).into_iter().map(|(_, next)| next).collect());
        let goal = &order[pick % order.len()].state;
        let puzzle = compile(&start, &format!("'{}'", print(goal)), &rules);
        let strategies: Vec<_> = SEARCHES.into_iter().filter(|&strategy| solve(&puzzle, &by(strategy).max_depth(0)).is_ok()).collect();
        agrees_with_reference(&puzzle, &strategies, &order, |board| board == goal, print);
        assert!(puzzle.warnings().iter().all(|warning| !warning.contains("goal")));

        let counts = |board: &Picture| board.concat().iter().filter(|&&symbol| symbol == 'a').count() == count;
        let fits = |board: &Picture| pattern.concat().into_iter().zip(board.concat()).all(|(letter, symbol)| allows(letter, symbol));
        let some = [Strategy::Auto, Strategy::Astar];
        agrees_with_reference(&compile(&start, &format!("{{count={{a={count}}}}}"), &rules), &some, &order, counts, print);
        agrees_with_reference(&compile(&start, &format!("['{}', {{count={{a={count}}}}}]", print(&pattern)), &rules), &some, &order, |board| counts(board) || fits(board), print);
    }

    #[test]
    fn moves_agree_on_boards_across_word_boundaries(
        start in prop::sample::select(&[(1, 21), (2, 11), (4, 8), (3, 11), (6, 7), (1, 43), (8, 8), (5, 13), (12, 12)][..]).prop_flat_map(|shape| pictures("abcd___", shape)),
        rules in prop::collection::vec(rules(), 1..4), picks: [usize; 3],
    ) {
        let mut game = Game::new(&compile(&start, "{count={a=0}}", &rules));
        let mut board = start;
        for pick in picks {
            let mut expected = moves(&board, &rules);
            assert_eq!(Vec::from_iter(game.legal_moves().unwrap().iter().map(ToString::to_string)), Vec::from_iter(expected.iter().map(|(name, _)| name.clone())));
            if let Some(index) = pick.checked_rem(expected.len()) {
                game.play_nth(index).unwrap();
                board = expected.swap_remove(index).1;
                assert_eq!(game.state().to_string(), print(&board));
            }
        }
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
