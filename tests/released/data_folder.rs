//! What the coach remembers, in version 1 of its files.

use std::process::Command;

use super::path_of;
use crate::binary::{Run, cellchess};

#[test]
fn the_review_the_puzzles_and_the_rating_go_on() {
    let data = tempfile::tempdir().unwrap();
    let mut copy = Command::new("cp");
    copy.args(["-r", &path_of("data-1")])
        .arg(data.path().join("cellchess"));
    assert!(copy.status().unwrap().success());
    let with_data = |arguments: &[&str], typed: &str| {
        let mut command = cellchess(arguments);
        command.env("XDG_DATA_HOME", data.path()).write_stdin(typed);
        Run::from(command.output().unwrap()).exits(0)
    };

    let review = with_data(&["review"], "").stdout;
    assert!(
        review.contains(": -2.21 to -3.73. Better is 4. g5"),
        "{review}"
    );
    let puzzles = with_data(&["puzzles"], "solution\nsolution\n");
    let names = Vec::from_iter(puzzles.stdout.lines().filter(|it| it.starts_with("Puzzle")));
    assert_eq!(names[0], "Puzzle 1 (once more: in the game, 2. g4?)");
    assert!(!names.iter().any(|it| it.contains("Kf2")), "{names:?}");
    assert!(!puzzles.stderr.contains("Looking"), "{puzzles:?}");
    let game = with_data(&["play", "--elo", "1000"], "e4\nresign\n");
    assert!(game.stderr.contains("after 2 games"), "{game:?}");
}
