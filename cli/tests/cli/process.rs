//! Pipes, signals and terminals.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{MICE, mice, python, succeed};

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in ["solve hanoi:60 --show moves", "solve mice:10000 --json", "solve klotski --all-shortest"] {
        let mut child = mice(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert!(!BufReader::new(child.stdout.take().unwrap()).fill_buf().unwrap().is_empty());
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()), "{line}");
    }
}

#[test]
fn batch_answers_a_line_before_the_next_arrives_and_heeds_ctrl_c() {
    let mut child = mice("batch mice - --strategy iddfs").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(input, ">_<").unwrap();
    assert!(answers.next().unwrap().unwrap().contains("3 moves"));
    writeln!(input, "{}_{}", ">".repeat(40), "<".repeat(40)).unwrap();
    succeed(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

/// What the program shows on a terminal, where Ctrl-C is typed once a progress line appears.
fn on_a_terminal(line: &str, no_color: &str) -> String {
    let script = "
import os, pty, sys
def watch(terminal):
    shown = os.read(terminal, 4096)
    if b' states, ' in shown: os.write(terminal, b'\\x03')
    return shown
print('exit', os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:], watch)))";
    succeed(python().args(["-c", script, MICE]).args(line.split(' ')).env("NO_COLOR", no_color).env("TERM", "xterm"))
}

#[test]
fn colour_is_for_a_terminal_that_wants_it() {
    assert!(on_a_terminal("solve", "").contains("\u{1b}[33m>"));
    assert!(!on_a_terminal("solve", "1").contains('\u{1b}'));
}

#[test]
fn slow_work_shows_progress_and_reports_on_ctrl_c() {
    let shown = on_a_terminal("census mice:40 --timeout 60", "1");
    assert!(shown.contains("Stopped (cancelled)") && shown.ends_with("exit 130\n"), "{shown}");
}
