//! `puzzles`, in its plain form.

use crate::binary::{Run, run, shared_data};
use crate::play::last_line;

/// Kf7 and Kg6 both mate in 2, and a check mates later.
const TWO_KEYS: &str = "7k/8/5K2/8/8/8/8/R7 w - - 0 1";

fn solve(file: impl AsRef<[u8]>, typed: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzles");
    std::fs::write(&path, file).unwrap();
    run(&["puzzles", path.to_str().unwrap()], typed)
}

#[test]
fn any_move_that_mates_as_soon_is_right_in_every_format() {
    let row =
        "a1b2c,6k1/8/5K2/8/8/8/8/R7 b - - 0 1,g8h8 f6g6 h8g8 a1a8,900,80,95,1000,mate mateIn2,,";
    for file in [
        "7k/8/5K2/8/8/8/8/R7 w - - bm Kg6; dm 2;".into(),
        "7k/8/5K2/8/8/8/8/R7 w - - bm Kg6;".into(),
        TWO_KEYS.into(),
        format!("[FEN \"{TWO_KEYS}\"]\n\n1. Kg6 Kg8 2. Ra8# 1-0"),
        row.into(),
        format!("[Club] puzzles,,\n\n1. week: mates,,\nPuzzleId,FEN,Moves\n{row}"),
        format!("PuzzleId,FEN,Moves,\"Its\r\nrating\"\n{row}\"a \"\"b\"\"\n\n# c,\nd\"\n"),
        format!("\"A\nnote\",Id,FEN,Moves\n\"two\nlines\",{row}"),
        "sep=,\nTheme,Moves,FEN\n,g8h8 f6g6 h8g8 a1a8,6k1/8/5K2/8/8/8/8/R7 b\n,,\n".into(),
        format!("\u{feff}PuzzleId,FEN,Moves,Rating\r\n\r\n{row}\r\n"),
        format!(
            "\"PuzzleId\";\"FEN\";\"Moves\"\n{}",
            row.replace(',', " ; ")
        ),
    ] {
        let solved = solve(&file, "Kf7\nRh1\n").exits(0);
        assert_eq!(last_line(&solved), "1 of 1 solved", "{file}: {solved:?}");
    }
}

#[test]
fn a_slower_mate_a_hint_and_giving_up_each_cost_the_point() {
    let file = format!("{TWO_KEYS} dm 2;\n").repeat(4);
    let typed = "Rb1\nKg6\nRa8\nhint\nKg6\nRa8\nsolution\nKe9\nKg6\nRa8\n";
    let solved = solve(file, typed).exits(0);
    assert!(
        solved.stdout.contains("Rb1 is not it") && solved.stdout.contains("Look at f6"),
        "{solved:?}"
    );
    assert_eq!(last_line(&solved), "1 of 4 solved");
}

#[test]
fn a_puzzle_with_an_illegal_move_is_named_and_the_others_are_set() {
    let good = "6k1/8/6K1/8/8/8/8/R7 w - - 0 1";
    for file in [
        format!("{good} bm Rb8;\n{good} bm Ra8;"),
        "Rb8 and others,,\ny,7k/8/6K1/8/8/8/8/R7 b,h8g8 a1a8".into(),
        format!("[FEN \"{good}\"] 1. Rb8 *\n[FEN \"{good}\"] 1. Ra8# 1-0"),
        "x,7k/8/6K1/8/8/8/8/R7 b,h8g8 a1b8\ny,7k/8/6K1/8/8/8/8/R7 b,h8g8 a1a8".into(),
    ] {
        let solved = solve(file, "Ra8\n").exits(2);
        assert!(
            solved.stderr.contains("line 1") && solved.stderr.contains("b8"),
            "{solved:?}"
        );
        assert_eq!(last_line(&solved), "1 of 1 solved");
    }
}

#[test]
fn a_file_with_nothing_to_solve_says_so() {
    assert!(
        solve(format!("{TWO_KEYS} dm 1;"), "")
            .exits(2)
            .stderr
            .contains("no mate in 1")
    );
    assert!(solve("\n", "").exits(2).stderr.contains("holds no puzzle"));
    assert!(
        solve("R5k1/8/6K1/8/8/8/8/8 b", "")
            .exits(2)
            .stderr
            .contains("the game is over")
    );
    assert!(
        run(&["puzzles", "no-such.csv"], "")
            .exits(2)
            .stderr
            .contains("cannot read no-such.csv")
    );
}

