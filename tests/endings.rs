//! What a player sees at once: short mates, dead draws, and the mates that every book teaches.

use crate::binary::{PATH, python, run, shared_data};

fn search(fen: &str) -> serde_json::Value {
    search_with(fen, "100000")
}

fn search_with(fen: &str, nodes: &str) -> serde_json::Value {
    let arguments = ["search", "--json", "--nodes", nodes, "--fen", fen];
    run(&arguments, "").exits(0).json().remove(0)
}

fn counts(trial: &str, file: &str) -> Vec<u32> {
    let printed = python("tests/endings.py", &[PATH, trial, &shared_data(file)]);
    (printed
        .split_whitespace()
        .map(|count| count.parse().unwrap()))
    .collect()
}

#[test]
fn a_mate_by_zugzwang_is_found() {
    let found = search("6kb/6p1/4R1Pp/6K1/8/8/8/8 w");
    assert_eq!(found["mate"], 3, "{found}");
}

#[test]
fn material_that_cannot_win_scores_as_a_draw() {
    for fen in [
        "8/8/4k3/8/8/2NN4/8/4K3 w",
        "7k/8/8/7P/8/8/4B3/6K1 w",
        "8/8/8/4k3/8/8/4P3/4K3 w",
        "8/8/4k3/4p3/8/8/2B5/4K3 w",
    ] {
        for found in ["100000", "300000"].map(|nodes| search_with(fen, nodes)) {
            assert_eq!(found["score"], 0, "{found}");
        }
    }
}

#[test]
fn the_like_positions_that_are_won_do_not() {
    for found in ["7k/8/8/7P/8/4B3/8/6K1 w", "4k3/8/4K3/8/4P3/8/8/8 w"].map(search) {
        let wins = found["score"].as_i64() > Some(150) || found["mate"].as_i64() > Some(0);
        assert!(wins, "{found}");
    }
}

/// Taking the rook leaves two knights, and the queen mates soon if she stays.
#[test]
fn a_win_is_not_traded_for_two_knights() {
    let found = search("8/8/2k5/3r4/8/8/8/NN1Q3K w");
    assert_ne!(found["best"], "d1d5");
    assert!(found["score"].as_i64() > Some(300), "{found}");
}

#[test]
#[ignore = "needs python-chess and ../shared/data"]
fn shared_data_has_mates_in_two_that_a_search_finds() {
    assert_eq!(counts("mates", "mate/mate_in_2.pgn"), [166, 166]);
}

#[test]
#[ignore = "needs python-chess and ../shared/data"]
fn shared_data_has_tables_that_agree_with_the_search() {
    let [level, draws, kept, wins] = counts("tables", "syzygy")[..] else {
        panic!("expected four counts");
    };
    assert!(draws > 30 && 10 * level >= 9 * draws, "{level} of {draws}");
    assert!(wins > 20 && 20 * kept >= 19 * wins, "{kept} of {wins}");
}

#[test]
#[ignore = "needs python-chess and ../shared/data"]
fn shared_data_has_wins_of_a_pawn_against_a_knight_that_are_not_called_drawn() {
    assert_eq!(counts("pawn_against_knight", "syzygy"), [0, 80]);
}

#[test]
#[ignore = "needs python-chess and Stockfish"]
fn slow_bishop_and_knight_mate_stockfish() {
    let fen = "8/8/8/4k3/8/8/8/1N2KB2 w - - 0 1";
    let ending = python("tests/endings.py", &[PATH, "bishop_and_knight", fen]);
    assert!(ending.starts_with("1-0"), "{ending}");
}
