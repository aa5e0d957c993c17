//! Every game is kept and listed, and what the coach learns from them is remembered.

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

const SCHOLARS_MATE: &str = "e4\ne5\nBc4\nNc6\nQh5\nNf6\nQxf7\n";

#[test]
fn puzzles_go_on_where_they_were_left_and_bring_back_those_that_were_failed() {
    let user = User::new();
    user.play(&[], SCHOLARS_MATE);
    let first = user.run(&["puzzles"], "solution\n");
    assert!(
        first.stderr.contains("Looking for mistakes in game 1"),
        "{first:?}"
    );
    let second = user.run(&["puzzles"], "g6\n");
    assert!(
        second.stdout.contains("once more: in the game, 3... Nf6??"),
        "{second:?}"
    );
    assert!(
        second.stdout.ends_with("1 of 1 solved\n") && !second.stderr.contains("Looking"),
        "{second:?}"
    );
    assert!(
        user.run(&["puzzles"], "")
            .stdout
            .contains("You have solved every mistake")
    );
    assert!(
        user.run(&["puzzles", "--start", "1"], "")
            .stdout
            .contains("Nf6??")
    );
}

#[test]
fn a_review_is_kept_unless_it_was_given_a_limit() {
    let user = User::new();
    user.play(&[], SCHOLARS_MATE);
    let folder = user.0.path().join("cellchess/reviews");
    user.run(&["review", "--depth", "2"], "");
    assert!(!folder.exists());
    let first = user.run(&["review"], "").stdout;
    assert_eq!(user.run(&["review"], "").stdout, first);

    // Only the file can be the source of this score.
    let path = folder.read_dir().unwrap().next().unwrap().unwrap().path();
    let mut kept: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    kept["positions"][1]["score"] = 777.into();
    fs::write(&path, format!("\u{feff}{kept:#}").replace('\n', "\r\n")).unwrap();
    assert!(user.run(&["review"], "").stdout.contains("-7.77"));
    assert!(
        !user
            .run(&["review", "--depth", "2"], "")
            .stdout
            .contains("-7.77")
    );
}

#[test]
fn a_rated_game_counts_after_it_is_resumed_unless_its_opponent_has_changed() {
    for (options, counts) in [(&[][..], true), (&["--elo", "2000"], false)] {
        let user = User::new();
        let path = user.0.path().join("game.pgn");
        let play = ["play", "--pgn", path.to_str().unwrap()];
        user.run(&[&play[..], &["--elo", "1200"]].concat(), "e4\n");
        let ending = user.run(&[&play, options].concat(), "resign\n");
        let news = "Your rating is 1025, after 1 game. Next, try 1000.";
        assert_eq!(ending.stderr.contains(news), counts, "{ending:?}");
        assert_eq!(user.0.path().join("cellchess/rating.json").exists(), counts);
    }
}

#[test]
fn each_move_has_its_clock_and_a_takeback_leaves_no_copy_for_that() {
    let user = User::new();
    user.play(&["--clock", "90+30"], "e4\ne5\nundo\nc5\n");
    let [file] = &user.listed("file")[..] else {
        panic!("there is not one game");
    };
    let text = fs::read_to_string(file.as_str().unwrap()).unwrap();
    assert!(
        text.contains("1. e4 { [%clk 1:30:") && text.contains("c5 { [%clk 1:30:"),
        "{text}"
    );
}
