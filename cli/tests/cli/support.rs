//! Running the program, and building against the bindings.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

pub const MICE: &str = env!("CARGO_BIN_EXE_mice");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| {
                serde_json::from_str(line).unwrap_or_else(|error| panic!("{error} in {line}"))
            })
            .collect()
    }
}

/// A missing compiler or interpreter fails here; nothing is skipped.
pub fn run(command: &mut Command, input: &str) -> Run {
    let spawned =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    // A program that fails early may not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    Run {
        code: status.code().unwrap_or(-1),
        out: String::from_utf8(stdout).unwrap(),
        err: String::from_utf8(stderr).unwrap(),
    }
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let run = run(command, "");
    assert_eq!(run.code, 0, "{command:?}\n{}{}", run.out, run.err);
    run.out
}

/// The program, with the arguments that a shell would make of this line.
pub fn mice(line: &str) -> Command {
    let mut command = Command::new(MICE);
    command.args(shlex::split(line).unwrap());
    command
}

/// A temporary folder with these files, each a name and its text.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// Runs the program in a folder, with no input.
pub fn within(folder: &TempDir, line: &str) -> Run {
    run(mice(line).current_dir(folder.path()), "")
}

/// The folder with the C library, freshly built along with the Python package.
static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut make = Command::new("make");
    // Cargo's variables for this test would make build scripts run again.
    for (name, _) in std::env::vars() {
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            make.env_remove(name);
        }
    }
    let built = Path::new(MICE).parent().unwrap();
    let profile = built.file_name().unwrap().to_str().unwrap();
    let profile = if profile == "debug" { "dev" } else { profile };
    succeed(make.args(["bindings", &format!("PROFILE={profile}")]).current_dir(root()));
    built.to_owned()
});

pub fn python() -> Command {
    LazyLock::force(&LIBRARIES);
    let mut command = Command::new("python3");
    command.env("PYTHONPATH", root().join("py-bindings/python")).env("PYTHONUTF8", "1");
    command
}

/// Compiles strictly, with the address and leak checker.
pub fn compile(compiler: &[&str], source: &str) -> PathBuf {
    let name = format!("{}-{}", compiler[0], Path::new(source).file_stem().unwrap().display());
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut command = Command::new(compiler[0]);
    command.current_dir(root()).args(&compiler[1..]);
    command.args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-g", "-fsanitize=address"]);
    command.args(["-Iffi-c/include", source]);
    let libraries = LIBRARIES.display();
    command.args([format!("-L{libraries}"), format!("-Wl,-rpath,{libraries}")]);
    command.args(["-lmice_solver", "-pthread", "-o"]).arg(&program);
    succeed(&mut command);
    program
}

pub const C99: &[&str] = &["cc", "-std=c99"];
