//! What GUIs and players really send. Each test is a fault that some engine has had.

use super::gui::{Gui, word_after};
use crate::binary::run;

const MATE_IN_ONE: &str = "position fen 6k1/8/6K1/8/8/8/8/R7 w - -";

/// The first move of every line that the engine offers for `position`.
fn all_moves(position: &str) -> Vec<String> {
    let commands = format!("setoption name MultiPV value 256\n{position}\ngo depth 1");
    let heard = Gui::start().ask(&commands, "bestmove");
    let lines = heard.chunks(1).filter(|line| line[0].contains(" pv "));
    let mut moves = Vec::from_iter(lines.map(|line| word_after("pv", line).to_owned()));
    moves.sort();
    moves.dedup();
    moves
}

#[test]
fn a_senseless_clock_gets_a_legal_move_at_once() {
    let legal = all_moves("position startpos");
    let mut gui = Gui::start();
    // Clocks of days, so that spending a share of one would outlast the test's patience.
    for clocks in [
        "wtime 900000000 btime -50",
        "wtime -50 btime 900000000",
        "wtime 0 btime 0",
        "wtime 0 btime 0 winc 900000000 binc 900000000",
        "wtime 900000000 btime 900000000 movestogo 0",
        "wtime 900000000 btime 900000000 movestogo -3",
        "movestogo 0",
        "movetime 0",
        "movetime -99999999999999999999999",
        "movetime soon",
        "depth 0",
        "depth",
        "nodes 0",
    ] {
        assert!(
            legal.contains(&gui.best_move(&format!("go {clocks}"))),
            "{clocks}"
        );
    }
}

#[test]
fn huge_limits_do_not_overflow() {
    let huge = "99999999999999999999999";
    let limits = ["wtime", "btime", "winc", "movestogo", "nodes", "movetime"];
    let limits = limits.map(|limit| format!("{limit} {huge}")).join(" ");
    let mut gui = Gui::start();
    assert_eq!(
        gui.best_move(&format!("{MATE_IN_ONE}\ngo {limits} depth {huge}")),
        "a1a8"
    );
}

#[test]
fn isready_does_not_end_a_search() {
    let mut gui = Gui::start();
    gui.ask("go infinite\nisready", "readyok");
    gui.ask("", "info depth 8");
    gui.hears_no_move();
    gui.best_move("stop");
}

#[test]
fn an_idle_stop_does_not_reach_the_next_search() {
    let mut gui = Gui::start();
    gui.ask("stop\ngo infinite", "info depth 8");
    gui.hears_no_move();
    gui.best_move("stop");
}

#[test]
fn an_infinite_search_keeps_its_mate_until_stop() {
    let mut gui = Gui::start();
    let heard = gui.ask(&format!("{MATE_IN_ONE}\ngo infinite"), "info depth");
    assert_eq!(word_after("mate", &heard), "1");
    gui.hears_no_move();
    assert_eq!(gui.best_move("stop"), "a1a8");
}

#[test]
fn when_input_closes_a_bounded_search_finishes() {
    let output = run(&["uci"], "go depth 8").exits(0).stdout;
    assert!(output.contains("info depth 8 "), "{output}");
    assert!(output.lines().last().unwrap().starts_with("bestmove"));
}

#[test]
fn when_input_closes_an_endless_search_ends() {
    for input in [
        "go infinite\n",
        "go\n",
        "go ponder movetime 50\n",
        "go depth 31\nquit\n",
    ] {
        assert!(run(&["uci"], input).exits(0).stdout.contains("bestmove"));
    }
}

#[test]
fn loose_positions_are_accepted() {
    let mut gui = Gui::start();
    for ending in ["", " 0 0", " 0", " moves", " 0 1 moves"] {
        let heard = gui.ask(
            &format!("position startpos\n{MATE_IN_ONE}{ending}\ngo depth 2"),
            "bestmove",
        );
        assert_eq!(word_after("bestmove", &heard), "a1a8", "{ending}");
    }
}

#[test]
fn castling_rights_without_a_rook_are_dropped() {
    assert_eq!(
        all_moves("position fen 4k3/8/8/8/8/8/8/4K3 w KQkq -").len(),
        5
    );
}

#[test]
fn what_the_board_contradicts_is_dropped_with_a_notice() {
    let mut gui = Gui::start();
    for (fields, dropped) in [
        ("- b6", "en passant square b6"),
        ("k -", "castling right k"),
    ] {
        let position = format!("position fen 4k3/8/8/8/1P6/8/r7/6K1 b {fields} 0 30");
        let heard = gui.ask(
            &format!("{position}\ngo depth 1 searchmoves a2a1"),
            "bestmove",
        );
        assert!(
            heard[0].contains(&format!("{dropped} is dropped")),
            "{heard:?}"
        );
        assert_eq!(word_after("bestmove", &heard), "a2a1");
    }
}

#[test]
fn an_unusable_en_passant_square_does_not_hide_a_repetition() {
    // White is a queen down, so a draw is the best that it has.
    for start in [
        "q6k/8/8/8/4P3/8/8/7K b - e3 0 1 moves",
        "q6k/8/8/8/8/8/4P3/7K w - - 0 1 moves e2e4",
    ] {
        let commands =
            format!("position fen {start} h8g8 h1h2 g8h8 h2h1 h8g8 h1h2 g8h8\ngo depth 4");
        let heard = Gui::start().ask(&commands, "bestmove");
        assert_eq!(
            [word_after("bestmove", &heard), word_after("cp", &heard)],
            ["h2h1", "0"]
        );
    }
}

