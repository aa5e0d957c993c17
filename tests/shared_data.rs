//! The public test data beside the repository, read as it was published.

use serde_json::Value;

use crate::binary::{run, shared_data};

const PERFT_FILES: [(&str, &str, usize); 3] = [
    ("perft/standard.epd", "chess", 128),
    ("perft/perft.epd", "chess", 174),
    ("perft/fischer.epd", "chess960", 960),
];

fn answers(arguments: &[&str], file: &str, count: usize) -> Vec<Value> {
    let path = shared_data(file);
    let found = run(&[arguments, &["--json", "--file", &path]].concat(), "")
        .exits(0)
        .json();
    assert_eq!(found.len(), count, "{file}");
    found
}

fn check_perft(device: &str, max_nodes: &str) {
    for (file, game, count) in PERFT_FILES {
        let arguments = [
            "perft",
            "--check",
            "--max-nodes",
            max_nodes,
            "--game",
            game,
            "--device",
            device,
            // Perft evaluates nothing, and this design simulates twice as fast.
            "--evaluation",
            "terms",
        ];
        let found = answers(&arguments, file, count);
        assert!(found.iter().all(|answer| answer["ok"] == true));
        let checked: u64 = found
            .iter()
            .filter_map(|answer| answer["checked"].as_u64())
            .sum();
        assert!(checked > 2 * count as u64, "{file}");
    }
}

fn check_mate_in_1(device: &str) {
    let file = "mate/mate_in_1.epd";
    let found = answers(&["mate", "--device", device], file, 269);
    let text = std::fs::read_to_string(shared_data(file)).unwrap();
    for (answer, line) in found.iter().zip(text.lines()) {
        let board: cozy_chess::Board = answer["fen"].as_str().unwrap().parse().unwrap();
        let mut keys = Vec::new();
        board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play(mv);
                if next.status() == cozy_chess::GameStatus::Won {
                    keys.push(cozy_chess::util::display_uci_move(&board, mv).to_string());
                }
            }
            false
        });
        let mut found: Vec<String> = serde_json::from_value(answer["keys"].clone()).unwrap();
        found.sort();
        keys.sort();
        assert!(answer["mate"] == 1 && found == keys, "{line}: {answer}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_file_reads() {
    for (file, count) in [
        ("mate/mate_in_2.pgn", 166),
        ("openings/noob_2moves.epd", 7314),
        ("pgn/Morphy_UTF8.pgn", 211),
        ("pgn/castling.pgn", 1),
        ("pgn/cutechess-fischerrandom.pgn", 4),
        ("pgn/rav_alternative.pgn", 1),
        ("pgn/utf8-bom.pgn", 2),
    ] {
        answers(&["moves"], file, count);
    }
    for (file, count) in [("suites/wacnew.epd", 300), ("suites/bratko-kopec.epd", 24)] {
        let found = answers(&["search", "--depth", "1"], file, count);
        assert!(
            found
                .iter()
                .all(|answer| answer["solved"].is_boolean() && answer["id"].is_string())
        );
    }
    check_perft("twin", "2000");
}

#[test]
#[ignore = "needs ../shared/data"]
fn slow_every_perft_count_to_5_million_on_the_twin() {
    check_perft("twin", "5000000");
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_mate_in_1_on_the_twin() {
    check_mate_in_1("twin");
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_mate_in_2_on_the_twin() {
    let found = answers(
        &["mate", "--within", "2", "--first"],
        "mate/mate_in_2.pgn",
        166,
    );
    for answer in found {
        assert_eq!(answer["mate"], 2, "{answer}");
        let mut board: cozy_chess::Board = answer["fen"].as_str().unwrap().parse().unwrap();
        for mv in answer["pv"].as_array().unwrap() {
            board.play(cozy_chess::util::parse_uci_move(&board, mv.as_str().unwrap()).unwrap());
        }
        assert_eq!(board.status(), cozy_chess::GameStatus::Won, "{answer}");
    }
}

#[test]
#[ignore = "needs Verilator and ../shared/data"]
fn slow_every_mate_in_1_on_the_rtl() {
    check_mate_in_1("rtl");
}

#[test]
#[ignore = "needs Verilator and ../shared/data"]
fn slow_every_perft_count_to_20_000_on_the_rtl() {
    check_perft("rtl", "20000");
}
