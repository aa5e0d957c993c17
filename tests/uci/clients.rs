//! The engine under clients that we did not write.

use std::process::Command;

use crate::binary::PATH;

fn python(script: &str, arguments: &[&str]) -> String {
    let script = format!("{}/../{script}", env!("CARGO_MANIFEST_DIR"));
    let output = Command::new("python3")
        .arg(script)
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_plays_ponders_and_analyses() {
    assert_eq!(python("tests/uci/python_chess_client.py", &[PATH]), "ok\n");
}

#[test]
#[ignore = "needs python-chess"]
fn the_match_runner_counts_results_and_faults() {
    assert_eq!(python("matches/test_matches.py", &[PATH]), "");
}
