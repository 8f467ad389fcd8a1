//! Searches with derived estimates, against those without.

use mice_core::{
    AnyPuzzle, Cancel, Options, Reader, Reason, Report, Status, Strategy, catalogue,
    check_heuristic, solve,
};

use crate::support::{boards, by, forcing};

pub const SLIDE: &str = "{name='slide',from='t_',to='_t',directions='all'}";
pub const WALK: &str = "name='walk',from='@_',to='_@'";
pub const PUSH: &str = "name='push',from='@b_',to='_@b'";
/// The fifteen puzzle in reverse, which is far too deep for any test to finish.
pub const HARD: &str = "FEDC/BA98/7654/312_";

pub fn read(text: &str) -> AnyPuzzle {
    Reader::new().rules(text).unwrap()
}

pub fn tiles(start: &str, goal: &str, moves: &str) -> AnyPuzzle {
    let classes = "t='123456789ABCDEFGHIJKLMNO',u='123456789',s='135'";
    read(&format!(
        "format=2\nstart='{start}'\ngoal='{goal}'\nclasses={{{classes}}}\nmoves=[{moves}]"
    ))
}

pub fn fifteen(start: &str) -> AnyPuzzle {
    tiles(start, "1234/5678/9ABC/DEF_", SLIDE)
}

pub fn warehouse(start: &str, moves: &str) -> AnyPuzzle {
    let floor =
        "floor={'.'='_.','*'='$.','+'='@.'}\ngoal={cover={'.'='$'}}\nclasses={b='$%',c='$%'}";
    read(&format!("format=2\nstart='{start}'\n{floor}\nmoves=[{moves}]"))
}

pub fn cost(report: &Report) -> Option<f64> {
    report.solution.as_ref().map(|solution| solution.cost().as_f64())
}

#[test]
fn variants_visit_a_hundredth_of_the_states() {
    let push = format!(
        "{{{WALK},directions='all',cost=0}},{{{PUSH},directions='all'}},{{name='two',from='@bc_',to='_@bc',directions='all'}}"
    );
    for puzzle in [
        tiles("B9A/6_8/375/124", "123/456/789/AB_", SLIDE),
        tiles("A918/7#65/_432", "1234/5#67/89A_", SLIDE),
        warehouse("_____#./_$$___./_$_#__./@______", &push),
    ] {
        let guided = solve(&puzzle, &Options::new()).unwrap();
        let blind =
            solve(&puzzle, &by(Strategy::Bfs).max_states(100 * guided.stats.states)).unwrap();
        assert_ne!(guided.status, Status::Stopped);
        assert!(
            guided.stats.states == 0 || blind.status == Status::Stopped,
            "{:?}",
            (guided.stats, blind.stats)
        );
    }
}

fn format_3(start: &str, rest: &str) -> AnyPuzzle {
    read(&format!("format=3\nstart='{start}'\n{rest}"))
}

const ATOMS: &str = "1__#____2/_#____#__/____#___#/#_#______/___#_3___/1_____#__";

/// The atoms slide to the end, and `more` moves may join them.
fn molecule(more: &str) -> AnyPuzzle {
    let slide = "{name='slide',from='z_',to='_z',directions='all',repeat='end'}";
    let goal = "goal={anywhere='?2?/131'}\nclasses={z='123',y='123'}";
    format_3(ATOMS, &format!("{goal}\nmoves=[{slide},{more}]"))
}

fn pancakes(start: &str) -> AnyPuzzle {
    let mut goal = Vec::from_iter(start.chars());
    goal.sort_unstable();
    let goal = String::from_iter(goal);
    let letters = goal.to_lowercase();
    let mut moves = String::new();
    for size in 2..=letters.len() {
        let top = &letters[..size];
        let flipped = String::from_iter(top.chars().rev());
        moves += &format!("{{name='{size}',from='#{top}',to='#{flipped}'}},");
    }
    let classes = format!("classes={{{letters}='{goal}'}}");
    format_3(start, &format!("goal='{goal}'\nedge='#'\n{classes}\nmoves=[{moves}]"))
}

#[test]
fn slides_get_the_canonical_path_on_any_threads_and_with_little_memory() {
    let robots = format_3(
        "R_______G/____#____/_______#_/_#_______/_____x___/_________/___#_____/________#/G_______G",
        "floor={x='_x'}\ngoal={cover={x='R'}}\nclasses={r='RG'}\n\
         moves=[{name='slide',from='r_',to='_r',directions='all',repeat='end'}]",
    );
    let expected = boards(&robots, &solve(&robots, &by(Strategy::Bfs)).unwrap());
    assert!(expected.is_some());
    let guided = forcing("guided", Options::new());
    for options in
        [guided.clone().threads(1), guided.clone().threads(3), guided.max_memory(2 << 20)]
    {
        let report = solve(&robots, &options).unwrap();
        assert_eq!(report.stats.strategy, Strategy::Idastar);
        assert_eq!(boards(&robots, &report), expected);
    }
}

