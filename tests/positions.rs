//! `moves`, `eval`, `perft`, `search` and `mate`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::binary::{PATH, run};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MATE_IN_1: &str = "6k1/8/6K1/8/8/8/8/R7 w - -";
const MATED: &str = "R5k1/8/6K1/8/8/8/8/8 b - -";

fn answer(arguments: &[&str], fen: &str) -> Value {
    let arguments = [arguments, &["--json", "--fen", fen]].concat();
    run(&arguments, "").exits(0).json().remove(0)
}

#[test]
fn moves_puts_the_best_victim_first_and_names_the_device() {
    let fen = "4k3/8/8/2q1n3/3P4/8/8/2R1K2R w K - 0 1";
    let moves = &answer(&["moves"], fen)["moves"];
    assert_eq!([&moves[0], &moves[1]], ["d4c5", "c1c5"]);
    let plain = run(&["moves", "--fen", fen], "").exits(0);
    assert!(plain.stdout.contains(" moves: dxc5 Rxc5 "), "{plain:?}");
    assert!(plain.stderr.contains("twin"));
}

#[test]
fn castling_is_king_takes_rook_only_in_chess960() {
    for (game, castling) in [("chess", "e1g1"), ("chess960", "e1h1")] {
        let found = answer(&["moves", "--game", game], "4k3/8/8/8/8/8/8/4K2R w K -");
        assert!(
            found["moves"]
                .as_array()
                .unwrap()
                .contains(&castling.into())
        );
    }
}

#[test]
fn the_cells_and_the_terms_each_sum_to_the_score() {
    let found = answer(&["eval"], MATE_IN_1);
    let cells = found["cells"].as_array().unwrap();
    let terms = found["terms"].as_object().unwrap();
    assert_eq!(cells.len(), 64);
    assert!(cells[0].as_i64() > Some(300));
    assert_eq!(
        found["score"],
        cells.iter().filter_map(Value::as_i64).sum::<i64>()
    );
    assert_eq!(
        found["score"],
        terms.values().filter_map(Value::as_i64).sum::<i64>()
    );
}

#[test]
fn perft_counts_and_divides() {
    let found = run(&["perft", "--depth", "3", "--divide", "--json"], "")
        .exits(0)
        .json()
        .remove(0);
    assert_eq!(
        (&found["fen"], &found["nodes"]),
        (&json!(START), &json!(8902))
    );
    assert_eq!(found["divide"]["e2e4"], 600);
    assert_eq!(
        answer(&["perft", "--depth", "1", "--divide"], START)["divide"]["a2a3"],
        1
    );
    assert_eq!(answer(&["perft", "--depth", "0"], START)["nodes"], 1);
    let root = answer(&["perft", "--depth", "0", "--divide"], START);
    assert_eq!([&root["nodes"], &root["divide"]], [&json!(1), &json!({})]);
}

#[test]
fn a_wrong_count_fails_the_check_and_a_big_one_is_passed_over() {
    let input = format!("{START} ;D1 20 ;D2 400 ;D3 9999\n{START} ;D1 21\n");
    let arguments = [
        "perft",
        "--check",
        "--max-nodes",
        "400",
        "--json",
        "--file",
        "-",
    ];
    let found = run(&arguments, input).exits(1).json();
    assert_eq!(
        (&found[0]["checked"], &found[0]["ok"]),
        (&json!(2), &json!(true))
    );
    assert_eq!(found[1]["ok"], false);
    assert_eq!(
        found[1]["wrong"],
        json!([{"depth": 1, "expected": 21, "nodes": 20}])
    );
}

#[test]
fn search_judges_its_move_by_bm_and_am() {
    let input =
        ["bm Ra8#;", "bm Ra2;", "am Ra8;", "am Ra2;", ""].map(|it| format!("{MATE_IN_1} {it}\n"));
    let found = run(
        &["search", "--depth", "3", "--json", "--file", "-"],
        input.concat(),
    )
    .exits(0)
    .json();
    let solved = Vec::from_iter(found.iter().map(|it| it["solved"].as_bool()));
    assert_eq!(
        solved,
        [Some(true), Some(false), Some(false), Some(true), None]
    );
    assert_eq!(
        (&found[0]["best"], &found[0]["mate"]),
        (&json!("a1a8"), &json!(1))
    );
    assert_eq!(answer(&["search"], MATED)["best"], Value::Null);
}

