//! `review` in its plain form, the verdicts that it shares with `annotate`, and `search --lines`.

use std::collections::HashSet;

use crate::binary::run;

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA_GAME: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 \
    8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 \
    15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0";

#[test]
fn annotate_marks_the_move_that_loses_the_opera_game_and_ends_with_each_sides_accuracy() {
    let annotate = |pgn: &str| run(&["annotate", "-"], pgn).exits(0).stdout;
    let once = annotate(OPERA_GAME);
    let text = once.replace('\n', " ");
    // Stockfish passes 11... Nbd7. Our network likes 11... Kd8, and may call it an inaccuracy.
    assert!(
        text.contains(" b5?")
            && !text.replace("?!", "").contains("Nbd7?")
            && !text.contains("Nxb5?")
            && !text.contains("Qb8+?"),
        "{once}"
    );
    let accuracy = |side: &str| {
        let rest = text.split_once(&format!("{side}: accuracy ")).unwrap().1;
        rest.split_once('%').unwrap().0.parse::<u8>().unwrap()
    };
    assert!(
        accuracy("White") > 85 && accuracy("Black") < accuracy("White"),
        "{once}"
    );
    let twice = run(&["annotate", "-", "--depth", "2"], once)
        .exits(0)
        .stdout;
    assert_eq!(
        twice.replace('\n', " ").matches(": accuracy ").count(),
        2,
        "{twice}"
    );
}

#[test]
fn a_review_names_each_mistake_with_a_better_move_and_goes_on_past_a_bad_game() {
    let games = "1. e4 e4 *\n\n1. f3 e5 2. g4 Qh4# 0-1";
    let review = run(&["review", "-", "--depth", "5"], games).exits(2);
    assert!(
        review.stderr.contains("line 1") && review.stderr.contains("1 bad game"),
        "{review:?}"
    );
    for text in [
        "2. g4?? is a blunder",
        "Better is 2. ",
        "1 blunder.",
        "Black: accuracy",
    ] {
        assert!(review.stdout.contains(text), "{text} in {review:?}");
    }
}

#[test]
fn a_review_of_a_position_shows_its_best_lines() {
    let review = run(
        &["review", "--depth", "4", "--fen", "6k1/8/6K1/8/8/8/8/R7 w"],
        "",
    )
    .exits(0);
    assert!(review.stdout.contains("1. Ra8#\n"), "{review:?}");
    assert_eq!(review.stdout.matches("  1. ").count(), 3);
}

#[test]
fn a_line_with_no_mate_score_does_not_end_in_mate() {
    let fen = "4kb1r/p2rqppp/5n2/1B2p1B1/4P3/1Q6/PPP2PPP/2KR4 b k - 1 14";
    let found = run(
        &["search", "--lines", "3", "--depth", "12", "--fen", fen],
        "",
    )
    .exits(0)
    .stdout;
    assert!(
        found.contains("Line 3") && !found.contains("#\n"),
        "{found}"
    );
}

#[test]
fn several_lines_are_whole_different_and_best_first() {
    let found = run(&["search", "--json", "--depth", "9", "--lines", "4"], "")
        .exits(0)
        .json()
        .remove(0);
    let lines = found["lines"].as_array().unwrap();
    assert_eq!(
        HashSet::<&str>::from_iter(lines.iter().map(|line| line["pv"][0].as_str().unwrap())).len(),
        4
    );
    assert!(
        lines
            .iter()
            .all(|line| line["pv"].as_array().unwrap().len() >= 6),
        "{found}"
    );
    assert!(
        lines
            .iter()
            .rev()
            .is_sorted_by_key(|line| line["score"].as_i64().unwrap())
    );
    assert_eq!(
        (&lines[0]["pv"], &lines[0]["score"]),
        (&found["pv"], &found["score"])
    );

    let fen = "6k1/8/6K1/8/8/8/8/R7 w";
    let mate = run(
        &[
            "search", "--json", "--depth", "3", "--lines", "99", "--fen", fen,
        ],
        "",
    )
    .json();
    assert_eq!(
        (
            mate[0]["lines"].as_array().unwrap().len(),
            &mate[0]["lines"][0]["mate"]
        ),
        (19, &1.into())
    );
}

#[test]
fn a_move_that_lets_a_position_stand_twice_is_no_mistake() {
    let game = "[FEN \"6k1/5pp1/7p/8/8/7P/5PP1/R5K1 w - - 0 1\"]\n\n1. Ra8+ Kh7 2. Ra1 g6 *";
    let review = run(&["review", "-"], game).exits(0);
    assert!(!review.stdout.contains('?'), "{review:?}");
}

#[test]
fn no_review_runs_on_the_simulated_hardware() {
    let review = run(&["review", "-", "--device", "rtl"], "1. e4 *").exits(0);
    assert!(review.stderr.contains("device: twin"), "{review:?}");

    let on_rtl = [
        "play",
        "--device",
        "rtl",
        "--evaluation",
        "terms",
        "--opponent",
        "human",
    ];
    let game = run(&on_rtl, "f3\ne5\ng4\nreview\n").exits(0);
    assert!(game.stderr.contains("runs on twin"), "{game:?}");
    assert!(game.stdout.contains("2. g4?? is a blunder"), "{game:?}");
}
