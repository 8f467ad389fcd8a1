//! A spill folder that is damaged or another search's is refused, and no file of the user's is
//! lost.

use std::fs;
use std::path::Path;

use mice_core::{AnyPuzzle, Reader, Status, census, solve};
use tempfile::tempdir;

use crate::spill::{files, spilling};
use crate::support::{assert_names, named};

/// Leaves the files of a stopped census in the folder.
fn stopped_in(folder: &Path, puzzle: &AnyPuzzle) {
    assert_eq!(census(puzzle, &spilling(folder).max_states(100)).unwrap().status, Status::Stopped);
}

#[test]
fn the_files_of_another_search_are_refused_and_kept() {
    let rules = |rare: &str| {
        let moves = format!(
            "{{ name = 'a', from = 'o_', to = '_o' }}, {{ name = 'b', from = '______ooooo', to = '{rare}' }}"
        );
        Reader::new()
            .rules(format!("start = 'ooooo______'\ngoal = '______ooooo'\nmoves = [{moves}]"))
            .unwrap()
    };
    let ours = rules("o______oooo");
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("level-1"), "the user's").unwrap();
    stopped_in(folder.path(), &ours);
    let before = files(folder.path());
    let options = spilling(folder.path());
    for other in
        [named("mice"), rules("oo______ooo"), ours.with_ends(Some("oooo_o_____"), None).unwrap()]
    {
        assert_names(census(&other, &options), &["another puzzle", "mice-spill"]);
    }
    assert_names(solve(&ours, &options), &["another puzzle or search"]);
    assert_eq!(files(folder.path()), before);
    assert_eq!(census(&ours, &options).unwrap().state_count, 462);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_names(census(&ours, &spilling(&folder.path().join("level-1"))), &["level-1"]);
}

#[test]
fn stray_files_neither_block_a_folder_nor_are_removed() {
    let puzzle = named("hanoi:5,pegs=4");
    let folder = tempdir().unwrap();
    let ours = folder.path().join("mice-spill");
    fs::create_dir(&ours).unwrap();
    for name in
        [".DS_Store", "._level-1", "Thumbs.db", "desktop.ini", "level-1 copy", "run-notes.txt"]
    {
        fs::write(ours.join(name), "stray").unwrap();
    }
    let strays = files(folder.path());
    // The second search finds the folder as a finished one leaves it.
    for _ in 0..2 {
        stopped_in(folder.path(), &puzzle);
        assert_eq!(census(&puzzle, &spilling(folder.path())).unwrap().state_count, 1024);
        assert_eq!(files(folder.path()), strays);
    }
}

#[test]
fn levels_without_a_journal_are_refused_and_kept() {
    let puzzle = named("hanoi:5,pegs=4");
    let folder = tempdir().unwrap();
    stopped_in(folder.path(), &puzzle);
    fs::remove_file(folder.path().join("mice-spill/journal")).unwrap();
    let before = files(folder.path());
    assert_names(census(&puzzle, &spilling(folder.path())), &["no journal"]);
    assert_eq!(files(folder.path()), before);
}

#[test]
fn a_level_with_the_same_moves_but_other_goals_is_another_puzzle() {
    let level = |row: &str| {
        Reader::new()
            .bytes(format!("#######\n#@    #\n# $ $ #\n{row}\n#     #\n#######").as_bytes())
    };
    let folder = tempdir().unwrap();
    stopped_in(folder.path(), &level("# ..  #").unwrap());
    assert_names(census(&level("#  .. #").unwrap(), &spilling(folder.path())), &["another puzzle"]);
}

#[test]
fn damage_is_refused_but_an_unfinished_line_is_not() {
    type Change = fn(Vec<u8>) -> Vec<u8>;
    let puzzle = named("hanoi:5,pegs=4");
    let after = |name: &str, change: Change| {
        let folder = tempdir().unwrap();
        stopped_in(folder.path(), &puzzle);
        let (path, bytes) = files(folder.path())
            .into_iter()
            .rfind(|(path, _)| path.to_str().unwrap().contains(name))
            .unwrap();
        fs::write(path, change(bytes)).unwrap();
        census(&puzzle, &spilling(folder.path()))
    };
    let flipped: Change = |mut bytes| {
        *bytes.iter_mut().nth_back(12).unwrap() ^= 1;
        bytes
    };
    assert_eq!(after("journal", |bytes| [&bytes[..], b"12 0"].concat()).unwrap().state_count, 1024);
    assert_names(after("journal", |bytes| bytes[1..].into()), &["another release"]);
    assert_names(after("journal", flipped), &["damaged"]);
    assert_names(after("level-", flipped), &["damaged"]);
    assert_names(after("level-", |bytes| bytes[..bytes.len() / 2].into()), &["damaged"]);
}