#[test]
fn each_position_is_searched_afresh() {
    let arguments = ["search", "--depth", "5", "--json", "--file", "-"];
    let found = run(&arguments, format!("{START}\n{START}\n"))
        .exits(0)
        .json();
    assert_eq!(found[0], found[1]);
    assert!(found[0]["score"].is_i64() && found[0]["fabric_nodes"].as_u64() > Some(0));
}

#[test]
fn mate_lists_every_key_or_none() {
    let found = answer(&["mate"], "6k1/8/6K1/8/8/8/8/RR6 w - -");
    let mut keys = Vec::from_iter(found["keys"].as_array().unwrap().iter().map(Value::as_str));
    keys.sort();
    assert_eq!(
        (&found["mate"], keys),
        (&json!(1), vec![Some("a1a8"), Some("b1b8")])
    );
    assert_eq!(
        answer(&["mate", "--within", "2"], START)["mate"],
        Value::Null
    );
}

#[test]
fn a_bad_record_is_reported_in_its_place_and_the_rest_run() {
    let input = format!("{START}\r\n\r\n8/8/8/8/8/8/8/8 w - -\r\n{MATED}");
    let found = run(&["moves", "--json", "--file", "-"], input)
        .exits(2)
        .json();
    assert!(
        found[1]["error"]
            .as_str()
            .unwrap()
            .starts_with("line 3: impossible position")
    );
    assert_eq!(
        (&found[0]["fen"], &found[2]["moves"]),
        (&json!(START), &json!([]))
    );
}

#[test]
fn each_game_of_pgn_gives_its_last_position() {
    let input =
        "[White \"A\"]\n\n1. f3 e5 2. g4 *\n\n[White \"B\"]\n\n1. e5 *\n\n[White \"C\"]\n\n*";
    let found = run(&["mate", "--json", "--file", "-"], input)
        .exits(2)
        .json();
    assert_eq!(
        (&found[0]["keys"], &found[0]["id"]),
        (&json!(["d8h4"]), &json!("A - ?"))
    );
    assert_eq!(
        (&found[1]["line"], &found[2]["fen"]),
        (&json!(7), &json!(START))
    );
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    for (arguments, cause) in [
        (&["moves", "--fen", "8/8 w"][..], "8 ranks"),
        (
            &["moves", "--fen", "1r2k3/8/8/8/8/8/8/4K3 w b -"],
            "--game chess960",
        ),
        (&["moves", "--file", "no-such.epd"], "no-such.epd"),
        (&["moves", "--file", "."], "directory"),
        (&["moves", "--file", "-"], "no position"),
        (&["perft"], "--depth"),
        (&["perft", "--check"], "no count"),
        (&["search", "--depth", "200"], "--depth"),
        (&["mate", "--within", "0"], "--within"),
    ] {
        let run = run(arguments, "").exits(2);
        assert!(run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn an_id_cannot_steer_the_terminal() {
    let run = run(
        &["moves", "--file", "-"],
        format!("{MATED} id \"\x1b[2J\";"),
    )
    .exits(0);
    assert!(run.stdout.contains("[2J") && !run.stdout.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{START}\n").repeat(5000)).unwrap();
    let mut command = Command::new(PATH);
    command
        .env("CELLCHESS_DEVICE", "twin")
        .args(["moves", "--file"])
        .arg(file.path());
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    let ending = child.wait_with_output().unwrap();
    assert!(ending.status.success());
    assert!(!String::from_utf8_lossy(&ending.stderr).contains("error"));
}

#[test]
fn a_title_above_the_games_costs_only_itself() {
    let found = run(
        &["moves", "--json", "--file", "-"],
        "My games\n\n[Event \"a\"]\n\n*\n",
    )
    .exits(2)
    .json();
    assert_eq!(
        (found.len(), &found[0]["line"], &found[1]["fen"]),
        (2, &json!(1), &json!(START))
    );
}
