//! `--cores all`, and a limit on the time projected for a board.

use super::gui::word_after;
use crate::binary::{cellchess, run};

const FEN: &str = "r2r2k1/2p1bppp/1p2b3/3n4/4N3/4P1P1/PP1B1PBP/R2R2K1 w - - 4 19";

#[test]
fn a_search_stops_at_the_projected_time_and_repeats_exactly() {
    for (cores, ms) in [("1", 40.0), ("all", 40.0), ("all", 15.0)] {
        let limit = ms.to_string();
        let arguments = [
            "search",
            "--json",
            "--fen",
            FEN,
            "--cores",
            cores,
            "--board-ms",
            &limit,
        ];
        let [first, second] = [(); 2].map(|()| run(&arguments, "").exits(0).json().remove(0));
        assert_eq!(first, second);
        let taken = first["board_ms"].as_f64().unwrap();
        assert!((0.95 * ms..ms + 4.0).contains(&taken), "{first}");

        let commands = format!("position fen {FEN}\ngo board_ms {limit}\n");
        let output = run(&["uci", "--cores", cores], commands).exits(0).stdout;
        let heard = Vec::from_iter(output.lines().map(String::from));
        assert_eq!(word_after("nodes", &heard), first["nodes"].to_string());
        assert_eq!(word_after("bestmove", &heard), first["best"]);
    }
}

#[test]
fn every_kind_of_search_ends_by_it_with_a_move() {
    for (game, go) in [
        ("chess", "go board_ms 0"),
        ("chess", "go mate 9 board_ms 30"),
        ("simplified", "go board_ms 300"),
        ("simplified", "go mate 9 board_ms 300"),
    ] {
        let output = run(&["uci", "--game", game, "--seed", "1"], go)
            .exits(0)
            .stdout;
        assert!(
            output.contains("bestmove") && !output.contains("bestmove 0000"),
            "{output}"
        );
    }
}

#[test]
fn all_cores_are_those_of_the_default_board() {
    let told = run(&["uci", "--cores", "all"], "isready").exits(0).stdout;
    let cores = cellchess_boards::Board::standard().builds[0]
        .fabric
        .size
        .searches;
    assert!(told.contains(&format!(", {cores} cores")), "{told}");
    for bad in ["0", "17", "most"] {
        assert!(
            run(&["uci", "--cores", bad], "")
                .exits(2)
                .stderr
                .contains("or all")
        );
    }
}

fn with_variable(name: &str, value: &str, arguments: &[&str]) -> (String, String) {
    let output = cellchess(arguments).env(name, value).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (stdout, stderr)
}

#[test]
fn a_slow_round_trip_costs_a_search_little_more_than_itself() {
    let arguments = [
        "search",
        "--cores",
        "all",
        "--board-ms",
        "100",
        "--json",
        "--fen",
        FEN,
    ];
    let (stdout, _) = with_variable("CELLCHESS_ROUND_TRIP_MS", "16", &arguments);
    let found: serde_json::Value = serde_json::from_str(&stdout).unwrap();
    let [ms, cycles] = ["board_ms", "cycles"].map(|field| found[field].as_f64().unwrap());
    let busy_ms = cycles / 8.0 / 90_000.0;
    assert!(ms < 103.0 && (65.0..84.0).contains(&busy_ms), "{found}");

    let (_, stderr) = with_variable("CELLCHESS_ROUND_TRIP_MS", "soon", &arguments);
    assert!(
        stderr.contains("must be a number from 0 to 1000"),
        "{stderr}"
    );
}

#[test]
fn the_sdram_can_be_ruled_out() {
    let (stdout, stderr) = with_variable("CELLCHESS_SDRAM", "off", &["search", "--depth", "9"]);
    assert!(
        stderr.contains("without SDRAM") && stdout.contains("depth 9"),
        "{stderr}"
    );
}
