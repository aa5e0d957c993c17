//! Talks to `cellchess uci` while it runs, as a GUI does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::binary::PATH;

/// Far longer than any answer takes, so that only a hang fails a test on a busy computer.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Gui {
    engine: Child,
    lines: Receiver<String>,
}

impl Gui {
    /// Starts the engine on the twin, and waits until it is ready.
    pub fn start() -> Self {
        let mut engine = Command::new(PATH)
            .args(["uci", "--device", "twin"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(engine.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            output
                .lines()
                .try_for_each(|line| sender.send(line.ok()?).ok())
        });
        let mut gui = Self { engine, lines };
        gui.ask("uci\nisready", "readyok");
        gui
    }

    pub fn send(&mut self, commands: &str) {
        writeln!(self.engine.stdin.as_mut().unwrap(), "{commands}").unwrap();
    }

    /// Sends `commands`, and gives all lines up to the first that starts with `prefix`.
    #[track_caller]
    pub fn ask(&mut self, commands: &str, prefix: &str) -> Vec<String> {
        self.send(commands);
        let deadline = Instant::now() + PATIENCE;
        let mut heard: Vec<String> = Vec::new();
        while !heard.last().is_some_and(|line| line.starts_with(prefix)) {
            match self
                .lines
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(line) => heard.push(line),
                Err(cause) => panic!("no {prefix:?} after {commands:?} ({cause}): {heard:#?}"),
            }
        }
        heard
    }

    /// Sends `commands`, and gives the move that the next `bestmove` names.
    #[track_caller]
    pub fn best_move(&mut self, commands: &str) -> String {
        let heard = self.ask(commands, "bestmove");
        word_after("bestmove", &heard).to_owned()
    }

    /// Listens for a while, in which no `bestmove` may come.
    #[track_caller]
    pub fn hears_no_move(&mut self) {
        std::thread::sleep(Duration::from_millis(300));
        let heard = self.ask("isready", "readyok");
        assert!(
            !heard.iter().any(|line| line.starts_with("bestmove")),
            "{heard:#?}"
        );
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.engine.kill();
        let _ = self.engine.wait();
    }
}

/// The word that follows `key` in the last line that has it.
#[track_caller]
pub fn word_after<'a>(key: &str, lines: &'a [String]) -> &'a str {
    let in_line = |line: &'a String| line.split(' ').skip_while(|&word| word != key).nth(1);
    let word = lines.iter().rev().find_map(in_line);
    word.unwrap_or_else(|| panic!("no {key} in {lines:#?}"))
}
