//! The full screen, in a pseudo-terminal that is read as a terminal would read it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, ioctl_tiocsctty, kill_process, setsid};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use tempfile::TempDir;

use crate::binary::PATH;

const PATIENCE: Duration = Duration::from_secs(120);

struct Session {
    child: Child,
    keyboard: File,
    display: Arc<Mutex<vt100::Parser>>,
    /// The program's end, which keeps its settings after the program has gone.
    terminal: File,
    home: TempDir,
}

impl Session {
    fn start(arguments: &[&str]) -> Self {
        Self::start_with(arguments, |_, _| {})
    }

    /// `prepare` may change the command, and fill its home.
    fn start_with(arguments: &[&str], prepare: impl FnOnce(&mut Command, &Path)) -> Self {
        let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&keyboard).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let terminal =
            rustix::fs::open(&name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
        // Unlike the originals, copies are closed in child processes.
        let [keyboard, terminal] =
            [keyboard, terminal].map(|end| File::from(end.try_clone().unwrap()));
        set_size(&keyboard, 80, 24);

        let (home, end) = (TempDir::new().unwrap(), || terminal.try_clone().unwrap());
        let mut command = Command::new(PATH);
        command
            .args(arguments)
            .stdin(end())
            .stdout(end())
            .stderr(end());
        command
            .env("CELLCHESS_DEVICE", "twin")
            .env("TERM", "xterm-256color")
            .env_remove("NO_COLOR");
        command
            .env("XDG_DATA_HOME", home.path())
            .env("HOME", home.path());
        prepare(&mut command, home.path());
        // SAFETY: both calls may be made between fork and exec, and standard output is open.
        unsafe {
            command.pre_exec(|| {
                setsid()?;
                Ok(ioctl_tiocsctty(BorrowedFd::borrow_raw(1))?)
            });
        }
        let display = Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0)));
        let (mut output, shown) = (keyboard.try_clone().unwrap(), Arc::downgrade(&display));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes)
                && let Some(shown) = shown.upgrade()
            {
                shown.lock().unwrap().process(&bytes[..count]);
            }
        });
        let session = Self {
            child: command.spawn().unwrap(),
            keyboard,
            display,
            terminal,
            home,
        };
        session.sees("Q quit");
        session
    }

    fn send(&self, keys: &str) -> &Self {
        (&self.keyboard).write_all(keys.as_bytes()).unwrap();
        self
    }

    fn screen(&self) -> vt100::Screen {
        self.display.lock().unwrap().screen().clone()
    }

    #[track_caller]
    fn sees(&self, text: &str) -> &Self {
        let started = Instant::now();
        while !self.screen().contents().contains(text) {
            assert!(
                started.elapsed() < PATIENCE,
                "no {text:?} in\n{}",
                self.screen().contents()
            );
            std::thread::sleep(Duration::from_millis(20));
        }
        self
    }

    /// Sends a mouse report for a square, found by its labels as a person finds it.
    fn mouse(&self, button: u8, square: &str, ending: char) -> &Self {
        let rows = Vec::from_iter(self.screen().rows(0, u16::MAX));
        let is_labels = |row: &&String| row.replace(' ', "").starts_with("abcdefgh");
        let column = rows
            .iter()
            .find(is_labels)
            .unwrap()
            .find(&square[..1])
            .unwrap();
        let row = rows
            .iter()
            .position(|row| row.trim_start().starts_with(&format!("{} ", &square[1..])));
        self.send(&format!(
            "\x1b[<{button};{};{}{ending}",
            column + 1,
            row.unwrap() + 1
        ))
    }

    fn drag(&self, from: &str, to: &str) -> &Self {
        self.mouse(0, from, 'M')
            .mouse(32, to, 'M')
            .mouse(0, to, 'm')
    }

    /// Lets go of our end, as a window that is closed does, and waits for the program to end.
    fn close(&mut self) {
        (self.display, self.keyboard) = (Arc::default(), File::open("/dev/null").unwrap());
        let started = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < PATIENCE, "it outlived its terminal");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Whether one of the games that are kept has `text`, and how many there are.
    fn kept(&self, text: &str) -> (bool, usize) {
        let folder = match cfg!(target_os = "macos") {
            true => "Library/Application Support/cellchess/games",
            false => "cellchess/games",
        };
        let files = self.home.path().join(folder).read_dir().unwrap();
        let paths = files
            .map(|file| file.unwrap().path())
            .filter(|it| it.extension() == Some("pgn".as_ref()));
        let games = Vec::from_iter(paths.map(|path| std::fs::read_to_string(path).unwrap()));
        (games.iter().any(|game| game.contains(text)), games.len())
    }

    #[track_caller]
    fn ends_restored(mut self, status: i32, last_words: &str) {
        self.sees(last_words);
        assert_eq!(self.child.wait().unwrap().code(), Some(status));
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(!screen.bracketed_paste());
        let modes = tcgetattr(&self.terminal).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn set_size(terminal: &File, ws_col: u16, ws_row: u16) {
    let size = Winsize {
        ws_row,
        ws_col,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    tcsetwinsize(terminal, size).unwrap();
}

#[test]
fn a_game_is_won_with_mouse_and_keys_across_a_resize() {
    // Each of Black's replies is its only move.
    let session = Session::start(&[
        "play",
        "--movetime",
        "50",
        "--fen",
        "7k/R7/8/8/8/8/8/K4R2 w",
    ]);
    session.drag("a1", "b1").sees("I play Kg8");
    session
        .drag("b1", "b1")
        .drag("c1", "c1")
        .sees("I play Kh8")
        .sees("nodes/s");
    session
        .send("u")
        .sees("Taken back")
        .send("Kc2\r")
        .sees("I play Kh8");

    session
        .display
        .lock()
        .unwrap()
        .screen_mut()
        .set_size(40, 120);
    set_size(&session.keyboard, 120, 40);
    session.sees("▄").sees("g        h");
    session.drag("f1", "f8").sees("1-0 (checkmate)").send("Q");
    session.ends_restored(0, "1. Kb1 Kg8 2. Kc2 Kh8 3. Rf8#");
}

#[test]
fn ctrl_c_ends_a_long_think_and_keeps_the_game() {
    let session = Session::start(&["play", "--movetime", "3600000"]);
    session
        .send("e4\r")
        .sees("Thinking")
        .send("?")
        .sees("Help")
        .send("\x03")
        .sees("play --pgn");
    assert_eq!(session.kept("1. e4 *"), (true, 1));
    session.ends_restored(0, "Result: * (unfinished)");
}

#[test]
fn a_new_game_and_a_closed_terminal_each_keep_a_game_in_its_own_file() {
    let mut session = Session::start(&["play", "--movetime", "3600000"]);
    session.send("e4\r").sees("Thinking");
    session
        .send("N")
        .sees("Opponent")
        .send("\r")
        .sees("A new game");
    session.send("d4\r").sees("You play d4");
    session.close();
    assert_eq!(session.kept("1. e4 *"), (true, 2));
    assert_eq!(session.kept("1. d4 *"), (true, 2));
}

#[test]
fn with_no_command_a_game_starts_and_a_signal_ends_it() {
    let session = Session::start(&[]);
    kill_process(Pid::from_child(&session.child), Signal::TERM).unwrap();
    session.ends_restored(0, "Result: * (unfinished)");
}

#[test]
fn the_dialog_opens_the_engine_for_the_game_that_it_is_given() {
    let session = Session::start(&[]);
    session
        .sees("Ready now: twin")
        .send("\x1b[D")
        .sees("crater");
    session.send("\r").sees("The rules of Crater");
    session.send("\r").sees("rated 1200");
    session.send("b2b3\r").sees("I play");
}

#[test]
fn a_lost_board_gives_the_terminal_back_and_saves_the_game() {
    let mut command = Command::new(PATH);
    command
        .args(["emulate", "--device", "twin"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut board = command.spawn().unwrap();
    let port = BufReader::new(board.stdout.as_mut().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let session = Session::start(&["play", "--movetime", "3600000", "--device", &port]);
    session.send("e4\r").sees("Thinking");
    board.kill().unwrap();
    board.wait().unwrap();
    session.ends_restored(1, "The game is saved");
}

#[test]
fn a_paste_is_text_whether_or_not_the_terminal_brackets_it() {
    for (open, close) in [("\x1b[200~", "\x1b[201~"), ("", "")] {
        let session = Session::start(&["--movetime", "20"]);
        assert!(session.screen().bracketed_paste());
        let paste = |text: &str| session.send(&format!("{open}{text}{close}"));
        session.send("h3\r").sees("I play");
        paste("up\runder\r").sees("nothing has changed");
        paste("6k1/8/6K1/8/8/8/8/R7 w\r")
            .sees("Enter loads")
            .send("\r")
            .sees("Loaded");
        assert_eq!(session.kept("1. h3 "), (true, 1));

        paste("Ra8")
            .sees("Enter plays it")
            .send("\r")
            .sees("1-0 (checkmate)");
        paste("1. d4 d5\r2. c4 e6\r")
            .sees("a game of 4")
            .send("\r")
            .sees("Loaded");
        assert_eq!(session.kept("1. Ra8# 1-0"), (true, 3));

        paste(&format!("{}\r", "under ".repeat(9)).repeat(60)).send("\x03");
        session.ends_restored(0, "1. d4 d5 2. c4 e6");
    }
}

#[test]
fn a_resumed_game_shows_its_clocks() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.pgn").display().to_string();
    std::fs::write(&path, "[CellchessBlackSeconds \"3787\"]\n\n1. e4 e5 *").unwrap();
    Session::start(&["--pgn", &path]).sees("1:03:07");
}

#[test]
fn a_finished_game_is_reviewed_and_its_mistake_becomes_a_puzzle() {
    let session = Session::start(&["play", "--opponent", "human"]);
    for (mv, said) in [
        ("f3", "plays f3"),
        ("e5", "plays e5"),
        ("g4", "plays g4"),
        ("Qh4", "0-1"),
    ] {
        session.send(&format!("{mv}\r")).sees(said);
    }
    session
        .send("v")
        .sees("% accurate")
        .send("\x1b[A")
        .sees("g4?? is a blunder");
    session.send("z").sees("best move").send("q");
    session.ends_restored(0, "Result: 0-1 (checkmate)");
}

#[test]
fn a_puzzle_is_solved_with_the_mouse() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mates.epd").display().to_string();
    std::fs::write(&path, "6k1/8/6K1/8/8/8/8/R7 w - - bm Ra8#;").unwrap();
    let session = Session::start(&["puzzles", &path]);
    session
        .sees("White mates in 1")
        .drag("a1", "a8")
        .sees("Solved.")
        .send("q");
    session.ends_restored(0, "1 of 1 solved");
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_from_the_list_goes_on_with_its_own_device_and_cores_unless_they_are_given() {
    let game = "[Site \"Home\"]\n[CellchessDevice \"twin\"]\n[CellchessCores \"2\"]\n\
                [CellchessMovetime \"50\"]\n\n1. e4 e5 *\n";
    for (arguments, cores) in [
        (&["play"][..], "2 cores"),
        (&["play", "--cores", "3"], "3 cores"),
    ] {
        let session = Session::start_with(arguments, |command, home| {
            let games = home.join("cellchess/games");
            std::fs::create_dir_all(&games).unwrap();
            std::fs::write(games.join("old.pgn"), game).unwrap();
            // The screen opens on the device of this game, and so looks for no board.
            std::fs::write(
                home.join("other.pgn"),
                "[CellchessDevice \"rtl\"]\n[Site \"?\"]\n*",
            )
            .unwrap();
            command.env_remove("CELLCHESS_DEVICE");
            command.env("CELLCHESS_SIMULATOR", "rust-hdl");
            command.arg("--pgn").arg(home.join("other.pgn"));
        });
        session.send("L").sees("Enter resume");
        session
            .send("\r")
            .sees("The game goes on.")
            .sees("twin")
            .sees(cores);
        session.drag("g1", "f3").sees("I play");
        assert_eq!(session.kept("[CellchessDevice \"twin\"]"), (true, 1));
    }
}

#[test]
fn piped_puzzles_are_solved_at_the_terminal() {
    let session = Session::start_with(&["puzzles", "-"], |command, home| {
        let file = home.join("puzzle");
        std::fs::write(&file, "6k1/8/6K1/8/8/8/8/R7 w - - bm Ra8;").unwrap();
        command.stdin(File::open(file).unwrap());
    });
    session
        .sees("White mates in 1.")
        .drag("a1", "a8")
        .sees("Solved.");
}
