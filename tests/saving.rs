//! `play --pgn`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use tempfile::TempDir;

use crate::binary::{Run, cellchess, program, run};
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
        let mut command = program();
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
fn other_games_keep_their_text_in_any_encoding() {
    let utf8 = "\u{feff}1. Nf3 {Réti 𝄞} d5 *\r\n1. e4 1-0";
    let utf16 = Vec::from_iter(utf8.encode_utf16().flat_map(u16::to_le_bytes));
    for (others, kept) in [(OTHERS, OTHERS), (&utf16, utf8.as_bytes())] {
        let (_folder, path) = file_with(others);
        play(&["--pgn", &path], "h3\n").exits(0);
        play(&["--pgn", &path], "a3\nundo\nb3\n").exits(0);
        assert!(fs::read(&path).unwrap().starts_with(kept));
        assert!(!text(&path).replace("\r\n", "").contains('\n'));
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
fn a_game_resumes_in_its_place_among_percent_lines_and_in_utf_16() {
    let before =
        "\u{feff}1. d4 {é} 1-0\n\n% above\n[Site \"é\"]\n\n1. e4\n% within\ne5 *\n% below\n";
    let utf16 = Vec::from_iter(before.encode_utf16().flat_map(u16::to_be_bytes));
    for file in [before.as_bytes(), &utf16] {
        let (_folder, path) = file_with(file);
        play(&["--pgn", &path], "Nf3\nh3\n").exits(0);
        let saved = text(&path);
        assert!(
            saved.starts_with("\u{feff}1. d4 {é} 1-0\n\n% above\n[Event"),
            "{saved}"
        );
        assert!(saved.contains("1. e4\n% within\n1... e5 2. Nf3"), "{saved}");
        assert!(saved.ends_with(" *\n% below\n"), "{saved}");
        assert_eq!(
            (saved.matches('%').count(), last_positions(&path).len()),
            (3, 2)
        );
    }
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
    for (content, cause) in [
        ("Shopping: milk, eggs\n", "is not PGN"),
        ("1. e4 { open", "line 1"),
        ("1. e4 e5 2. Ke3 *", "line 1"),
    ] {
        let (_folder, path) = file_with(content.as_bytes());
        assert!(
            play(&["--pgn", &path], "e4\n")
                .exits(2)
                .stderr
                .contains(cause)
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

/// Resumes the game in `path` with no device in the environment, and gives all that it printed.
fn resume(path: &str, options: &[&str], lines: &str) -> String {
    let mut command = cellchess(&[&["play", "--pgn", path], options].concat());
    let run = command
        .env_remove("CELLCHESS_DEVICE")
        .write_stdin(lines)
        .assert()
        .success();
    let output = run.get_output();
    String::from_utf8([&output.stderr[..], &output.stdout].concat()).unwrap()
}

#[test]
fn settings_come_back_unless_an_option_replaces_them() {
    let (_folder, path) = file_with(b"");
    let options = [
        "--device",
        "twin",
        "--cores",
        "2",
        "--level",
        "gentle",
        "--movetime",
        "600000",
    ];
    resume(&path, &options, "h3\n");
    let again = resume(&path, &[], "a3\n");
    assert!(
        again.contains("model, 2 cores") && again.contains("depth 3,"),
        "{again}"
    );

    // They are saved even if no move follows.
    let changed = resume(
        &path,
        &["--cores", "1", "--level", "full", "--movetime", "40"],
        "",
    );
    assert!(changed.contains("model, 1 core"), "{changed}");
    for tag in [
        "Cores \"1\"",
        "Level \"full\"",
        "Movetime \"40\"",
        "Device \"twin\"",
    ] {
        assert!(text(&path).contains(&format!("[Cellchess{tag}]")), "{tag}");
    }
}

#[test]
fn a_game_that_another_program_has_moved_on_is_not_saved_again_on_leaving() {
    let (_folder, path) = file_with(b"");
    play(&["--pgn", &path, "--level", "gentle"], "h3\n").exits(0);
    let mut idle = program();
    idle.args([
        "play", "--device", "twin", "--level", "beam", "--pgn", &path,
    ]);
    let mut idle = idle
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(idle.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Your move")));
    play(&["--pgn", &path], "a3\n").exits(0);
    assert!(idle.wait().unwrap().success());
    assert_eq!(last_positions(&path).len(), 1);
}

#[test]
fn clocks_go_on_from_where_they_stood() {
    let (_folder, path) =
        file_with(b"[CellchessWhiteSeconds \"500\"]\n[CellchessBlackSeconds \"70\"]\n\n1. e4 *");
    resume(&path, &["--device", "twin", "--movetime", "1500"], "");
    let seconds = |side: &str| -> u32 {
        let saved = text(&path);
        let value = saved.split_once(&format!("{side}Seconds \"")).unwrap().1;
        value.split('"').next().unwrap().parse().unwrap()
    };
    assert!(
        (500..560).contains(&seconds("White")) && (71..130).contains(&seconds("Black")),
        "{}",
        text(&path)
    );
}

#[test]
fn a_game_with_no_settings_or_senseless_ones_opens_and_is_not_rewritten() {
    let senseless =
        "[CellchessLevel \"hard\"]\n[CellchessCores \"0\"]\n[CellchessBlackSeconds \"1e99\"]\n\n";
    for (tags, notices) in [("", 0), (senseless, 3)] {
        let saved = format!("{tags}1.e4   e5 *");
        let (_folder, path) = file_with(saved.as_bytes());
        let printed = resume(&path, &["--device", "twin"], "");
        assert_eq!(printed.matches("is ignored").count(), notices);
        assert!(printed.contains("White, move 2"));
        assert_eq!(text(&path), saved);
    }
}

#[test]
fn the_persons_side_comes_back_in_a_game_between_others() {
    let (_folder, path) = file_with(b"[White \"A\"]\n[Black \"B\"]\n\n1. e4 *");
    play(&["--pgn", &path, "--colour", "black"], "e5\n").exits(0);
    assert!(play(&["--pgn", &path], "").stdout.contains("You are Black"));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::path::{Path, PathBuf};

    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
    use serialport::{SerialPort, TTYPort};

    use super::*;

    #[test]
    fn a_port_that_only_a_file_names_is_not_opened_and_the_game_goes_on() {
        let (far_end, port) = TTYPort::pair().unwrap();
        for name in [&port.name().unwrap(), "/no/such/board"] {
            let tag = format!("[CellchessDevice \"{name}\"]");
            let (_folder, path) = file_with(format!("{tag}\n\n1. e4 e5 *").as_bytes());
            let mut command = cellchess(&["play", "--pgn", &path]);
            // It falls back on `rtl`, and this simulator needs no build.
            command
                .env("CELLCHESS_DEVICE", "")
                .env("CELLCHESS_SIMULATOR", "rust-hdl");
            let run = command.assert().success();
            let notices = String::from_utf8_lossy(&run.get_output().stderr);
            assert!(
                notices.contains(&format!("without {name}: no known board")),
                "{notices}"
            );
        }
        assert_eq!(far_end.bytes_to_read().unwrap(), 0);
    }

    fn drafts(folder: &Path) -> Vec<PathBuf> {
        let paths = fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths.filter(|path| !path.ends_with("games.pgn")).collect()
    }

    impl Running {
        /// A game that saves again and again, stopped in the middle of a save. It is started
        /// with `disposition` for `signal`, whatever the test itself has inherited.
        fn stopped_in_a_save(path: &str, signal: Signal, disposition: libc::sighandler_t) -> Self {
            let mut command = program();
            command.args(["play", "--device", "twin", "--movetime", "1", "--pgn", path]);
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            // SAFETY: the call may be made between fork and exec, and sets no handler.
            unsafe {
                command.pre_exec(move || {
                    libc::signal(signal.as_raw(), disposition);
                    Ok(())
                });
            }
            let game = Self(command.spawn().unwrap());
            let folder = Path::new(path).parent().unwrap();
            for _ in 0..100_000 {
                writeln!(game.0.stdin.as_ref().unwrap(), "h3\nundo").unwrap();
                std::thread::sleep(std::time::Duration::from_millis(1));
                game.signal(Signal::STOP);
                waitpid(Some(Pid::from_child(&game.0)), WaitOptions::UNTRACED).unwrap();
                if drafts(folder)
                    .iter()
                    .any(|draft| draft.metadata().unwrap().len() > 0)
                {
                    return game;
                }
                game.signal(Signal::CONT);
            }
            panic!("no save was seen");
        }

        fn signal(&self, signal: Signal) {
            kill_process(Pid::from_child(&self.0), signal).unwrap();
        }
    }

    #[test]
    fn a_signal_during_a_save_leaves_no_draft() {
        for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
            let (folder, path) = file_with(OTHERS);
            let mut game = Running::stopped_in_a_save(&path, signal, libc::SIG_DFL);
            game.signal(signal);
            game.signal(Signal::CONT);
            // Waiting would close its input, and so give it another reason to end.
            let _input = game.0.stdin.take();
            assert_eq!(game.0.wait().unwrap().signal(), Some(signal.as_raw()));
            assert_eq!(drafts(folder.path()), [] as [PathBuf; 0]);
            assert!(fs::read(&path).unwrap().starts_with(OTHERS));
        }
    }

    #[test]
    fn a_hangup_under_nohup_is_still_ignored() {
        let (_folder, path) = file_with(OTHERS);
        let mut game = Running::stopped_in_a_save(&path, Signal::HUP, libc::SIG_IGN);
        game.signal(Signal::HUP);
        game.signal(Signal::CONT);
        writeln!(game.0.stdin.as_ref().unwrap(), "h3\nundo").unwrap();
        assert!(game.0.wait().unwrap().success());
    }

    #[test]
    fn a_draft_is_cleared_once_its_program_has_been_killed_and_not_before() {
        let (folder, path) = file_with(OTHERS);
        let game = Running::stopped_in_a_save(&path, Signal::TERM, libc::SIG_DFL);
        // This start makes a draft too, but no save, which would wait for the stopped one.
        play(&["--pgn", &path, "--fen", "7k/8/8/8/8/8/P7/KR6 w"], "").exits(0);
        drop(game);
        assert_eq!(drafts(folder.path()).len(), 1);
        play(&["--pgn", &path], "a3\n").exits(0);
        assert_eq!(drafts(folder.path()).len(), 0);
    }
}
