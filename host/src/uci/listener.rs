//! Reads the GUI's commands. It never touches the device, so it is never kept waiting.

use std::io::{BufRead, BufReader, Read};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc::Sender};

use cellchess_rules::{History, Position};

use super::go::{Go, Signals};
use super::options::Options;
use super::output::Output;
use super::position;
use super::thinker::{Inspection, Task};
use crate::engine::{BENCH_DEPTH, MAX_DEPTH};

/// The longest command. The longest possible game needs a tenth of it.
const MAX_LINE_BYTES: usize = 1 << 20;
const COMMANDS: [&str; 14] = [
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
    "d",
    "eval",
    "bench",
];

pub(super) struct Listener {
    output: Output,
    tasks: Sender<Task>,
    options: Options,
    /// None after a refused `position`, since a move for any other would mislead the GUI.
    history: Option<History>,
    /// The searches that have not yet given their `bestmove`.
    searches: Vec<Arc<Signals>>,
    /// `isready` waits for these, and so does `quit`, as scripts written for Stockfish expect.
    inspections: Vec<Arc<AtomicBool>>,
}

impl Listener {
    pub fn new(output: Output, tasks: Sender<Task>, options: Options) -> Self {
        Self {
            output,
            tasks,
            history: Some(History::new(Position::start(&options.chosen_game()))),
            options,
            searches: Vec::new(),
            inspections: Vec::new(),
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
            let line = cellchess_formats::decode(&line);
            let words = Vec::from_iter(line.split_whitespace());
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
            "setoption"
                if words
                    .join(" ")
                    .to_lowercase()
                    .starts_with("name clear hash") =>
            {
                self.queue(Task::NewGame);
            }
            "setoption" => {
                let game = self.options.game.clone();
                self.options.set(words)?;
                if self.options.game != game {
                    self.history = Some(History::new(Position::start(&self.options.chosen_game())));
                }
                self.queue(Task::Configure(self.options.clone().into()));
            }
            "ucinewgame" => self.queue(Task::NewGame),
            "position" => {
                self.history = None;
                self.history = Some(position::read(
                    &self.options.chosen_game(),
                    words,
                    &self.output,
                )?);
            }
            "d" => self.inspect(Inspection::Display)?,
            "eval" => self.inspect(Inspection::Evaluate)?,
            "bench" => {
                let depth = words
                    .first()
                    .map_or(Ok(BENCH_DEPTH), |word| depth("bench", word))?;
                self.inspect(Inspection::Bench(depth))?;
            }
            "go" if words.first() == Some(&"perft") => {
                self.inspect(Inspection::Perft(depth(
                    "go perft",
                    words.get(1).unwrap_or(&""),
                )?))?;
            }
            "go" => {
                // An endless search would keep this one waiting for ever.
                self.stop(Signals::is_unbounded);
                let position = self.history.as_ref().map(History::position);
                let go = Go::parse(words, position, &self.options, &self.output);
                self.searches.push(go.signals.clone());
                self.queue(Task::Search(self.history.clone(), go));
            }
            "stop" => {
                self.stop(|_| true);
                self.inspections
                    .drain(..)
                    .for_each(|stop| stop.store(true, Relaxed));
            }
            "ponderhit" => {
                for search in &self.searches {
                    search.pondering.store(false, Relaxed);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn inspect(&mut self, inspection: Inspection) -> Result<(), String> {
        let history = self
            .history
            .as_ref()
            .ok_or("error: the last `position` was refused")?;
        let (position, stop) = (history.position().clone(), Arc::<AtomicBool>::default());
        self.inspections.retain(|it| Arc::strong_count(it) > 1);
        self.inspections.push(stop.clone());
        self.queue(Task::Inspect(position, inspection, stop));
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

fn depth(command: &str, word: &str) -> Result<u8, String> {
    let depth = word
        .parse()
        .ok()
        .filter(|depth| (1..=MAX_DEPTH).contains(depth));
    depth.ok_or_else(|| format!("`{command}` needs a depth from 1 to {MAX_DEPTH}, not `{word}`"))
}
