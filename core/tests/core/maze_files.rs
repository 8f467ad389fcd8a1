//! Text mazes, case by case: the conventions of real files, their faults, and the drawn path.

use mice_core::{Options, Reader, solve};

use crate::maze_forms::maze;
use crate::support::{SEARCHES, assert_names, by, canonical, length, reader};

#[test]
fn the_conventions_of_real_files() {
    let cases = [
        ("%%%%%\n%P .%\n%%%%%", "1,1", "1,3"),
        ("3 5\n#####\n#a b#\n#####", "1,1", "1,3"),
        ("##  #\n#   #\n# ###", "0,2", "2,1"),
        ("  ## #\n  #  #\n  # ##", "0,4", "2,3"),
        ("3\n111\n000\n111", "1,0", "1,2"),
        ("[[1, 0, 1],\n [1, 0, 1]]", "0,1", "1,1"),
        ("+--+--+\n   |  |\n+  +  +\n|      \n+--+--+", "0,0", "1,1"),
        ("+ S+--+\n|     |\n+--+E +", "0,0", "0,1"),
        ("+--+--+\n\n+--+--+", "0,0", "0,1"),
        ("maze2 = array([[1, 0, 1],\n [1, 0, 1],\n [1, 0, 1]])", "0,1", "2,1"),
        ("No. 7\n3 3\n101\n101\n101", "0,1", "2,1"),
        (",,\n1,0,1\n1,0,1\n,,", "0,1", "1,1"),
        ("#E  S E#\n########", "0,4", "0,6"),
        ("S..\n##.\nE..", "0,0", "2,0"),
        ("S#E\n.\n#", "0,0", "0,2"),
        ("sep=;\n1;0;1\n1;0;1", "0,1", "1,1"),
        ("Maze: 2 x 3\n1 0 1\n1 0 1", "0,1", "1,1"),
        ("+--+--+\n|S    |\n|--+  |\n|E    |\n+--+--+", "0,0", "1,0"),
    ];
    for (text, start, goal) in cases {
        let path =
            canonical(&maze(text).unwrap_or_else(|error| panic!("{error} in\n{text}"))).unwrap();
        assert_eq!([path[0].as_str(), &path[path.len() - 1]], [start, goal], "{text}");
    }
}

#[test]
fn water_is_left_but_not_entered() {
    let crossing = |start, goal| {
        reader(&[("start", start), ("goal", goal)])
            .bytes(b"type octile\nheight 2\nwidth 3\nmap\nWW.\nWW.\n")
            .unwrap()
    };
    for strategy in SEARCHES {
        assert!(length(&crossing("0,0", "1,2"), &by(strategy)).is_some(), "{strategy}");
        assert_eq!(length(&crossing("1,2", "0,0"), &by(strategy)), None, "{strategy}");
    }
}

#[test]
fn each_fault_is_named() {
    let cases: [(&str, &[&str]); 21] = [
        ("..x..\nS###E\n.....", &["`x`", "line 1, column 3"]),
        (" E\n+  +--+\n|      \n+--+--+", &["line 1, column 2", "outside"]),
        ("[[1, 0], [1, 0, 1]]", &["line 1", "2 cells"]),
        ("1,0,1 # top\n1,0,1\n1,0,1", &["line 1, column 5"]),
        ("NaN,0,1,1\n1,0,1,1", &["line 1, column 1"]),
        ("1 0 1\n1 0 1\n1 0 1\nEnd", &["line 4"]),
        ("S  +--+\n|     |\n+--+  +\n|     |\n+--+  +", &["line 1", "post"]),
        ("+-----+\n|S    |\n|    E|\n+-----+", &["one room"]),
        ("#####\n#S S#\n#E###", &["second start", "line 2, column 4"]),
        ("####\n#S #\n####", &["no goal", "--goal"]),
        ("####\n#  #\n####", &["0 openings", "--start"]),
        ("####\n#Sx#\n#E##", &["`x`", "line 2, column 3", "--wall"]),
        ("####\n#S #\n\n#E #\n####", &["empty line", "line 3"]),
        ("####\n#S\t E#\n####", &["tab", "line 2, column 3"]),
        ("1111\n1S0\n1E11", &["line 2", "3 cells"]),
        ("1x11\n1S01\n1E11", &["line 1, column 2"]),
        ("+--+--+\n|S   E|\n+- +--+", &["line 3", "partly"]),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", &["height 3", "2 rows"]),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n...", &["width 2", "line 6"]),
        ("type octile\nheight 99999\nwidth 99999\nmap\n..", &["limit", "32,768"]),
        ("\n \n", &["nothing"]),
    ];
    for (text, words) in cases {
        assert_names(maze(text), words);
    }
    for (start, word) in
        [("0,0", "wall"), ("9,1", "off the grid"), ("-1,1", "off the grid"), ("1", "row,col")]
    {
        assert_names(reader(&[("start", start)]).maze(b"####\n#SE#\n####"), &["start", word]);
    }
}

#[test]
fn the_path_is_drawn_in_the_characters_of_the_file() {
    let drawn = |text| {
        solve(&maze(text).unwrap(), &Options::new()).unwrap().solution.unwrap().maze_text().unwrap()
    };
    assert_eq!(drawn("█a██\n█  █\n██b█"), "█a██\n█oo█\n██b█\n");
    assert_eq!(drawn("1, 0, 1\n1, 0, 1\n1, 0, 1"), "1, S, 1\n1, o, 1\n1, E, 1\n");
    for rooms in ["+---+---+\n| S   E |\n+---+---+", "+---+---+\n|S     E|\n+---+---+"] {
        assert_eq!(drawn(rooms), "+---+---+\n| S***E |\n+---+---+\n");
    }
}

#[test]
fn with_a_wall_given_a_row_of_other_letters_is_floor() {
    assert_eq!(
        length(&reader(&[("wall", "X")]).maze(b"Sooo.\nXXXX.\nE....").unwrap(), &Options::new()),
        Some(10)
    );
}

#[test]
fn with_a_wall_given_a_short_title_is_no_row() {
    for title in ["No. 1", "Maze-1", "=====", "Map", "L1"] {
        let puzzle = reader(&[("wall", "X")])
            .maze(format!("{title}\nXXSXXXXX\nX      X\nXXXXXXEX").as_bytes());
        assert_eq!(puzzle.unwrap().maze_size(), Some((3, 8)), "{title}");
    }
}

#[test]
fn a_map_past_the_limit_is_refused_before_its_body_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.map");
    // The NUL would be reported instead if the body were decoded.
    std::fs::write(
        &path,
        format!("type octile\nheight 40000\nwidth 40000\nmap\n{}\0", ".".repeat(9000)),
    )
    .unwrap();
    assert_names(Reader::new().load(&path), &["large.map", "limit"]);
}
