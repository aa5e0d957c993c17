//! Every game is kept, and listed.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::binary::{Run, cellchess};

/// Someone with a data folder of their own.
struct User(TempDir);

impl User {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn run(&self, arguments: &[&str], typed: &str) -> Run {
        let mut command = cellchess(arguments);
        command
            .env("XDG_DATA_HOME", self.0.path())
            .write_stdin(typed);
        Run::from(command.output().unwrap()).exits(0)
    }

    fn play(&self, arguments: &[&str], typed: &str) -> Run {
        self.run(
            &[&["play", "--opponent", "human"], arguments].concat(),
            typed,
        )
    }

    fn listed(&self, field: &str) -> Vec<Value> {
        let games = self.run(&["games", "--json"], "").json();
        let mut values = Vec::from_iter(games.iter().map(|game| game[field].clone()));
        values.sort_by_key(Value::to_string);
        values
    }
}

#[test]
fn finished_and_unfinished_games_are_kept_but_not_those_with_no_move() {
    let user = User::new();
    user.play(&[], "new\nquit\n");
    assert_eq!(user.run(&["games"], "").stdout, "No game is kept yet.\n");
    user.play(&[], "e4\nnew\nf3\ne5\ng4\nQh4\n");
    assert_eq!(user.listed("result"), ["*", "0-1"]);
}

#[test]
fn the_files_of_earlier_releases_and_those_that_pgn_named_are_listed() {
    let (user, elsewhere) = (User::new(), TempDir::new().unwrap());
    let data = user.0.path().join("cellchess");
    fs::create_dir(&data).unwrap();
    fs::write(data.join("interrupted-7.pgn"), "1. e4 e5 2. Nf3 *").unwrap();
    let named = elsewhere.path().join("club night.pgn");
    user.play(&["--pgn", named.to_str().unwrap()], "d4\n");
    assert_eq!(user.listed("moves"), [1, 2]);
    fs::remove_file(named).unwrap();
    assert_eq!(user.listed("moves"), [2]);
}

#[test]
fn review_and_puzzles_take_the_kept_games_when_given_no_file() {
    let user = User::new();
    user.play(&[], "e4\ne5\nBc4\nNc6\nQh5\nNf6\nQxf7\n");
    let review = user.run(&["review", "--depth", "6"], "");
    assert!(
        review.stdout.contains("3... Nf6?? is a blunder"),
        "{review:?}"
    );
    let puzzles = user.run(&["puzzles", "--depth", "6"], "Nf6\ng6\n");
    assert!(
        puzzles.stdout.contains("Nf6 is not it. Try again.\nRight"),
        "{puzzles:?}"
    );
}

#[test]
fn every_game_of_a_long_file_is_listed() {
    let (user, elsewhere) = (User::new(), TempDir::new().unwrap());
    let named = elsewhere.path().join("long.pgn");
    fs::write(&named, "1. e4 1-0\n\n".repeat(20_009)).unwrap();
    user.play(&["--pgn", named.to_str().unwrap()], "d4\n");
    let games = user.run(&["games", "--json"], "").json();
    assert_eq!(games.len(), 20_010);
    assert!(games[0]["number"] == 20_010 && games[0]["result"] == "*");
}
