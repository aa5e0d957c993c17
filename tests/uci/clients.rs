//! The engine under clients that we did not write.

use crate::binary::{PATH, python};

#[test]
#[ignore = "needs python-chess"]
fn python_chess_plays_ponders_and_analyses() {
    assert_eq!(python("tests/uci/python_chess_client.py", &[PATH]), "ok\n");
}

/// Polyglot stands between XBoard and any UCI engine.
#[test]
#[ignore = "needs python-chess and polyglot"]
fn an_xboard_client_plays_through_polyglot() {
    let output = python("tests/uci/python_chess_client.py", &[PATH, "--polyglot"]);
    assert_eq!(output, "ok\n");
}

#[test]
#[ignore = "needs python-chess"]
fn the_match_runner_counts_results_and_faults() {
    assert_eq!(python("tools/matches/test_matches.py", &[PATH]), "");
}

#[test]
#[ignore = "needs python-chess, matplotlib and Stockfish"]
fn the_ladder_finds_a_level_and_goes_on_where_it_stopped() {
    assert_eq!(python("tools/matches/test_ladder.py", &[PATH]), "");
}
