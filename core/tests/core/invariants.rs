//! Linear invariants in words, and moves that commute.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mice_core::{AnyPuzzle, Options, Reader, Status, Strategy, from_fn, solve};
use mice_search::model::{Halt, Inference, Meter};
use mice_search::solver;
use mice_search::space::{DerivedSpace, HeuristicFactory, Space, TaskAnalysis, erase};

use crate::support::{boards, by, forcing};

fn read(text: &str) -> AnyPuzzle {
    Reader::new().rules(format!("format=3\n{text}")).unwrap()
}

fn pegs(start: &str) -> AnyPuzzle {
    let jump = "{name='jump',from='oo_',to='__o',directions='all'}";
    read(&format!("start='{start}'\ngoal={{count={{o=1}}}}\nmoves=[{jump}]"))
}

fn dominoes(start: &str, cycle: &str) -> AnyPuzzle {
    let flip = "{name='flip',from='??',to='~~',directions='all'}";
    read(&format!(
        "start='{start}'\ngoal={{count={{1=0,2=0}}}}\ncycles={{'~'='{cycle}'}}\nmoves=[{flip}]"
    ))
}

fn reason(puzzle: &AnyPuzzle) -> String {
    let report = solve(puzzle, &Options::new().max_states(1)).unwrap();
    assert_eq!(report.status, Status::Unsolvable);
    report.why.unwrap()
}

#[test]
fn an_invariant_is_put_in_words() {
    assert_eq!(
        reason(&dominoes("100", "01")),
        "count each `1` at 0,0 0,1 0,2. Every move changes that count by an even number, but it \
         is odd at the start and even in the goal"
    );
    assert!(reason(&dominoes("10/00", "012")).contains("No move changes that total modulo 3"));
}

#[test]
fn no_ending_of_french_solitaire_is_in_the_position_class_of_its_start() {
    let french = "##ooo##/#ooooo#/ooooooo/ooo_ooo/ooooooo/#ooooo#/##ooo##";
    assert!(reason(&pegs(french)).ends_with("rules out 36 other ways"));
}

#[test]
fn one_order_of_commuting_moves_reaches_the_same_states() {
    for puzzle in
        [pegs("oooo/o_oo/oooo/oooo"), pegs("o_oo/oooo/oooo"), dominoes("1001/0000/0110", "01")]
    {
        let plain = solve(&puzzle, &forcing("general", by(Strategy::Bfs))).unwrap();
        let reduced = solve(&puzzle, &by(Strategy::Bfs)).unwrap();
        assert_eq!(boards(&puzzle, &reduced), boards(&puzzle, &plain));
        assert_eq!(reduced.stats.states, plain.stats.states);
    }
}

struct CountedRefutation {
    why: Option<&'static str>,
    calls: Arc<AtomicUsize>,
}

impl TaskAnalysis for CountedRefutation {
    fn refutation(&self) -> Option<String> {
        self.calls.fetch_add(1, Relaxed);
        self.why.map(String::from)
    }

    fn explain(&self, _: &mut Meter) -> Result<Vec<Inference>, Halt> {
        Ok(Vec::new())
    }

    fn heuristic_factory(&self) -> Option<Arc<dyn HeuristicFactory>> {
        None
    }
}

#[test]
fn a_search_asks_for_the_refutation_once_and_passes_it_on() {
    let even_hours = || erase(from_fn(0, |&hour| [("on", (hour + 2) % 12)], |&hour| hour == 1));
    for strategy in [Strategy::Auto, Strategy::Bfs] {
        for why in [Some("the goal is odd"), None] {
            let calls = Arc::default();
            let analysis = CountedRefutation { why, calls: Arc::clone(&calls) };
            let space: Arc<dyn Space> =
                Arc::new(DerivedSpace::new(even_hours(), even_hours, analysis));
            let finding = solver::solve(&space, &mut Meter::new(&by(strategy)), None).unwrap();
            assert_eq!(finding.refutation.as_deref(), why);
            assert_eq!(calls.load(Relaxed), 1);
        }
    }
}
