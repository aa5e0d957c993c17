//! Reads the GUI's commands. It never touches the device, so it is never kept waiting.

use std::io::{BufRead, BufReader, Read};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc::Sender};

use cellchess_rules::{Game, History, Position};

use super::go::{Go, Signals};
use super::options::Options;
use super::output::Output;
use super::position;
use super::thinker::Task;

/// The longest command. The longest possible game needs a tenth of it.
const MAX_LINE_BYTES: usize = 1 << 20;
const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

pub(super) struct Listener {
    output: Output,
    tasks: Sender<Task>,
    options: Options,
    /// The game when `UCI_Chess960` is off.
    usual_game: Arc<Game>,
    chess960: Arc<Game>,
    /// None after a refused `position`, since a move for any other would mislead the GUI.
    history: Option<History>,
    /// The searches that have not yet given their `bestmove`.
    searches: Vec<Arc<Signals>>,
}

impl Listener {
    pub fn new(output: Output, tasks: Sender<Task>, game: Arc<Game>, options: Options) -> Self {
        // `startpos` means the usual start in Chess960 too.
        let chess960 = Arc::new(Game::chess960(Game::USUAL_START));
        let (usual_game, first_game) = match game.is_chess960() {
            true => (Arc::new(Game::chess()), chess960.clone()),
            false => (game.clone(), game),
        };
        Self {
            output,
            tasks,
            options,
            usual_game,
            chess960,
            history: Some(History::new(Position::start(&first_game))),
            searches: Vec::new(),
        }
    }

    /// Obeys commands until `quit`, the end of `input`, or the closing of the output.
    pub fn listen(mut self, input: impl Read) {
        let mut input = BufReader::new(input);
        while !self.output.is_closed() {
            let mut line = Vec::new();
            let mut capped = input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
            match capped.read_until(b'\n', &mut line) {
                Ok(0) | Err(_) => return self.stop(Signals::is_unbounded),
                Ok(length) if length > MAX_LINE_BYTES && !line.ends_with(b"\n") => {
                    let notice = format_args!("ignoring a line of over {MAX_LINE_BYTES} bytes");
                    self.output.notice(notice);
                    if String::from_utf8_lossy(&line).contains("position") {
                        self.history = None;
                    }
                    // A failure shows again in the next read.
                    let _ = input.skip_until(b'\n');
                    continue;
                }
                Ok(_) => {}
            }
            let line = String::from_utf8_lossy(&line);
            let words = Vec::from_iter(line.trim_start_matches('\u{feff}').split_whitespace());
            // UCI says to skip unknown words, and obey the rest of the line.
            let start = words.iter().position(|word| COMMANDS.contains(word));
            let (unknown, command) = words.split_at(start.unwrap_or(words.len()));
            if let Some(word) = unknown.first() {
                self.output.notice(format_args!("unknown command `{word}`"));
            }
            match command {
                [] => {}
                ["quit", ..] => return self.stop(|_| true),
                [name, words @ ..] => {
                    if let Err(cause) = self.obey(name, words) {
                        self.output.notice(cause);
                    }
                }
            }
        }
        self.stop(|_| true);
    }

    fn obey(&mut self, command: &str, words: &[&str]) -> Result<(), String> {
        self.searches
            .retain(|search| !search.answered.load(Relaxed));
        match command {
            "uci" => self.introduce(),
            "isready" if self.searches.is_empty() => self.queue(Task::Ready),
            "isready" => self.output.say("readyok"),
            "setoption" => {
                self.options.set(words)?;
                self.queue(Task::Configure(self.options.clone()));
            }
            "ucinewgame" => self.queue(Task::NewGame),
            "position" => {
                let game = match self.options.chess960 {
                    true => &self.chess960,
                    false => &self.usual_game,
                };
                self.history = None;
                self.history = Some(position::read(game, words, &self.output)?);
            }
            "go" => {
                // An endless search would keep this one waiting for ever.
                self.stop(Signals::is_unbounded);
                let position = self.history.as_ref().map(History::position);
                let go = Go::parse(words, position, &self.options, &self.output);
                self.searches.push(go.signals.clone());
                self.queue(Task::Search(self.history.clone(), go));
            }
            "stop" => self.stop(|_| true),
            "ponderhit" => {
                for search in &self.searches {
                    search.pondering.store(false, Relaxed);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn introduce(&self) {
        let output = &self.output;
        output.say(concat!("id name cellchess ", env!("CARGO_PKG_VERSION")));
        output.say("id author the cellchess project");
        for line in self.options.announcement() {
            output.say(line);
        }
        output.say("uciok");
    }

    fn stop(&self, chosen: impl Fn(&Signals) -> bool) {
        for search in self.searches.iter().filter(|search| chosen(search)) {
            search.stop.store(true, Relaxed);
        }
    }

    fn queue(&self, task: Task) {
        // The thinker leaves only when the output has closed, and then nobody is left to tell.
        let _ = self.tasks.send(task);
    }
}
