//! `mice play`, with its keys given through a pipe.

use serde_json::json;

use crate::support::{folder, mice, run};

#[test]
fn play_works_through_a_pipe() {
    let typed = format!("2\nhint\nundo\n9-9\n3-4\nreset\nhint\n{}", "\n".repeat(15));
    let session = run(&mut mice("play"), &typed).out;
    let mut rest = session.as_str();
    for words in [
        "Move 1: 6-4",
        "is lost",
        "no way on",
        "Took back 6-4",
        "no such slot",
        "Move 1: 3-4",
        "Hint: 5-4 wins in 15",
        "Solved in 15",
    ] {
        let Some((_, after)) = rest.split_once(words) else {
            panic!("{words} is missing from\n{session}");
        };
        rest = after;
    }
    let large = run(&mut mice("play mice:30 --json --max-states 5000"), "\n\n1\n").json();
    assert_eq!(&large[4]["lost"], &json!(false));
    assert_eq!(&large[6]["lost"], &json!(true));
}

#[test]
fn play_takes_arrow_keys_and_directions() {
    for (command, typed) in [
        ("play sokoban --start '####|#.-#|#$-#|#-@#|####'", "\u{1b}[D\u{1b}[A\n"),
        ("play sokoban --start '####|#.-#|#$-#|#-@#|####'", "left\nu\n"),
        ("play tiles --start '0 1 3 2'", "1\nup\n"),
        ("play blocks --start A_/B_ --goal '?A/?B'", "A\u{1b}[C\nB right\n"),
    ] {
        let session = run(&mut mice(command), typed).out;
        assert!(session.contains("Solved in 2 moves!"), "{session}");
    }
}

#[test]
fn a_letter_in_play_is_a_command_only_if_it_is_no_move() {
    let game = "OBJECTS\n\nBackground .\nblack\n\nPlayer P\nred\n\nExit E\ngreen\n\nLEGEND\nSOUNDS\n\
        COLLISIONLAYERS\nBackground\nExit\nPlayer\nRULES\nWINCONDITIONS\nall Player on Exit\n\
        LEVELS\n\n.E\nP.\n";
    let rules = "format = 3\nstart = 'a'\ngoal = 'c'\n\
        moves = [{ name = 'h', from = 'a', to = 'b' }, { name = 'q', from = 'b', to = 'c' }]";
    let maze = "####\n#.E#\n#S.#\n####\n";
    let folder = folder(&[("game.txt", game), ("rules.toml", rules), ("maze.txt", maze)]);
    for (puzzle, typed, words) in [
        ("game.txt", "r\nU\n", "Solved in 2 moves!"),
        ("game.txt", "r\nreset\n", "Back at the start."),
        ("maze.txt", "u\nr\n", "Solved in 2 moves!"),
        ("tiles --start '0 1 3 2'", "1\nu\n", "Solved in 2 moves!"),
        ("rules.toml", "h\nq\n", "Solved in 2 moves!"),
        ("mice", "1\nu\n", "Took back 5-4."),
        ("mice", "1\nr\n", "Back at the start."),
    ] {
        let session = run(mice(&format!("play {puzzle}")).current_dir(folder.path()), typed).out;
        assert!(session.contains(words), "{session}");
    }
}