#[test]
fn a_name_from_the_file_cannot_command_the_terminal() {
    let set = solve(
        "6k1/8/6K1/8/8/8/8/R7 w - - bm Ra8; id \"\x1b[2J\u{202e}\";",
        "",
    );
    assert!(set.stdout.contains("[2J") && !set.stdout.contains(['\x1b', '\u{202e}']));
}

#[test]
fn a_stray_quote_spoils_no_other_row_and_start_counts_rows() {
    let row = |id, note| format!("{id},7k/8/6K1/8/8/8/8/R7 b,h8g8 a1a8,900,{note}\n");
    let notes = [
        (1, "\"open"),
        (2, "\"two\nlines\""),
        (3, "\"open"),
        (4, "\"open"),
        (5, ""),
    ];
    let file = String::from_iter(notes.map(|(id, note)| row(id, note)));
    let header = "Puzzle ID,FEN,Moves,Rating,Note\n".to_owned();
    assert_eq!(
        last_line(&solve(&file, &"Ra8\n".repeat(5)).exits(0)),
        "5 of 5 solved"
    );

    let path = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&path, header + &row(0, "").repeat(400_000) + &file).unwrap();
    let set = run(
        &[
            "puzzles",
            path.path().to_str().unwrap(),
            "--start",
            "400003",
        ],
        "",
    );
    assert!(set.exits(0).stdout.contains("Puzzle 400003 (3, rated 900)"));
}

#[test]
fn a_mate_is_announced_only_if_it_is_forced() {
    let open = "[FEN \"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"]\n\n";
    let (best, one, two) = (
        "Find White's best move.",
        "White mates in 1.",
        "White mates in 2.",
    );
    for (file, typed, tasks) in [
        (
            format!("{open}2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"),
            "Bc4\n",
            &[best, best][..],
        ),
        (
            format!("{open}2. a3 a6 3. Bc4 Nc6 4. Qh5 Nf6 5. Qxf7#"),
            "",
            &[best],
        ),
        (format!("{TWO_KEYS} pv Kg6 Kg8 Ra8;"), "Kg6\n", &[two, one]),
        (format!("{TWO_KEYS} bm Kg6; dm 1;"), "", &[best]),
        (
            "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - dm 5;".into(),
            "",
            &[best],
        ),
    ] {
        let set = solve(&file, typed).exits(0).stdout;
        let is_task = |line: &&str| line.starts_with("Find") || line.contains("mates in");
        assert_eq!(Vec::from_iter(set.lines().filter(is_task)), tasks, "{file}");
    }
}

#[test]
fn a_whole_game_with_a_fen_tag_is_searched_for_mistakes() {
    for tags in [
        "[Variant \"Chess960\"][FEN \"nrbqkbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBQKBRN w KQkq -\"]",
        "[FEN \"r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\"]",
        "[CellchessLevel \"full\"][FEN \"rnbqkbnr/1ppppppp/p7/8/8/P7/1PPPPPPP/RNBQKBNR w\"]",
    ] {
        let set = solve(format!("{tags}\n\n1. e4 e5 2. Qg4 d5 3. Qxc8 Qxc8 *"), "").exits(0);
        assert!(set.stdout.contains("Puzzle 1 (in the game, "), "{set:?}");
    }
}

#[test]
fn a_study_asks_the_side_that_its_board_is_turned_to() {
    for (fen, side, moves) in [
        ("7k/8/6K1/8/8/8/8/R7 b", "white", "1... Kg8 2. Ra8#"),
        ("6k1/8/6K1/8/8/8/8/R7 w", "white", "1. Ra8#"),
        ("6k1/8/6K1/8/8/8/8/R7 w", "black", "1. Ra8#"),
    ] {
        let study = format!("[FEN \"{fen}\"]\n[Orientation \"{side}\"]\n\n{moves} *");
        let solved = solve(study, "Ra8\n").exits(0);
        assert!(solved.stdout.contains("White mates in 1."), "{solved:?}");
        assert_eq!(last_line(&solved), "1 of 1 solved");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_puzzles_that_are_all_set() {
    for (file, count) in [("mate/mate_in_2.pgn", 166), ("suites/wacnew.epd", 300)] {
        let set = run(&["puzzles", &shared_data(file)], "solution\n".repeat(count)).exits(0);
        assert_eq!(last_line(&set), format!("0 of {count} solved"));
    }
}
