//! `play --pgn`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::binary::{PATH, Run, run};
use crate::play::play;

const OTHERS: &[u8] =
    b"\xef\xbb\xbf[White \"R\xe9ti\"]\r\n\r\n1.Nf3   d5 *\r\n\r\n[White \"B\"]\r\n\r\n1.e4 1-0";

fn file_with(bytes: &[u8]) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("games.pgn").display().to_string();
    if !bytes.is_empty() {
        fs::write(&path, bytes).unwrap();
    }
    (folder, path)
}

fn text(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into()
}

fn last_positions(path: &str) -> Vec<String> {
    let found = run(&["moves", "--json", "--file", path], "")
        .exits(0)
        .json();
    found
        .iter()
        .map(|it| it["fen"].as_str().unwrap().into())
        .collect()
}

/// A game that is still running.
struct Running(Child);

impl Running {
    fn start(path: &str) -> Self {
        let mut command = Command::new(PATH);
        command
            .args(["play", "--movetime", "30", "--pgn", path])
            .env("CELLCHESS_DEVICE", "twin");
        Self(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    /// Plays a move, and waits for the reply.
    fn play(&mut self, mv: &str) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{mv}").unwrap();
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("I play")));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn a_game_resumes_with_its_colour_and_a_finished_one_is_followed_by_a_new_one() {
    let (folder, path) = file_with(b"");
    play(&["--pgn", &path, "--colour", "black"], "a6\n").exits(0);
    let [saved] = &last_positions(&path)[..] else {
        panic!()
    };
    let resumed = play(&["--pgn", &path], "fen\nresign\n").exits(0);
    assert!(resumed.stdout.contains(saved) && resumed.stdout.contains("You are Black"));
    let finished = text(&path);
    assert!(finished.contains("[Result \"1-0\"]") && finished.ends_with(" 1-0\n"));

    play(&["--pgn", &path], "h3\n").exits(0);
    assert!(text(&path).starts_with(&finished));
    assert_eq!(last_positions(&path).len(), 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn other_games_keep_every_byte_in_any_encoding() {
    let utf16 = Vec::from_iter(
        "\u{feff}1. Nf3 d5 *\r\n1. e4 1-0"
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    for others in [OTHERS, &utf16] {
        let (_folder, path) = file_with(others);
        play(&["--pgn", &path], "h3\n").exits(0);
        play(&["--pgn", &path], "a3\nundo\nb3\n").exits(0);
        assert!(fs::read(&path).unwrap().starts_with(others));
        let positions = last_positions(&path);
        assert!(
            positions.len() == 3 && positions[2].contains("/1P5P/P1PPPPP1/"),
            "{positions:?}"
        );
    }
}

#[test]
fn a_resumed_game_keeps_its_tags_and_notes() {
    let (_folder, path) = file_with(b"[Site \"Home\"]\n\n1. e4 {best} (1. d4) e5");
    play(&["--pgn", &path], "Nf3\n").exits(0);
    let saved = text(&path);
    assert!(
        saved.contains("[Site \"Home\"]") && saved.contains("e4 { best } ( 1. d4 ) 1... e5 2. Nf3")
    );
    assert_eq!(last_positions(&path).len(), 1);
}

#[test]
fn notes_on_moves_that_are_taken_back_stay_in_the_file() {
    let annotated = "[Site \"Home\"]\n\n1. e4 {good} e5 2. Nf3 (2. f4) Nc6 *\n";
    let (_folder, path) = file_with(annotated.as_bytes());
    play(&["--pgn", &path], "undo\nundo\nd4\nundo\nc4\n").exits(0);
    assert!(text(&path).starts_with(annotated) && text(&path).contains("\n1. c4 "));
    assert_eq!(last_positions(&path).len(), 2);
}

#[test]
fn another_start_makes_another_game() {
    let (_folder, path) = file_with(b"1. e4 e5 *\n");
    for _ in 0..2 {
        play(&["--pgn", &path, "--fen", "7k/8/8/8/8/8/P7/KR6 w"], "Rb2\n").exits(0);
    }
    assert!(text(&path).starts_with("1. e4 e5 *\n\n[Event"));
    assert_eq!(last_positions(&path).len(), 2);
}

#[test]
fn asking_for_chess_does_not_resume_another_game() {
    let saved = "[Variant \"simplified\"]\n[Seed \"1\"]\n\n*\n";
    let (_folder, path) = file_with(saved.as_bytes());
    play(&["--pgn", &path, "--game", "chess"], "e4\n").exits(0);
    assert!(text(&path).starts_with(saved) && text(&path).contains("1. e4 "));
}

#[test]
fn two_games_share_a_file_and_survive_being_killed() {
    let (_folder, path) = file_with(OTHERS);
    let mut first = Running::start(&path);
    first.play("h3");
    let mut second = Running::start(&path);
    second.play("new\nb3");
    first.play("a3");
    second.play("g3");
    drop((first, second));
    let positions = last_positions(&path);
    assert_eq!(positions.len(), 4);
    assert!(
        positions[2].contains("/P6P/") && positions[3].contains("/1P4P1/"),
        "{positions:?}"
    );
}

#[test]
fn a_file_that_cannot_take_the_game_is_refused_and_left_alone() {
    for content in [
        "Shopping: milk, eggs\n",
        "1. e4 { open",
        "1. e4 e5 2. Ke3 *",
    ] {
        let (_folder, path) = file_with(content.as_bytes());
        assert!(
            play(&["--pgn", &path], "e4\n")
                .exits(2)
                .stderr
                .contains("line 1")
        );
        assert_eq!(text(&path), content);
    }
    for path in [".", "no/such/folder.pgn", "no-such-folder/"] {
        assert!(
            play(&["--pgn", path], "e4\n")
                .exits(2)
                .stderr
                .contains("cannot save")
        );
    }
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (_folder, path) = file_with(OTHERS);
    let link = format!("{path}.link");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    play(&["--pgn", &link], "e4\n").exits(0);
    assert_eq!(last_positions(&path).len(), 3);
    assert_eq!(
        fs::metadata(&path).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn every_game_resumes_from_its_file_alone() {
    let (folder, path) = file_with(b"");
    let rules = folder.path().join("rules.toml").display().to_string();
    let rule_file = "name = 'A \"small\" one]'\nsize = 6\nstart = 'ww4/6/2*3/6/6/4WW'\nwin = 'far-rank'\n\
                     [pieces]\nw = { moves = 'W' }";
    fs::write(&rules, rule_file).unwrap();
    let fen_shown = |run: &Run| {
        run.stdout
            .lines()
            .find(|line| line.matches('/').count() > 4)
            .unwrap()
            .to_owned()
    };
    for game in ["chess960", "gambit", "simplified", &rules] {
        let first = play(
            &[
                "--pgn", &path, "--game", game, "--seed", "5", "--colour", "black",
            ],
            "fen\n",
        )
        .exits(0);
        let resumed = play(&["--pgn", &path], "fen\n").exits(0);
        assert_eq!(fen_shown(&first), fen_shown(&resumed), "{game}");
    }
    assert_eq!(last_positions(&path).len(), 4);
}

#[test]
fn building_actions_are_saved_and_resumed() {
    let (_folder, path) = file_with(b"");
    let fen = "4k3/pppppppp/8/8/8/8/PPPPPPPP/RN2K3 w 20/0 - 0 1";
    play(
        &["--pgn", &path, "--game", "simplified", "--fen", fen],
        "crossbow@l4\npass\n",
    )
    .exits(0);
    assert!(text(&path).contains("1. crossbow@l4 ") && text(&path).contains("2. pass "));
    let resumed = play(&["--pgn", &path, "--game", "simplified"], "").exits(0);
    assert!(resumed.stdout.contains("  4  X  ~"), "{}", resumed.stdout);
}
