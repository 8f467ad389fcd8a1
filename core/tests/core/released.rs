//! A client that names every item of release 0.1.0. It stops compiling when one disappears or changes.
//!
//! Never edit a line here to make it compile: a user's program would break in the same way.

// The types are spelled out on purpose, and most of these functions are only there to be compiled.
#![allow(clippy::type_complexity, dead_code)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use mice_core::{
    Analysis, AnyPuzzle, Batch, Cancel, Census, Check, CheckStatus, Checker, Closest, Comparison, Error, ErrorKind,
    Facts, FirstMove, Format, Game, Key, Level, LevelFile, Listed, Move, Moves, Options, Outcome, PathCount, Picture,
    Place, Prospect, Published, Puzzle, Reader, Reason, Replay, Report, Show, Solution, Solutions, State, Stats,
    Status, Step, Stop, Strategy, Summary, Trace, Which, analyze, catalogue, census, compare, solutions, solve, trace,
};
use serde::Serialize;

type Result<T> = std::result::Result<T, Error>;

/// Each of the types meets the bounds in the brackets.
macro_rules! implement {
    ([$($bounds:tt)*] $($kind:ty),+) => {{
        fn meets<T: $($bounds)*>() {}
        $(meets::<$kind>();)+
    }};
}

/// Each function or constant has that type.
macro_rules! typed {
    ($($item:expr => $kind:ty;)+) => { $(let _: $kind = $item;)+ };
}

/// The struct has these public fields, of exactly these types.
macro_rules! fields {
    ($owner:ty { $($field:ident: $kind:ty),+ $(,)? }) => {
        $(let _: fn(&mut $owner) -> *mut $kind = |owner| &raw mut owner.$field;)+
    };
}

/// The variants of an enum keep their words.
macro_rules! words {
    ($kind:ident: $($variant:ident = $word:literal),+) => {
        $(assert_eq!(($kind::$variant.as_str(), $kind::$variant.to_string().as_str()), ($word, $word));)+
        typed!($kind::as_str => fn($kind) -> &'static str;);
        implement!([Copy + Debug + Display + Eq + Hash + Serialize] $kind);
    };
}

/// A puzzle that gives no more than the trait has always asked for.
#[derive(Clone)]
struct Minimal;
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct MinimalState;
#[derive(Clone)]
struct MinimalMove;

impl Display for MinimalMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("stay")
    }
}

impl Puzzle for Minimal {
    type State = MinimalState;
    type Move = MinimalMove;

    fn start(&self) -> MinimalState {
        MinimalState
    }

    fn is_goal(&self, _: &MinimalState) -> bool {
        true
    }

    fn moves(&self, _: &MinimalState, _: &mut impl Moves<Self>) {}
}

impl Moves<Minimal> for Minimal {
    fn add(&mut self, _: MinimalMove, _: MinimalState) {}
}

