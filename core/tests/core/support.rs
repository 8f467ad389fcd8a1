//! What the tests share.

use std::hash::Hash;

use mice_core::{
    AnyPuzzle, Check, Checker, Game, Options, Puzzle, Reader, Report, Status, Strategy, census,
    solve,
};
use proptest::test_runner::{Config, RngSeed};

use crate::reference;

pub const SEARCHES: [Strategy; 7] = [
    Strategy::Auto,
    Strategy::Bfs,
    Strategy::Bidirectional,
    Strategy::Iddfs,
    Strategy::Dfs,
    Strategy::Astar,
    Strategy::Idastar,
];

/// Whether it finds the same shortest solution as a breadth-first search.
pub fn is_canonical(strategy: Strategy) -> bool {
    matches!(strategy, Strategy::Auto | Strategy::Bfs | Strategy::Bidirectional | Strategy::Iddfs)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() }
}

pub fn named(name: &str) -> AnyPuzzle {
    name.parse().unwrap()
}

pub fn reader(settings: &[(&str, &str)]) -> Reader {
    settings.iter().fold(Reader::new(), |reader, (name, value)| reader.with(name, value).unwrap())
}

pub fn by(strategy: Strategy) -> Options {
    Options::new().strategy(strategy)
}

/// Options that use this store or engine however small the puzzle is.
pub fn forcing(name: &str, mut options: Options) -> Options {
    options.set("force", name).unwrap();
    options
}

pub fn length<P: Puzzle>(puzzle: &P, options: &Options) -> Option<u64> {
    solve(puzzle, options).unwrap().solution.map(|solution| solution.length())
}

/// The solution's boards, after a game has confirmed every move.
pub fn boards(puzzle: &AnyPuzzle, report: &Report) -> Option<Vec<String>> {
    assert_ne!(report.status, Status::Stopped, "{report}");
    let solution = report.solution.as_ref()?;
    let mut game = Game::new(puzzle);
    for (made, state) in solution.moves().zip(solution.states().skip(1)) {
        game.play(made).unwrap();
        assert_eq!(game.state(), state);
    }
    assert!(game.is_won());
    assert_eq!(game.history().len() as u64, solution.length());
    Some(solution.states().map(|state| state.to_string()).collect())
}

/// The boards of the solution that the default options give.
pub fn canonical(puzzle: &AnyPuzzle) -> Option<Vec<String>> {
    boards(puzzle, &solve(puzzle, &Options::new()).unwrap())
}

/// On every store, a census must give these `layers`, and a search the `expected` boards.
fn assert_stores_agree(puzzle: &AnyPuzzle, layers: &[u64], expected: &Option<Vec<String>>) {
    for threads in [1, 3] {
        assert_eq!(census(puzzle, &Options::new().threads(threads)).unwrap().layers, layers);
    }
    for (store, threads) in
        [("table", 1), ("levels", 1), ("levels", 3), ("ranks", 3), ("blocks", 3)]
    {
        let options = forcing(store, by(Strategy::Bfs).threads(threads));
        assert_eq!(census(puzzle, &options).unwrap().layers, layers, "{store}");
        assert_eq!(&boards(puzzle, &solve(puzzle, &options).unwrap()), expected, "{store}");
    }
    let folder = tempfile::tempdir().unwrap();
    let on_disk = by(Strategy::Bfs).spill(folder.path());
    assert_eq!(census(puzzle, &on_disk).unwrap().layers, layers, "on disk");
    assert_eq!(&boards(puzzle, &solve(puzzle, &on_disk).unwrap()), expected, "on disk");
}

/// Holds a census and each of the `strategies` to the reference, whose states print by `print`.
pub fn agrees_with_reference<S: Clone + Eq + Hash>(
    puzzle: &AnyPuzzle,
    strategies: &[Strategy],
    order: &[reference::Visit<S>],
    is_goal: impl Fn(&S) -> bool,
    print: impl Fn(&S) -> String,
) {
    let expected =
        reference::canonical(order, is_goal).map(|path| path.iter().map(print).collect::<Vec<_>>());
    assert_stores_agree(puzzle, &reference::layers(order), &expected);
    for &strategy in strategies {
        let found = boards(puzzle, &solve(puzzle, &by(strategy)).unwrap());
        match strategy {
            Strategy::Dfs => assert_eq!(found.is_some(), expected.is_some()),
            _ if is_canonical(strategy) => assert_eq!(found, expected, "{strategy}"),
            _ => assert_eq!(
                found.map(|path| path.len()),
                expected.as_ref().map(Vec::len),
                "{strategy}"
            ),
        }
    }
}

/// The result must be an error whose message has all these words.
#[track_caller]
pub fn assert_names<T>(result: Result<T, mice_core::Error>, words: &[&str]) {
    let message = result.err().expect("an error").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}

pub fn checked(puzzle: &AnyPuzzle, answer: &str) -> Result<Check, mice_core::Error> {
    Checker::new(puzzle, &Options::new()).unwrap().check(answer.as_bytes())
}

/// What `check` says of a reply, or its error.
pub fn marked(puzzle: &AnyPuzzle, reply: &str) -> String {
    match checked(puzzle, reply) {
        Ok(check) => check.to_string(),
        Err(error) => format!("error: {error}"),
    }
}

/// Holds what is said of each reply to the words that it must have.
#[track_caller]
pub fn assert_marks(puzzle: &AnyPuzzle, cases: &[(&str, &str)]) {
    for (reply, words) in cases {
        let said = marked(puzzle, reply);
        assert!(said.contains(words), "{said:?} lacks {words:?} for {reply:?}");
    }
}
