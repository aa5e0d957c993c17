//! `--cores all`, and a limit on the time projected for a board.

use super::gui::word_after;
use crate::binary::run;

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
    let cores = cellchess_hdl::board::ULX3S_85F.cores;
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
