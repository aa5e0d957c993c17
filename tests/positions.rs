//! `moves`, `eval`, `perft`, `search` and `mate`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use cellchess_rules::{Game, Move, Position};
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
fn no_text_of_a_users_can_steer_the_terminal() {
    const STEERING: &str = "\u{9b}2J\u{202e}\u{2066}\x7f\x1b[0m";
    const NAME: &str = "a\u{202e}b\u{200f}";
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| {
        let path = folder.path().join(format!("{NAME}{name}"));
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let epd = write(".epd", format!("{MATED} id \"{STEERING}\";\n{STEERING}"));
    let pgn = write(
        ".pgn",
        format!("[White \"{STEERING}\"]\n*\n[Variant \"{STEERING}\"]\n*"),
    );
    let rules = include_str!("../games/los-alamos.toml").replace("Los Alamos", NAME);
    let (rules, missing) = (write(".toml", rules), format!("{epd}{STEERING}"));
    for arguments in [
        &["moves", "--file", &epd][..],
        &["moves", "--file", &pgn],
        &["moves", "--file", &missing],
        &["search", "--fen", &format!("{MATED} bm {STEERING}")],
        &["rules", "--game", &rules],
        &["rules", "--game", &rules, "--explain"],
        &["selfplay", "--game", &rules, "--fen", "k5/6/6/6/6/K5 w"],
    ] {
        for arguments in [arguments, &[arguments, &["--json"]].concat()] {
            let run = run(arguments, "");
            let shown = run.stdout + &run.stderr;
            let is_raw =
                |letter| !matches!(letter, ' '..='~') && [STEERING, NAME].concat().contains(letter);
            assert!(
                shown.contains("202e") && !shown.contains(is_raw),
                "{shown:?}"
            );
        }
    }

    // A program gets the text back as it was.
    for (file, id) in [(&epd, STEERING), (&pgn, &format!("{STEERING} - ?"))] {
        assert_eq!(
            run(&["moves", "--json", "--file", file], "").json()[0]["id"],
            id
        );
    }
    let printed = write("-again.toml", run(&["rules", "--game", &rules], "").stdout);
    assert_eq!(
        run(&["rules", "--json", "--game", &printed], "").json()[0]["name"],
        NAME
    );
}

#[test]
fn an_announced_mate_is_solved_by_that_mate_or_a_shorter_one() {
    let (mates_in_2, is_mated_in_1) = ("7k/8/5K2/8/8/8/8/R7 w - -", "7k/8/6K1/8/8/8/8/R7 b - -");
    let cases = [
        (mates_in_2, "bm #2", true, Some(true)),
        (mates_in_2, "dm 3", true, Some(true)),
        (mates_in_2, "bm #1", false, Some(false)),
        (mates_in_2, "bm #-2", false, None),
        (mates_in_2, "bm Ra2; dm 2", false, Some(true)),
        (is_mated_in_1, "bm #-1", true, None),
        (is_mated_in_1, "bm #-4", true, None),
        (is_mated_in_1, "dm 1", false, Some(false)),
        (START, "bm #5", false, Some(false)),
    ];
    let input = cases
        .map(|(fen, claim, ..)| format!("{fen} {claim};\n"))
        .concat();
    let solved = |command: &[&str]| {
        let found = run(&[command, &["--json", "--file", "-"]].concat(), &input).exits(0);
        Vec::from_iter(found.json().iter().map(|it| it["solved"].as_bool()))
    };
    assert_eq!(
        solved(&["search", "--nodes", "100000"]),
        cases.map(|case| Some(case.2))
    );
    assert_eq!(solved(&["mate", "--within", "2"]), cases.map(|case| case.3));
}

#[test]
fn counts_are_checked_at_any_depth_and_with_any_army() {
    // Each king can only step between two squares.
    let shuffling = "k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w - -";
    let input = format!(
        "{MATED} ;D1 0 ;D32 0\n{shuffling} ;D31 1 ;D300 1\n\
         4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w - - ;D1 10 ;D2 50\n\
         {START} ;D1 20 ;D15 2015099950053364471960\n{START} ;D32 0\n"
    );
    let found = run(&["perft", "--check", "--json", "--file", "-"], input)
        .exits(1)
        .json();
    let verdicts = Vec::from_iter(found.iter().map(|it| json!([it["checked"], it["ok"]])));
    assert_eq!(
        json!(verdicts),
        json!([[2, true], [2, true], [2, true], [1, true], [1, false]])
    );
}

#[test]
fn the_fabric_is_right_in_positions_that_no_game_reaches() {
    let chess = std::sync::Arc::new(Game::chess());
    let mut dice = fastrand::Rng::with_seed(1);
    // Triple checks, and the most material and the most moves that a side can have.
    let mut fens = Vec::from(
        [
            "4k3/8/3N1N2/8/8/8/4R3/4K3 b",
            "4k3/3q4/3N1N2/1r5B/8/8/4R3/4K3 b",
            "kbQQQQQQ/ppQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w",
            "QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w",
        ]
        .map(String::from),
    );
    while fens.len() < 200 {
        let mut cells =
            Vec::from_iter((0..64).map(|_| b"111111111PPPpppNnBbRrQq"[dice.usize(..23)]));
        for cell in (0..8).chain(56..64) {
            cells[cell] = b"111NnRr"[dice.usize(..7)];
        }
        (cells[dice.usize(..32)], cells[dice.usize(32..64)]) = (b'k', b'K');
        let fen = String::from_utf8(Vec::from_iter(cells.chunks(8)).join(&b'/')).unwrap() + " w";
        fens.extend(Position::from_fen(&chess, &fen).is_ok().then_some(fen));
    }
    fn perft(position: &Position, depth: u8) -> usize {
        let below = |&mv| {
            if depth == 1 {
                1
            } else {
                perft(&position.after(mv), depth - 1)
            }
        };
        position.legal_moves().iter().map(below).sum()
    }
    let answers = |command: &[&str]| {
        let arguments = [command, &["--json", "--file", "-"]].concat();
        run(&arguments, fens.join("\n")).exits(0).json()
    };
    let (moves, counts) = (answers(&["moves"]), answers(&["perft", "--depth", "2"]));
    let (mates, searches) = (answers(&["mate"]), answers(&["search", "--nodes", "2000"]));
    for (index, fen) in fens.iter().enumerate() {
        let position = Position::from_fen(&chess, fen).unwrap();
        let legal = position.legal_moves();
        let set = |list: &Value| serde_json::from_value::<BTreeSet<String>>(list.clone()).unwrap();
        let in_uci = |moves: &[Move]| BTreeSet::from_iter(moves.iter().map(|&mv| position.uci(mv)));
        assert_eq!(set(&moves[index]["moves"]), in_uci(&legal), "{fen}");
        assert_eq!(counts[index]["nodes"], perft(&position, 2), "{fen}");
        let keys = legal
            .iter()
            .copied()
            .filter(|&mv| position.san(mv).ends_with('#'));
        assert_eq!(
            set(&mates[index]["keys"]),
            in_uci(&Vec::from_iter(keys)),
            "{fen}"
        );
        let best = searches[index]["best"].as_str();
        assert!(
            best.map_or(legal.is_empty(), |best| in_uci(&legal).contains(best)),
            "{fen}"
        );
    }
}

#[test]
fn what_is_dropped_from_a_fen_is_told() {
    let (board, kept) = (
        "4k3/8/8/8/1P6/8/r7/6K1 b",
        "4k3/8/8/8/1P6/8/r7/6K1 b - - 0 30",
    );
    let fen = format!("{board} k b6 0 30");
    for (source, input, place) in [
        (["--fen", &fen], String::new(), "warning: "),
        (["--file", "-"], format!("\n{fen}"), "line 2: "),
        (
            ["--file", "-"],
            format!("[Event \"a\"]\n[FEN \"{fen}\"]\n*"),
            "line 2: ",
        ),
    ] {
        let run = run(&[&["moves", "--json"], &source[..]].concat(), input).exits(0);
        assert_eq!(run.json()[0]["fen"], kept);
        for dropped in ["the castling right k", "the en passant square b6"] {
            assert!(
                run.stderr.contains(&format!("{place}{dropped} is dropped")),
                "{run:?}"
            );
        }
    }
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
