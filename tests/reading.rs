//! Zstandard and `-`, wherever a file is read.

use std::fs;

use crate::binary::{Run, packed, run};

const GAME: &str = "[White \"A\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";
const POSITION: &str = "6k1/8/6K1/8/8/8/8/R7 w - - bm Ra8;\n";

fn run_on(line: &str, file: &[u8]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, file).unwrap();
    let words = line.split(' ').chain(path.to_str());
    run(&Vec::from_iter(words), "")
}

#[test]
fn a_packed_or_piped_file_reads_as_a_plain_one() {
    let utf_16 = format!("\u{feff}{GAME}");
    let utf_16 = Vec::from_iter(utf_16.encode_utf16().flat_map(u16::to_be_bytes));
    for (line, file) in [
        ("moves --file", POSITION.as_bytes()),
        ("mate --file", &utf_16),
        ("annotate --depth 2", GAME.as_bytes()),
        ("review --depth 2", GAME.as_bytes()),
        ("rules --game", include_bytes!("released/rules/crater.toml")),
        (
            "eval --network",
            include_bytes!("released/d9a4816/chess-32.cellnet"),
        ),
    ] {
        let expected = run_on(line, file).exits(0).stdout;
        assert_eq!(run_on(line, &packed(file)).exits(0).stdout, expected);
        let words = Vec::from_iter(line.split(' ').chain(["-"]));
        for input in [file, &packed(file)] {
            assert_eq!(run(&words, input).exits(0).stdout, expected, "{line}");
        }
    }
    let puzzles = run_on("puzzles", &packed(POSITION)).exits(0);
    assert!(puzzles.stdout.contains("White mates in 1."));
}

#[test]
fn every_frame_is_read_as_pzstd_writes_them() {
    let skippable = b"\x50\x2a\x4d\x18\x04\0\0\0size".as_slice();
    let (start, end) = POSITION.split_at(9);
    let file = [
        skippable,
        &packed(start),
        skippable,
        &packed(end),
        &packed(POSITION),
    ]
    .concat();
    assert_eq!(
        run_on("moves --json --file", &file).exits(0).json().len(),
        2
    );
}

#[test]
fn a_damaged_file_and_a_bomb_are_refused_with_the_cause() {
    let whole = packed(POSITION);
    let mut wrong_sum = whole.clone();
    *wrong_sum.last_mut().unwrap() ^= 1;
    let bomb = packed(format!("{}\n", " ".repeat(1 << 19))).repeat(10_000);
    for (file, cause) in [
        (&whole[..whole.len() - 6], "cut short"),
        (&wrong_sum, "damaged"),
        (&bomb, "limit of 100 times its size"),
        (b"\x28\xb5\x2f\xfd\x00\xa8", "window over 128 MiB"),
        (b"\x1f\x8b\x08", "gzipped"),
    ] {
        for line in ["moves --file", "puzzles --start 9"] {
            let refused = run_on(line, file).exits(2);
            assert!(refused.stderr.contains(cause), "{refused:?}");
        }
    }
}

#[test]
fn standard_input_serves_one_purpose() {
    let rules = include_str!("released/rules/crater.toml");
    for arguments in [
        &["moves", "--game", "-", "--file", "-"][..],
        &["uci", "--game", "-"],
    ] {
        assert!(
            run(arguments, rules)
                .exits(2)
                .stderr
                .contains("already in use")
        );
    }
    let refused = run(&["play", "--pgn", "-"], "").exits(2);
    assert!(refused.stderr.contains("saving needs a file"));
}
