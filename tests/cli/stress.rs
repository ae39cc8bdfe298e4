//! `strew stress`, on small shell programs with known faults.

use std::fs;

use crate::{Ran, STREW, strew};

/// Stresses `script`, in which `$0` is strew and `$1` is a scratch folder.
fn stress(options: &[&str], script: &str) -> (Ran, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let options: Vec<&str> =
        options.iter().map(|&option| if option == "DIR" { path } else { option }).collect();
    fs::write(folder.path().join("1.in"), "aa bb\na b\n")
        .and_then(|()| fs::write(folder.path().join("1.out"), "2\r\n"))
        .unwrap();
    (
        strew(
            &[&["stress", "--out", path], &options[..], &["--", "sh", "-c", script, STREW, path]]
                .concat(),
            "",
        ),
        folder,
    )
}

const GENERATED: [&str; 6] = ["--seed", "1", "--cases", "150", "--time-limit", "60s"];

#[test]
fn a_right_program_passes() {
    let (ran, _) = stress(&GENERATED, "exec \"$0\"");
    assert_eq!((ran.status, ran.out.as_str()), (0, "seed 1\n150 tests, 150 AC\n"));
}

#[test]
fn a_failure_is_shrunk_shown_and_saved() {
    let (ran, folder) = stress(&GENERATED, "exec \"$0\" --max-steps 1");
    assert!(
        ran.status == 1
            && ran.out.contains("WA: it missed an answer")
            && ran.out.contains("derivation:"),
        "{ran:?}"
    );
    let saved = fs::read_to_string(folder.path().join("missed-answer-1.in")).unwrap();
    assert!(strew::lab::is_contest_legal(&saved.parse().unwrap()) && saved.len() <= 20, "{saved}");
    assert_eq!(
        fs::read_to_string(folder.path().join("missed-answer-1.out")).unwrap(),
        strew(&[], &saved).out
    );
}

#[test]
fn keep_going_reports_one_of_each_kind() {
    let (ran, _) = stress(&[&GENERATED[..], &["--keep-going"]].concat(), "echo 2");
    for kind in ["is too large", "is too small", "where there is none"] {
        assert_eq!(ran.out.matches(kind).count(), 1, "{kind}: {}", ran.out);
    }
}

#[test]
fn each_verdict_is_given() {
    for (script, limit, verdict) in [
        ("printf '2  \\n\\n'", "60s", "AC "),
        ("printf '\\033[2J'", "60s", "printed:  \\u{1b}[2J"),
        ("yes", "60s", "WA "),
        ("echo 2; exit 1", "60s", "RE "),
        ("sleep 100", "100ms", "TLE"),
        ("yes >&2", "100ms", "TLE"),
        ("x=0123456789; while :; do x=$x$x; done", "60s", "MLE"),
    ] {
        let (ran, _) = stress(&["--tests", "DIR", "--time-limit", limit], script);
        assert!(
            ran.out.contains(verdict) && ran.status == i32::from(verdict != "AC "),
            "{script}: {ran:?}"
        );
    }
    assert_eq!(strew(&["stress", "--", "./no such program"], "").status, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_is_left_running() {
    let script = "setsid sleep 100 & echo $! > \"$1/pids\"; sleep 100 & echo $! >> \"$1/pids\"; sleep 0.1; echo 2";
    let (ran, folder) = stress(&["--tests", "DIR", "--time-limit", "60s"], script);
    let pids = fs::read_to_string(folder.path().join("pids")).unwrap();
    assert_eq!((ran.status, pids.lines().count()), (0, 2));
    assert!(pids.lines().all(|pid| !fs::exists(format!("/proc/{pid}")).unwrap()));
}