fn puzzles<P: Puzzle, M: Moves<P>, F: FnMut(P::Move, P::State)>(puzzle: &P, sink: &mut F) {
    implement!([Clone + Send + Sync + 'static] P);
    implement!([Clone + Eq + Hash + Debug + Send + Sync + 'static] P::State);
    implement!([Clone + Display + Send + Sync + 'static] P::Move);
    implement!([Key] u64, u128);
    puzzle.moves(&puzzle.start(), sink);
    typed! {
        P::start => fn(&P) -> P::State;
        P::is_goal => fn(&P, &P::State) -> bool;
        P::moves => fn(&P, &P::State, &mut M);
        P::facts => fn(&P) -> Facts<P>;
        M::add => fn(&mut M, P::Move, P::State);
        M::add_if => fn(&mut M, bool, P::Move, P::State);
    }
}

/// The arguments are opaque, so that a bound which grows stricter is noticed.
#[allow(clippy::too_many_arguments)]
fn facts<P: Puzzle, K: Key>(
    cost: impl Fn(&P, &P::State, &P::Move) -> f64 + Send + Sync + 'static,
    predecessors: impl Fn(&P, &P::State, &mut dyn FnMut(P::State)) + Send + Sync + 'static,
    goals: impl IntoIterator<Item = P::State>,
    estimate: impl Fn(&P, &P::State) -> f64 + Send + Sync + 'static,
    closeness: impl Fn(&P, &P::State) -> f64 + Send + Sync + 'static,
    is_lost: impl Fn(&P, &P::State) -> bool + Send + Sync + 'static,
    pack: impl Fn(&P, &P::State) -> K + Copy + Send + Sync + 'static,
    unpack: impl Fn(&P, K) -> P::State + Copy + Send + Sync + 'static,
    rank: impl Fn(&P, &P::State) -> u64 + Copy + Send + Sync + 'static,
    unrank: impl Fn(&P, u64) -> P::State + Copy + Send + Sync + 'static,
    within: impl Fn(u32, u32) -> Option<u32> + Send + Sync + 'static,
    across: impl Fn(u32, u64) -> Option<u64> + Send + Sync + 'static,
    step: impl Fn(&P, &P::Move) -> u32 + Send + Sync + 'static,
) -> Facts<P> {
    let facts = Facts::<P>::new().weighted(cost).reversible().predecessors(predecessors).goals(goals);
    let facts = facts.heuristic(estimate).closeness(closeness).lost(is_lost).packed::<K>(pack, unpack);
    facts
        .ranked(1_u64, rank, unrank)
        .moves_in_blocks(1_u32, 1_u32, within, across)
        .advances(1_u32, step)
        .one_at_a_time()
}

fn erased_puzzles<P: Puzzle, T: 'static>() {
    typed! {
        AnyPuzzle::new::<P> => fn(&P) -> AnyPuzzle;
        AnyPuzzle::with_ends => fn(&AnyPuzzle, Option<&str>, Option<&str>) -> Result<AnyPuzzle>;
        AnyPuzzle::read_state => fn(&AnyPuzzle, &str) -> Result<State>;
        AnyPuzzle::board => fn(&AnyPuzzle, &State) -> String;
        AnyPuzzle::warnings => fn(&AnyPuzzle) -> Vec<String>;
        AnyPuzzle::maze_size => fn(&AnyPuzzle) -> Option<(u32, u32)>;
        State::downcast_ref::<T> => fn(&State) -> Option<&T>;
        Move::downcast_ref::<T> => fn(&Move) -> Option<&T>;
        Move::piece => fn(&Move) -> Option<String>;
        Move::source => fn(&Move) -> Option<Place>;
        Move::target => fn(&Move) -> Option<Place>;
        Move::cost => fn(&Move) -> f64;
        Place::Slot => fn(u32) -> Place;
        Place::Cell => fn(u32, u32) -> Place;
    }
}

fn reading<T: PartialEq>(rules: impl AsRef<[u8]>) {
    typed! {
        Reader::new => fn() -> Reader;
        Reader::set => fn(&mut Reader, &str, &str) -> Result<()>;
        Reader::with => fn(Reader, &str, &str) -> Result<Reader>;
        Reader::parse => fn(&Reader, &str) -> Result<AnyPuzzle>;
        Reader::argument => fn(&Reader, &Path) -> Result<AnyPuzzle>;
        Reader::load => fn(&Reader, &Path) -> Result<AnyPuzzle>;
        Reader::bytes => fn(&Reader, &[u8]) -> Result<AnyPuzzle>;
        Reader::maze => fn(&Reader, &[u8]) -> Result<AnyPuzzle>;
        Reader::grid::<T> => fn(&Reader, usize, usize, &[T], &T) -> Result<AnyPuzzle>;
        Reader::rules(&Reader::new(), rules) => Result<AnyPuzzle>;
        LevelFile::open => fn(&Reader, &Path, &Path) -> Result<LevelFile>;
        LevelFile::take_warnings => fn(&mut LevelFile) -> Vec<String>;
        Published::cost => fn(Published) -> f64;
        Published::agrees_with => fn(Published, f64) -> bool;
        catalogue => fn() -> Vec<Listed>;
    }
    fields!(Level { line: usize, puzzle: Result<AnyPuzzle>, published: Option<Published> });
    fields!(Listed { name: &'static str, description: &'static str, shortest: u64 });
    fields!(Listed { example: Option<&'static str>, rules: Option<&'static str> });
}

fn options(progress: impl Fn(&Stats) + Send + Sync + 'static) {
    typed! {
        Options::new => fn() -> Options;
        Options::strategy => fn(Options, Strategy) -> Options;
        Options::threads => fn(Options, usize) -> Options;
        Options::timeout => fn(Options, Duration) -> Options;
        Options::max_states => fn(Options, u64) -> Options;
        Options::max_depth => fn(Options, u64) -> Options;
        Options::max_memory => fn(Options, u64) -> Options;
        Options::closest => fn(Options, bool) -> Options;
        Options::keep_explored => fn(Options, bool) -> Options;
        Options::cancel_with => fn(Options, &Cancel) -> Options;
        Options::on_progress(Options::new(), progress) => Options;
        Options::set => fn(&mut Options, &str, &str) -> Result<()>;
        Strategy::ALL => &'static [Strategy];
        Cancel::new => fn() -> Cancel;
        Cancel::cancel => fn(&Cancel);
        Cancel::is_cancelled => fn(&Cancel) -> bool;
    }
}

fn errors(message: impl Display, place: impl Display) {
    typed! {
        Error::input(message).within(place) => Error;
        Error::io => fn(&Path, &io::Error) -> Error;
        Error::kind => fn(&Error) -> ErrorKind;
        [ErrorKind::Input, ErrorKind::Limit, ErrorKind::Unsupported] => [ErrorKind; 3];
        ErrorKind::Io => fn(io::ErrorKind) -> ErrorKind;
    }
}

/// `Outcome` is the one enum that a client may match without a wildcard.
fn outcomes<T>(outcome: Outcome<T>) -> std::result::Result<T, Box<(Stop, Stats)>> {
    typed!(Outcome::complete => fn(Outcome<T>) -> Option<T>;);
    fields!(Stop { reason: Reason, no_solution_within: Option<u64>, advice: Option<&'static str> });
    fields!(Stats { strategy: Strategy, store: &'static str, pruned: bool, states: u64, expanded: u64 });
    fields!(Stats { largest_frontier: u64, memory: u64, seconds: f64 });
    match outcome {
        Outcome::Complete(result) => Ok(result),
        Outcome::Stopped { stop, stats } => Err(Box::new((stop, stats))),
    }
}

fn solving<P: Puzzle>(batch: &mut Batch, receive: impl FnMut(Result<Report>) -> ControlFlow<()>) {
    typed! {
        solve::<P> => fn(&P, &Options) -> Result<Report<P>>;
        Report::path => fn(&Report<P>) -> Option<&Solution<P>>;
        Solution::length => fn(&Solution<P>) -> u64;
        Solution::cost => fn(&Solution<P>) -> f64;
        Solution::is_optimal => fn(&Solution<P>) -> bool;
        Solution::moves => fn(&Solution<P>) -> Replay<P>;
        Replay::state => fn(&Replay<P>) -> P::State;
        [Show::All, Show::States, Show::Moves, Show::Summary] => [Show; 4];
        solutions::<P> => fn(&P, Which, &Options) -> Result<Solutions<P>>;
        [Which::All, Which::Shortest] => [Which; 2];
        Solutions::stop => fn(&Solutions<P>) -> Option<&Stop>;
        Solutions::stats => fn(&Solutions<P>) -> Stats;
        trace::<P> => fn(&P, &Options) -> Result<Trace<P>>;
        Trace::finish => fn(Trace<P>) -> Result<Report<P>>;
        Batch::new => fn(&Options) -> Batch;
        batch.solve(&[] as &[AnyPuzzle], receive) => ControlFlow<()>;
    }
    fields!(Report<P> { status: Status, solution: Option<Solution<P>>, stop: Option<Stop> });
    fields!(Report<P> { closest: Option<Closest<P>>, stats: Stats });
    fields!(Closest<P> { path: Solution<P>, distance: f64 });
    fields!(Step<P> { step: u64, state: P::State, depth: u64, frontier: Vec<P::State>, frontier_size: u64 });
    fields!(Comparison { strategy: Strategy, status: Status, reason: Option<Reason>, length: Option<u64> });
    fields!(Comparison { cost: Option<f64>, optimal: bool, stats: Stats });
}

fn analysing<P: Puzzle>() {
    typed! {
        census::<P> => fn(&P, &Options) -> Result<Census>;
        analyze::<P> => fn(&P, &Options) -> Result<Outcome<Analysis<P>>>;
        Analysis::summary => fn(&Analysis<P>) -> &Summary;
        Analysis::distance => fn(&Analysis<P>, &P::State) -> Result<Option<u64>>;
        Analysis::hint => fn(&Analysis<P>, &P::State) -> Result<Option<P::Move>>;
        Analysis::fatal_moves => fn(&Analysis<P>, &P::State) -> Result<Vec<P::Move>>;
        PathCount::is_infinite => fn(&PathCount) -> bool;
        PathCount::to_u128 => fn(&PathCount) -> Option<u128>;
    }
    fields!(Census { status: Status, stop: Option<Stop>, state_count: u64, layers: Vec<u64>, stats: Stats });
    fields!(Summary { state_count: u64, move_count: u64, shortest: Option<u64>, stats: Stats });
    fields!(Summary { shortest_solutions: PathCount, solutions: PathCount, games: PathCount });
    fields!(Summary { doomed: u64, stuck: u64, fatal_moves: u64, first_moves: Vec<FirstMove> });
    fields!(Summary { farthest_distance: Option<u64>, farthest_count: u64, farthest: Vec<State> });
    fields!(FirstMove { name: Move, verdict: Prospect, length: Option<u64> });
}

fn playing<P: Puzzle>(
    game: &mut Game<P>,
    name: impl Display,
    checker: &Checker,
    steps: impl IntoIterator<Item: Display>,
) {
    typed! {
        Game::new => fn(&P) -> Game<P>;
        Game::state => fn(&Game<P>) -> P::State;
        Game::is_won => fn(&Game<P>) -> bool;
        Game::legal_moves => fn(&Game<P>) -> Vec<P::Move>;
        game.play(name) => Result<()>;
        Game::play_nth => fn(&mut Game<P>, usize) -> Result<()>;
        Game::undo => fn(&mut Game<P>) -> Option<P::Move>;
        Game::reset => fn(&mut Game<P>);
        Game::path => fn(&Game<P>) -> Result<Solution<P>>;
        Checker::new => fn(&AnyPuzzle, &Options) -> Result<Checker>;
        Checker::check => fn(&Checker, &[u8]) -> Result<Check>;
        checker.check_steps(steps) => Result<Check>;
    }
    fields!(Check { status: CheckStatus, length: u64, first_illegal: Option<u64>, why: Option<String> });
    fields!(Check { analysed: bool, shortest: Option<u64>, first_fatal: Option<u64> });
}

fn drawing<P: Puzzle>() {
    typed! {
        [Format::Svg, Format::Png, Format::Dot] => [Format; 3];
        Format::of => fn(&Path) -> Result<Format>;
        Picture::as_bytes => fn(&Picture) -> &[u8];
        Picture::save => fn(&Picture, &Path) -> Result<()>;
        Report::draw => fn(&Report<P>, Format) -> Result<Picture>;
        Solution::draw => fn(&Solution<P>, Format) -> Result<Picture>;
        Solution::maze_text => fn(&Solution<P>) -> Result<String>;
        Analysis::draw => fn(&Analysis<P>, Format) -> Result<Picture>;
    }
}

fn opaque_results<P: Puzzle>(
    puzzle: &P,
    report: &Report<P>,
    analysis: &Analysis<P>,
    game: &Game<P>,
    options: &Options,
) {
    fn owned<T>(_: impl Iterator<Item = T> + Send + 'static) {}
    fn counted<T>(_: impl ExactSizeIterator<Item = T>) {}
    fn serializable(_: impl Serialize) {}

    let solution = report.path().unwrap();
    owned::<P::State>(solution.states());
    owned::<(P::State, Option<u64>)>(analysis.states());
    owned::<(P::State, P::Move, P::State)>(analysis.edges());
    owned::<Result<Comparison>>(compare::<P>(puzzle, options));
    counted::<P::Move>(game.history());
    serializable(report.showing(Show::All));
    serializable(solution.showing(Show::All));
}

fn default_parameters() {
    typed! {
        None::<(Analysis, Closest, Game, Replay)> => Option<(Analysis<Any>, Closest<Any>, Game<Any>, Replay<Any>)>;
        None::<(Report, Solution, Solutions)> => Option<(Report<Any>, Solution<Any>, Solutions<Any>)>;
        None::<(Step, Trace)> => Option<(Step<Any>, Trace<Any>)>;
    }
    type Any = AnyPuzzle;
}

fn traits<P: Puzzle>() {
    implement!([Puzzle<State = State, Move = Move> + Eq + Debug + Display] AnyPuzzle);
    implement!([FromStr<Err = Error>] AnyPuzzle, Strategy);
    implement!([std::error::Error + Clone + Eq] Error);
    implement!([Default] Cancel, Facts<P>, Options, Reader, Show, Strategy);
    implement!([Copy + Debug + Eq] ErrorKind, Format, Place, Show, Which);
    implement!([Copy + Debug] Published);
    implement!([Clone + Debug] Cancel, Game<P>, Options, Reader, Solution<P>);
    implement!([Clone + Debug + Serialize] Census, Check, Comparison, FirstMove, Listed, Outcome<u8>);
    implement!([Clone + Debug + Serialize] Stats, Step, Summary);
    implement!([Clone + Debug + Display + Eq + Serialize] Move, PathCount, State, Stop);
    implement!([Debug] Level, Report<P>, Step<P>);
    implement!([Display] Census, Check, Place, Report<P>, Solution<P>);
    implement!([Hash] Place, State);
    implement!([PartialEq] Game<P>, Stats);
    implement!([Serialize] Analysis<P>, Outcome<Analysis<P>>, Report<P>);
    typed! {
        Iterator::next => fn(&mut Replay<P>) -> Option<P::Move>;
        Iterator::next => fn(&mut Trace<P>) -> Option<Step<P>>;
        Iterator::next => fn(&mut Solutions<P>) -> Option<Result<Solution<P>>>;
        Iterator::next => fn(&mut LevelFile) -> Option<Result<Vec<Level>>>;
    }
}

fn auto_traits<P: Puzzle>() {
    macro_rules! shared {
        ($($kind:ty),+) => { implement!([Send + Sync + Unpin] $($kind),+) };
    }
    macro_rules! plain {
        ($($kind:ty),+) => { implement!([Send + Sync + Unpin + UnwindSafe + RefUnwindSafe] $($kind),+) };
    }
    plain!(Cancel, Census, Check, CheckStatus, Comparison, Error, ErrorKind, Format, Listed, Outcome<u8>, PathCount);
    plain!(Picture, Place, Prospect, Published, Reader, Reason, Show, Stats, Status, Stop, Strategy, Which);
    shared!(AnyPuzzle, Batch, Checker, FirstMove, Level, Move, Options, State, Summary);
    shared!(Analysis, Closest, Facts<AnyPuzzle>, Game, Replay, Report, Solution, Solutions, Step);
    implement!([Send + Sync] Analysis<P>, Closest<P>, Facts<P>, Game<P>, Replay<P>, Report<P>, Solution<P>);
    implement!([Send + Sync] Solutions<P>, Step<P>);
    implement!([Send] Trace<P>);
    implement!([Unpin] LevelFile, Trace);
}

#[test]
fn variants_keep_their_words() {
    words!(Status: Solved = "solved", Unsolvable = "unsolvable", Complete = "complete", Stopped = "stopped");
    words!(Reason: Timeout = "timeout", MaxStates = "max-states", MaxDepth = "max-depth", MaxMemory = "max-memory");
    words!(Reason: Cancelled = "cancelled", Stuck = "stuck");
    words!(Strategy: Auto = "auto", Bfs = "bfs", Dfs = "dfs", Bidirectional = "bidirectional", Iddfs = "iddfs");
    words!(Strategy: Astar = "astar", Idastar = "idastar", March = "march");
    words!(Prospect: Shortest = "shortest", Longer = "longer", Lost = "lost");
    words!(CheckStatus: Solved = "solved", Illegal = "illegal", Unfinished = "unfinished");
    assert_eq!((Strategy::default(), Show::default()), (Strategy::Auto, Show::All));
}

#[test]
fn options_and_settings_keep_their_names() {
    for name in ["threads", "timeout", "max-states", "max_states", "max-depth", "max-memory"] {
        assert_eq!(Options::new().set(name, "1000"), Ok(()));
    }
    for (name, value) in [("strategy", "bfs"), ("closest", "true"), ("keep-explored", "true")] {
        assert_eq!(Options::new().set(name, value), Ok(()));
    }
    for (name, value) in [("start", "0,0"), ("goal", "1,1"), ("wall", "#"), ("neighbours", "8")] {
        assert_eq!(Reader::new().set(name, value), Ok(()));
    }
}
