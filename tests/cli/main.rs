//! The command, run as a user runs it.

mod lab;
mod solve;
#[cfg(unix)]
mod stress;

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

const STREW: &str = env!("CARGO_BIN_EXE_strew");

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

fn command(args: &[&str], input: &str) -> Command {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    let mut command = Command::new(STREW);
    command
        .args(args)
        .stdin(stdin)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .env_remove("CLICOLOR_FORCE");
    command
}

fn strew(args: &[&str], input: &str) -> Ran {
    let output = command(args, input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}