#[test]
fn a_finished_game_has_the_null_move() {
    let mut gui = Gui::start();
    for fen in ["R5k1/8/6K1/8/8/8/8/8 b - -", "7k/5Q2/6K1/8/8/8/8/8 b - -"] {
        for limit in [
            "depth 3",
            "movetime 0",
            "nodes 0",
            "mate 2",
            "depth 3 searchmoves",
        ] {
            assert_eq!(
                gui.best_move(&format!("position fen {fen}\ngo {limit}")),
                "0000"
            );
        }
    }
}

#[test]
fn a_lost_position_still_has_its_move() {
    let mut gui = Gui::start();
    gui.send("position fen 7k/8/6K1/8/8/8/8/R7 b - -");
    for limit in ["depth 6", "nodes 0", "wtime 900000000 btime 900000000"] {
        assert_eq!(gui.best_move(&format!("go {limit}")), "h8g8");
    }
}

#[test]
fn a_thousand_plies_are_all_applied() {
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(250) + "f2f3 e7e5 g2g4";
    let commands = format!("position startpos moves {moves}\ngo depth 2");
    assert_eq!(Gui::start().best_move(&commands), "d8h4");
}

#[test]
fn the_most_moves_overflow_nothing() {
    let position = "position fen 3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -";
    assert_eq!(all_moves(position).len(), 218);
    let heard = Gui::start().ask(&format!("{position}\ngo depth 3"), "bestmove");
    assert_eq!(word_after("mate", &heard), "1");
}

#[test]
fn searchmoves_is_obeyed() {
    let mut gui = Gui::start();
    for go in [
        "depth 3 searchmoves a2a3",
        "searchmoves a2a3 e2e5 depth 3",
        "nodes 0 searchmoves a2a3",
    ] {
        assert_eq!(gui.best_move(&format!("go {go}")), "a2a3");
    }
}

#[test]
fn go_twice_searches_one_position() {
    let mut gui = Gui::start();
    assert_eq!(
        gui.best_move(&format!("{MATE_IN_ONE}\ngo depth 3\ngo depth 3")),
        "a1a8"
    );
    assert_eq!(gui.best_move(""), "a1a8");
}

#[test]
fn bad_input_gets_its_cause_and_the_engine_lives() {
    let mut gui = Gui::start();
    let too_long = "x".repeat(2 << 20);
    for (input, cause) in [
        ("position fen 8/8/8/8/8/8/8/8 w - -", "king"),
        ("position fen", "bad FEN"),
        ("position", "startpos"),
        ("position startpos moves e2e4 e2e4", "e2e4 at ply 2"),
        ("xyzzy", "xyzzy"),
        ("\u{202e}", "\\u{202e}"),
        ("\x1b[2J", "\\u{1b}[2J"),
        ("setoption name Hash value lots", "from 1 to 1024"),
        ("setoption name Hash value 99999999", "from 1 to 1024"),
        ("setoption name Ponder value maybe", "true or false"),
        ("setoption name Style value wild", "Style"),
        ("setoption", "name"),
        (&too_long, "bytes"),
    ] {
        let heard = gui.ask(&format!("{input}\nisready"), "readyok");
        assert_eq!(heard.len(), 2, "{heard:?}");
        assert!(
            heard[0].starts_with("info string") && heard[0].contains(cause),
            "{heard:?}"
        );
    }
    assert_eq!(gui.best_move(&format!("{MATE_IN_ONE}\ngo depth 2")), "a1a8");
}

#[test]
fn after_a_refused_position_no_go_answers_for_another() {
    let mut gui = Gui::start();
    let too_long = format!("position startpos moves {}", "g1f3 ".repeat(1 << 18));
    for refused in [
        "position fen 8/8/8/8/8/8/8/8 w - -",
        "position startpos moves e2e4 e2e4",
        "position",
        &too_long,
    ] {
        assert_eq!(gui.best_move(&format!("{MATE_IN_ONE}\ngo depth 2")), "a1a8");
        gui.send(refused);
        for go in ["go depth 2 searchmoves a1a8", "ucinewgame\ngo mate 1"] {
            let heard = gui.ask(go, "bestmove");
            let [.., cause, answer] = heard.as_slice() else {
                panic!("{heard:?}")
            };
            assert!(cause.contains("was refused"), "{heard:?}");
            assert_eq!(answer, "bestmove 0000");
        }
    }
    gui.send("go infinite");
    gui.hears_no_move();
    assert_eq!(gui.best_move("stop"), "0000");
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_fails_the_run_but_a_gui_may_leave() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    for command in ["uci", "isready", "go infinite"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let (_, unread) = std::io::pipe().unwrap();
        for (output, status) in [(Stdio::from(full), 1), (unread.into(), 0)] {
            let mut engine = Command::new(crate::binary::PATH);
            engine.args(["uci", "--device", "twin"]).stdout(output);
            engine.stdin(Stdio::piped()).stderr(Stdio::piped());
            let mut engine = engine.spawn().unwrap();
            writeln!(engine.stdin.as_mut().unwrap(), "{command}").unwrap();
            let ended = engine.wait_with_output().unwrap();
            assert_eq!(ended.status.code(), Some(status), "{command}");
            let complaint = String::from_utf8(ended.stderr).unwrap();
            assert_eq!(
                complaint.contains("No space left"),
                status == 1,
                "{complaint}"
            );
        }
    }
}

#[test]
fn untidy_lines_read_like_clean_ones() {
    let input = b"\xef\xbb\xbfuci\r\n\r\n \n\tposition\tfen  6k1/8/6K1/8/8/8/8/R7\tw - - \r\ncaf\xe9\ngo\tdepth 2\r\n";
    let output = run(&["uci"], input).exits(0).stdout;
    assert!(
        output.contains("uciok\n") && output.ends_with("bestmove a1a8\n"),
        "{output}"
    );
    assert_eq!(output.matches("unknown").count(), 1, "{output}");
}
