//! The tables in a game, which has a clock and a past.

use super::copies;
use crate::binary::{run, shared_data};
use crate::uci::gui::{Gui, word_after};

/// The move, and whether it is scored as a win (1), a draw or a loss.
fn answer(tables: &str, position: &str, nodes: u32) -> (String, i32) {
    let heard = Gui::start().ask(
        &format!(
            "setoption name SyzygyPath value {tables}\nposition fen {position}\ngo nodes {nodes}"
        ),
        "bestmove",
    );
    let score = word_after(word_after("score", &heard), &heard);
    let result = score.parse::<i32>().unwrap().signum();
    (word_after("bestmove", &heard).into(), result)
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_whose_winner_shuns_a_third_repetition_and_whose_loser_takes_it() {
    let after = |moves: &str| {
        let game = format!("8/8/8/8/8/R7/5k2/K7 b - - 0 1 moves f2g2 a3a7 g2f2 a7a3 {moves}");
        answer(&shared_data("syzygy"), &game, 2000)
    };
    let (best, result) = after("f2g2 a3a7 g2f2");
    assert!(best != "a7a3" && result == 1, "{best} {result}");
    assert_eq!(after("f2g2 a3a7 g2f2 a7a3"), ("f2g2".into(), 0));
    // Any move that lets the loser repeat is as bad.
    let game = "8/8/8/8/8/R7/6k1/K7 w - - 0 1 moves a3a7 g2f2 a7a3 f2g2 a3b3 g2g1 b3a3 g1f1";
    assert_eq!(answer(&shared_data("syzygy"), game, 2000).1, 1);
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_whose_wins_must_come_within_the_fifty_moves() {
    for (fen, result) in [
        ("8/8/8/3k4/8/8/8/KR6 w - - 260 190", 0),
        ("8/8/8/3k4/8/8/8/KR6 w - - 90 190", 0),
        ("8/8/8/3k4/8/8/8/KR6 w - - 60 190", 1),
        ("4R3/1k4n1/8/2K5/8/8/8/8 w - - 98 80", 0),
        ("4R3/1k4n1/8/2K5/8/8/8/8 w - - 97 80", 1),
        ("6k1/8/6K1/8/8/8/8/R7 w - - 99 80", 1),
    ] {
        assert_eq!(answer(&shared_data("syzygy"), fen, 2000).1, result, "{fen}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_that_win_without_giving_a_rook_away() {
    let (mut gui, tables) = (Gui::start(), shared_data("syzygy"));
    gui.send(&format!("setoption name SyzygyPath value {tables}"));
    let chess = cellchess_rules::Game::chess().into();
    let fen = "8/6K1/4R3/8/8/8/1k6/R7 w";
    let mut position = cellchess_rules::Position::from_fen(&chess, fen).unwrap();
    for _ in 0..20 {
        if position.outcome().is_none() {
            let best = gui.best_move(&format!("position fen {position:?}\ngo nodes 300000"));
            position = position.after(position.parse_move(&best).unwrap());
        }
    }
    assert!(position.outcome().is_some_and(|it| it.winner().is_some()));
    assert_eq!(position.occupied().count_ones(), 4, "{position:?}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_that_keep_a_win_without_their_distances() {
    let folder = copies(|name| name.ends_with(".rtbw"));
    let (tables, fen) = (folder.path().to_str().unwrap(), "8/8/8/R4K2/7k/1b6/8/8 w");
    assert_eq!(answer(tables, fen, 100), ("f5f4".into(), 1));
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_by_which_a_longer_mate_is_no_mistake() {
    let game = "[FEN \"8/8/8/3K4/8/8/2R5/4k3 w - - 0 1\"]\n\n1. Kd6 *";
    let annotated = run(&["annotate", "-", "--syzygy", &shared_data("syzygy")], game).exits(0);
    assert!(annotated.stdout.contains("1. Kd6 {"), "{annotated:?}");
}
