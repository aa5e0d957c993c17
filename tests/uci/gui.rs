//! Talks to `cellchess uci` while it runs, as a GUI does.

use std::process::Command;
use std::time::Duration;

use cellchess_uci_client::Client;

use crate::binary::PATH;

/// Far longer than any answer takes, so that only a hang fails a test on a busy computer.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Gui(Client);

impl Gui {
    /// Starts the engine on the twin, and waits until it is ready.
    pub fn start() -> Self {
        let mut engine = Command::new(PATH);
        engine.args(["uci", "--device", "twin"]);
        let mut gui = Self(Client::start(engine, PATIENCE).unwrap());
        gui.ask("isready", "readyok");
        gui
    }

    pub fn send(&mut self, commands: &str) {
        self.0.send(commands).unwrap();
    }

    /// Sends `commands`, and gives all lines up to the first that starts with `prefix`.
    #[track_caller]
    pub fn ask(&mut self, commands: &str, prefix: &str) -> Vec<String> {
        self.0.ask(commands, prefix).expect(commands)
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

/// The word that follows `key` in the last line that has it.
#[track_caller]
pub fn word_after<'a>(key: &str, lines: &'a [String]) -> &'a str {
    let word = cellchess_uci_client::word_after(key, lines);
    word.unwrap_or_else(|| panic!("no {key} in {lines:#?}"))
}
