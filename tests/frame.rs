//! What all commands have in common.

use crate::binary::{cellchess, run};

#[test]
fn bad_usage_exits_with_2_and_names_the_cause() {
    for (arguments, cause) in [
        (&["--game", "draughts"][..], "draughts"),
        (&["--cores", "0"], "--cores"),
        (&["--seed", "soon"], "--seed"),
        (&["castle"], "castle"),
    ] {
        let run = run(arguments, "").exits(2);
        assert!(run.stderr.contains(cause), "{run:?}");
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&["completions", shell], "").exits(0).stdout;
        assert!(
            ["annotate", "max-nodes", "gentle"].map(|word| script.contains(word)) == [true; 3],
            "{shell}"
        );
    }
}

#[test]
fn an_empty_device_variable_is_no_error() {
    // This command opens no device.
    cellchess(&["rules"])
        .env("CELLCHESS_DEVICE", "")
        .assert()
        .success();
}
