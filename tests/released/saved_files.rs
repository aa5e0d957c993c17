//! Games and rule files that the release wrote. Each position and count here is its answer too.

use std::fs;

use cellchess_formats::Lines;
use cellchess_formats::pgn::Reader;
use cellchess_rules::Game;
use serde_json::json;

use super::path_of;
use crate::binary::run;

/// A file of `play --pgn`, with a finished game and then an unfinished one.
struct Saved {
    file: &'static str,
    /// Of the first game.
    result: &'static str,
    /// Each game's last position, and its perft at depth 2.
    ends: [(&'static str, u64); 2],
}

const SAVED: [Saved; 5] = [
    Saved {
        file: "games/chess.pgn",
        result: "0-1",
        ends: [
            ("6k1/2p2p2/p4p2/1r5P/8/8/Kq6/8 w - - 5 47", 0),
            ("2kr3r/pp4pp/8/8/8/4p3/P3K1PP/2R5 b - - 2 23", 50),
        ],
    },
    Saved {
        file: "games/chess960.pgn",
        result: "0-1",
        ends: [
            (
                "qbb1rrk1/pppp1ppp/2n1p3/3N4/3n4/2N1P3/PPPP1PPP/QBB1RRK1 w - - 0 6",
                675,
            ),
            (
                "bq2rrkb/pppp1ppp/2n5/4p3/2n1PP2/2NN4/PPPP2PP/BQ2RRKB w - - 1 6",
                899,
            ),
        ],
    },
    Saved {
        file: "games/gambit.pgn",
        result: "0-1",
        ends: [
            ("1q4/a1m3/Mm1*AM/2*a2/1M4/A1a3 w - - 0 28", 0),
            ("j2e1d1/sssssss/2jj*2/7/2*JJJ1/SSSSSSS/1D1E3 b - - 2 7", 644),
        ],
    },
    Saved {
        file: "games/simplified.pgn",
        result: "1-0",
        ends: [
            (
                "8/6K1/8/p6P/P1N5/1P6/4N3/4NR2 b 6/2,Trap@c0,catapult@l1,catapult@r1,catapult@l2,catapult@r2,trap@l6,Trap@r6,catapult@l7,converter@r7,teleporter@l8,catapult@r8,trap@c9,trap@f9 - 0 71",
                0,
            ),
            (
                "4k3/1pqppp2/pn5p/4bn2/8/PNP2B1P/1P1PPP2/3QK3 w 3/4,Catapult@r3,Crossbow@l4 - 11 11",
                6792,
            ),
        ],
    },
    Saved {
        file: "games/rule-file.pgn",
        result: "1-0",
        ends: [
            ("2S5/8/4ss2/8/3s4/8/3sS3/3S4 b - - 0 46", 0),
            ("2gkg1w/1s5/2ssss1/2*1*1W/S6/2SSSS1/2GKG2 w - - 1 9", 348),
        ],
    },
];

fn text_of(file: &str) -> String {
    fs::read_to_string(path_of(file)).unwrap()
}

#[test]
fn saved_games_open_with_their_rules_tags_and_moves() {
    for Saved { file, result, ends } in SAVED {
        let arguments = ["perft", "--depth", "2", "--json", "--file", &path_of(file)];
        let found = run(&arguments, "").exits(0).json();
        let found = Vec::from_iter(found.iter().map(|it| (&it["fen"], &it["nodes"])));
        assert_eq!(json!(found), json!(ends), "{file}");

        let text = text_of(file);
        let games = Reader::new(Lines::new(text.as_bytes()));
        let games = Vec::from_iter(games.map(|it| it.replay(&Game::chess().into()).unwrap()));
        assert_eq!([games[0].result, games[1].result], [result, "*"]);
        // A later release may add tags and wrap otherwise, but loses no word.
        let written = format!("{}{}", games[0], games[1]);
        let mut written = written.split_whitespace();
        for word in text.split_whitespace() {
            assert!(written.any(|it| it == word), "{file} has lost {word}");
        }
    }
}

#[test]
fn an_unfinished_game_resumes_and_the_finished_one_keeps_its_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("games.pgn");
    for Saved { file, ends, .. } in SAVED {
        let old = text_of(file);
        fs::write(&copy, &old).unwrap();
        let arguments = ["play", "--plain", "--pgn", copy.to_str().unwrap()];
        let run = run(&arguments, "fen\nresign\n").exits(0);
        assert!(run.stdout.contains(ends[1].0), "{file}: {run:?}");

        let new = fs::read_to_string(&copy).unwrap();
        let [old, new] = [&old, &new].map(|text| Vec::from_iter(text.split("[Event ").skip(1)));
        assert_eq!((new.len(), new[0]), (2, old[0]), "{file}");
        assert!(!new[1].contains("[Result \"*\"]"), "{}", new[1]);
    }
}

#[test]
fn rule_files_open_with_every_key() {
    for (name, start, perft) in [
        (
            "chess",
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            8902,
        ),
        (
            "chess960",
            "qbbnrnkr/pppppppp/8/8/8/8/PPPPPPPP/QBBNRNKR w KQkq - 0 1",
            9026,
        ),
        (
            "gambit",
            "1aqaaa/mmmmmm/3*2/2*3/MMMMMM/AAAQA1 w - - 0 1",
            700,
        ),
        (
            "simplified",
            "1r1rkn1b/p1p1p1p1/1p1p1p1p/8/8/1P1P1P1P/P1P1P1P1/1R1RKN1B w - - 0 1",
            6855,
        ),
        (
            "crater",
            "whgkghw/1sssss1/7/2*1*2/7/1SSSSS1/WHGKGHW w - - 0 1",
            8882,
        ),
        (
            "breakthrough",
            "ssssssss/ssssssss/8/8/8/8/SSSSSSSS/SSSSSSSS w - - 0 1",
            11132,
        ),
    ] {
        let file = format!("rules/{name}.toml");
        let path = path_of(&file);
        let found = run(&["perft", "--depth", "3", "--json", "--game", &path], "")
            .exits(0)
            .json();
        assert_eq!(
            json!([found[0]["fen"], found[0]["nodes"]]),
            json!([start, perft])
        );
        let printed = run(&["rules", "--game", &path], "").exits(0).stdout;
        for line in text_of(&file).lines() {
            assert!(
                printed.contains(line.trim_end_matches(" }")),
                "{name} has lost {line}"
            );
        }
    }
}

/// A saved game names these by their seed alone.
#[test]
fn a_seed_still_gives_the_same_rules() {
    for (name, game) in [
        ("chess960", Game::chess960(100)),
        ("gambit", Game::gambit(7)),
        ("simplified", Game::simplified(7)),
    ] {
        let saved = Game::from_rule_file(&text_of(&format!("rules/{name}.toml"))).unwrap();
        assert_eq!(game.rule_file(), saved.rule_file());
    }
}
