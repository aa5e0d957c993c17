//! What release d9a4816 wrote. Each position, count and score here is its answer too.

use std::fs;

use cellchess_boards::Board;
use serde_json::json;

use super::path_of;
use crate::binary::{Run, cellchess, run};

#[test]
fn its_saved_games_open_and_resume_with_their_settings() {
    for (file, fen, perft) in [
        (
            "rated",
            "rnbqkb1r/pp2pppp/3p1n2/2p5/4P3/5N2/PPPPBPPP/RNBQK2R w KQkq - 2 4",
            898,
        ),
        (
            "berolina",
            "rnbqkbnr/ppppppp1/6p1/8/8/3P4/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
            569,
        ),
    ] {
        let (path, copy) = (
            path_of(&format!("d9a4816/{file}.pgn")),
            tempfile::tempdir().unwrap(),
        );
        let found = run(&["perft", "--depth", "2", "--json", "--file", &path], "").exits(0);
        assert_eq!(
            json!([found.json()[0]["fen"], found.json()[0]["nodes"]]),
            json!([fen, perft])
        );
        assert_eq!(
            found.stderr.contains("has no double step"),
            file == "berolina"
        );

        let copy = copy.path().join("game.pgn");
        fs::copy(&path, &copy).unwrap();
        run(&["play", "--pgn", copy.to_str().unwrap()], "resign\n").exits(0);
        let (old, new) = (
            fs::read_to_string(path).unwrap(),
            fs::read_to_string(copy).unwrap(),
        );
        let is_setting = |line: &&str| {
            ["[CellchessElo", "[TimeControl"]
                .iter()
                .any(|it| line.starts_with(it))
        };
        assert!(
            old.lines()
                .filter(is_setting)
                .all(|line| new.contains(line)),
            "{new}"
        );
        assert!(new.contains("[Result \"0-1\"]"), "{new}");
    }
}

#[test]
fn its_rule_file_opens_and_says_which_special_moves_it_loses() {
    let game = path_of("d9a4816/berolina.toml");
    let found = run(&["perft", "--depth", "1", "--json", "--game", &game], "").exits(0);
    assert_eq!(found.json()[0]["nodes"], 18);
    assert!(
        found.stderr.contains("has no double step or en passant"),
        "{found:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn its_data_folder_still_gives_the_kept_network_and_the_list_of_games() {
    let data = tempfile::tempdir().unwrap();
    let own = data.path().join("cellchess");
    fs::create_dir_all(own.join("networks")).unwrap();
    fs::copy(
        path_of("d9a4816/gambit-7.cellnet"),
        own.join("networks/c7758b0f.cellnet"),
    )
    .unwrap();
    fs::write(
        own.join("game-files.txt"),
        path_of("d9a4816/rated.pgn") + "\n",
    )
    .unwrap();
    let with_data = |arguments: &[&str]| {
        let output = cellchess(arguments)
            .env("XDG_DATA_HOME", data.path())
            .output();
        Run::from(output.unwrap()).exits(0)
    };

    let fen = "1aqaaa/mmm1mm/3*2/2*3/MMMMMM/AAAQA1 w";
    let eval = with_data(&[
        "eval", "--json", "--game", "gambit", "--seed", "7", "--fen", fen,
    ]);
    // That release gave 83. A converted network is only near.
    let score = eval.json()[0]["score"].as_i64().unwrap();
    assert!(
        (score - 83).abs() <= 10 && eval.stderr.contains("network"),
        "{eval:?}"
    );
    assert!(
        with_data(&["review", "--depth", "2"])
            .stdout
            .contains("3. Be2")
    );
}

#[test]
fn each_of_its_board_files_opens() {
    let files = Vec::from_iter(fs::read_dir(path_of("d9a4816/boards")).unwrap().flatten());
    assert_eq!(files.len(), 8);
    for file in files {
        let board = Board::from_file(&fs::read_to_string(file.path()).unwrap());
        assert!(board.is_ok_and(|it| !it.builds.is_empty()), "{file:?}");
    }
}
