//! What all commands have in common.

use crate::binary::{cellchess, run};

#[test]
fn bad_usage_exits_with_2_and_names_the_cause() {
    for (arguments, cause) in [
        (&["--game", "draughts"][..], "draughts"),
        (&["--cores", "0"], "--cores"),
        (&["--seed", "soon"], "--seed"),
        (&["castle"], "castle"),
        (&["--level", "hard"], "gentle"),
        (&["--fen", "7k/8/8/8/8/8/8/KR6 w", "moves"], "--fen"),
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

#[test]
fn with_no_command_an_option_of_play_starts_a_game_and_a_gui_gets_uci() {
    let game = run(
        &[
            "--level",
            "gentle",
            "--colour",
            "black",
            "--movetime",
            "600000",
        ],
        "",
    )
    .exits(0);
    assert!(game.stdout.contains("depth 3,"), "{game:?}");
    for arguments in [&[][..], &["--device", "twin", "--cores", "2"]] {
        assert!(run(arguments, "uci\n").exits(0).stdout.contains("uciok"));
    }
}

#[test]
fn a_bad_argument_is_quoted_with_escapes() {
    for arguments in [&["a\u{202e}\u{9b}"][..], &["--level", "a\u{202e}\u{9b}"]] {
        let run = run(arguments, "").exits(2);
        assert!(run.stderr.contains(r"a\u{202e}\u{9b}"), "{run:?}");
    }
}
