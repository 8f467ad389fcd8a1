//! No input makes a reader panic, or what it read fail a short search. The first byte picks the reader.

#![no_main]

use std::sync::LazyLock;

use mice_core::{AnyPuzzle, Checker, Format, Game, LevelFile, Options, Reader, Strategy, solve};

const MAZE: &[u8] = b"S..\n.#.\n..E";

static PUZZLES: LazyLock<Vec<(AnyPuzzle, Checker)>> = LazyLock::new(|| {
    let named = ["mice:2", "coins:3", "leaning-mice", "triangle-solitaire"].map(|name| name.parse().unwrap());
    let puzzles = named.into_iter().chain([Reader::new().maze(MAZE).unwrap()]);
    puzzles.map(|puzzle| (puzzle.clone(), Checker::new(&puzzle, &Options::new()).unwrap())).collect()
});

fn exercise(puzzle: AnyPuzzle) {
    puzzle.warnings();
    let options = Options::new().strategy(Strategy::Bfs).max_states(50).max_memory(1 << 20).threads(1);
    if let Some(solution) = solve(&puzzle, &options).unwrap().solution {
        let mut game = Game::new(&puzzle);
        solution.moves().for_each(|made| game.play(made).unwrap());
        let _ = (solution.maze_text(), solution.draw(Format::Svg));
    }
}

fn levels(which: usize, bytes: &[u8]) {
    let folder = std::env::temp_dir().join(format!("mice-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("maze"), MAZE).unwrap();
    std::fs::write(folder.join("levels"), bytes).unwrap();
    let puzzle = [folder.join("maze"), "mice".into(), "coins".into(), "leaning-mice".into()];
    let file = LevelFile::open(&Reader::new(), &puzzle[which % 4], &folder.join("levels"));
    file.into_iter().flatten().flatten().flatten().flat_map(|level| level.puzzle).for_each(exercise);
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let (which, text) = (usize::from(choice / 8), String::from_utf8_lossy(bytes));
    let (puzzle, checker) = &PUZZLES[which % PUZZLES.len()];
    let read = match choice % 8 {
        0 => Reader::new().bytes(bytes),
        1 => Reader::new().with("start", "0,0").and_then(|reader| reader.with("goal", "1,1")?.maze(bytes)),
        2 => Reader::new().with("wall", ["X", "-1", "#,"][which % 3]).and_then(|reader| reader.maze(bytes)),
        3 => Reader::new().rules(bytes),
        4 => Reader::new().parse(&text),
        5 => puzzle.with_ends(Some(&text), (which > 15).then_some(&*text)),
        6 => return drop(checker.check(bytes)),
        _ => return levels(which, bytes),
    };
    read.into_iter().for_each(exercise);
});