#[test]
fn a_further_rule_leaves_slides_their_tables() {
    let puzzle = molecule("{name='swap',from='zy',to='yz',directions=['right','down'],cost=2}");
    let guided = solve(&puzzle, &by(Strategy::Astar)).unwrap();
    assert!(guided.stats.derived.as_ref().unwrap().contains("pattern tables"));
    let blind = solve(&puzzle, &by(Strategy::Ucs).max_states(4 * guided.stats.states)).unwrap();
    assert_eq!((guided.status, blind.status), (Status::Solved, Status::Stopped));
}

#[test]
fn pancakes_win_their_trial_by_breakpoints() {
    let small = pancakes("EHBGDAFC");
    let blind = solve(&small, &by(Strategy::Bidirectional)).unwrap();
    let guided = solve(&small, &forcing("guided", Options::new())).unwrap();
    assert_eq!(boards(&small, &guided), boards(&small, &blind));

    let report = solve(&pancakes("NIKBCELFJMDGAH"), &Options::new().max_states(1 << 20)).unwrap();
    assert_eq!(cost(&report), Some(13.0));
    assert!(report.stats.derived.unwrap().contains("neighbours"));
}

#[test]
fn budgets_hold_while_general_tables_are_built() {
    let moves = format!("{SLIDE},{{name='two',from='tu_',to='_tu',directions='all'}}");
    let puzzle = tiles(HARD, "1234/5678/9ABC/DEF_", &moves);
    let guided = forcing("guided", Options::new());
    let report = solve(&puzzle, &guided.clone().max_memory(2 << 20).max_states(30_000)).unwrap();
    assert_eq!(report.status, Status::Stopped);
    assert!(report.stats.memory <= 2 << 20 && report.stats.derived.is_some(), "{:?}", report.stats);

    let cancel = Cancel::new();
    let options = guided.cancel_with(&cancel).on_progress(move |_| cancel.cancel());
    assert_eq!(solve(&puzzle, &options).unwrap().stop.unwrap().reason, Reason::Cancelled);
}

#[test]
fn an_explanation_names_the_rule_that_prevents_an_inference() {
    let moves = format!("{SLIDE},{{name='two',from='tu_',to='_tu',directions='all'}}");
    let puzzle = tiles("123/456/7_8", "123/456/78_", &moves);
    assert!(solve(&puzzle, &Options::new()).unwrap().stats.inferences.is_empty());

    let inferences = solve(&puzzle, &Options::new().explain(true)).unwrap().stats.inferences;
    let named = |name| inferences.iter().find(|inference| inference.name == name).unwrap();
    assert!(named("pattern tables").derived);
    assert_eq!(named("tables for tiles").rule.as_deref(), Some("the move `two`"));
    assert_eq!(
        named("tables for tiles").to_string(),
        "Not derived: tables for tiles, because the move `two` moves more than one tile."
    );
}

#[test]
fn every_listed_puzzle_derives_something_or_says_why_not() {
    for listed in catalogue() {
        let puzzle: AnyPuzzle = listed.name.parse().unwrap();
        let report = solve(&puzzle, &Options::new().explain(true).max_states(1)).unwrap();
        let inferences = report.stats.inferences;
        assert!(!inferences.is_empty(), "{}", listed.name);
        assert!(inferences.iter().all(|inference| !inference.detail.is_empty()));
    }
}

#[test]
fn symmetric_look_ups_never_overestimate() {
    let slide_two =
        |name: &str, more: &str| format!("{{name='{name}',from='tu_',to='_tu',{more}}}");
    let dear = slide_two("dear", "directions='all',cost=5");
    // Only the first goals and the first move keep the mirror in the diagonal.
    let goals = ["112/132/22_", "_12/133/233", "112/233/23_", "?12/1?3/23_"];
    let further_moves = [
        slide_two("two", "directions='all'"),
        slide_two("down", "directions=['down']"),
        format!("{dear},{}", slide_two("cheap", "directions=['left','right']")),
        format!("{},{dear}", slide_two("cheap", "directions=['up','down']")),
    ];
    let options = forcing("tables", Options::new().threads(1));
    for goal in goals {
        for more in &further_moves {
            let puzzle = tiles(&goal.replace('?', "3"), goal, &format!("{SLIDE},{more}"));
            let found = check_heuristic(&puzzle, &options).unwrap().complete().unwrap();
            assert!(found.exhaustive && found.overestimates_at.is_none(), "{goal} {more}: {found}");
        }
    }
}

#[test]
fn slides_of_several_tiles_win_their_first_trial() {
    let rules = "goal='1234/5678/9ABC/DEF_'\nclasses={tuv='123456789ABCDEF'}\nmoves=[\
        {name='1',from='t_',to='_t',directions='all'},\
        {name='2',from='tu_',to='_tu',directions='all'},\
        {name='3',from='tuv_',to='_tuv',directions='all'}]";
    let report = solve(&format_3("5C13/_7A8/2E9F/6D4B", rules), &Options::new()).unwrap();
    assert_eq!((cost(&report), report.stats.strategy), (Some(26.0), Strategy::Idastar));
    assert!(report.stats.largest_frontier < 1 << 18, "{:?}", report.stats);
    assert!(report.stats.derived.unwrap().contains("through a symmetry"));
}
