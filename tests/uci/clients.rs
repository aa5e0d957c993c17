//! The engine under clients that we did not write.

use crate::binary::{PATH, python};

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
