//! Talks to a UCI engine that runs as a program of its own: a teacher, an opponent, or ours under test.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Command};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use cellchess_platform::process::Child;

/// A program that says more in one answer is no engine.
const LONGEST_ANSWER: usize = 1 << 22;

/// Why an engine gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    /// It could not be started.
    #[error(transparent)]
    Start(#[from] io::Error),
    /// It has closed its input or its output.
    #[error("it has ended, or does not speak UCI")]
    Ended,
    /// It took too long, or said too much.
    #[error("it does not answer as a UCI engine would")]
    NoAnswer,
}

/// A running engine. Dropping it ends the program.
pub struct Client {
    _program: Child,
    input: ChildStdin,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    patience: Duration,
    /// Its answer to `uci`.
    greeting: Vec<String>,
}

impl Client {
    /// Starts the engine and greets it. No answer may take longer than `patience`.
    pub fn start(command: Command, patience: Duration) -> Result<Self, ClientError> {
        let (program, input, output) = Child::with_pipes(command)?;
        let mut client = Self {
            _program: program,
            input,
            output: listen(output),
            unread: Vec::new(),
            patience,
            greeting: Vec::new(),
        };
        client.greeting = client.ask("uci", "uciok")?;
        Ok(client)
    }

    /// What it calls itself.
    pub fn name(&self) -> Option<&str> {
        let mut names = self
            .greeting
            .iter()
            .filter_map(|it| it.strip_prefix("id name "));
        names.next().map(str::trim)
    }

    /// Sets an option, and says whether the engine has it.
    pub fn set(&mut self, option: &str, value: &str) -> Result<bool, ClientError> {
        let announcement = format!("option name {option} type ");
        let is_offered = self.greeting.iter().any(|it| it.starts_with(&announcement));
        if is_offered {
            self.send(&format!("setoption name {option} value {value}"))?;
        }
        Ok(is_offered)
    }

    /// Sends one or more lines.
    pub fn send(&mut self, commands: &str) -> Result<(), ClientError> {
        let sent = self.input.write_all(format!("{commands}\n").as_bytes());
        sent.map_err(|_| ClientError::Ended)
    }

    /// Sends `commands`, and gives all lines up to the first that starts with `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Result<Vec<String>, ClientError> {
        self.send(commands)?;
        let deadline = Instant::now() + self.patience;
        let (mut lines, mut read) = (Vec::new(), 0);
        loop {
            while let Some(length) = self.unread[read..].iter().position(|&it| it == b'\n') {
                let line = String::from_utf8_lossy(&self.unread[read..][..length]);
                lines.push(line.trim_end().to_owned());
                read += length + 1;
                if line.starts_with(last) {
                    self.unread.drain(..read);
                    return Ok(lines);
                }
            }
            let left = deadline.checked_duration_since(Instant::now());
            let left = left.filter(|_| self.unread.len() < LONGEST_ANSWER);
            match self.output.recv_timeout(left.ok_or(ClientError::NoAnswer)?) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(RecvTimeoutError::Timeout) => return Err(ClientError::NoAnswer),
                Err(RecvTimeoutError::Disconnected) => return Err(ClientError::Ended),
            }
        }
    }
}

/// The word that follows `key` in the last line that has it.
pub fn word_after<'a>(key: &str, lines: &'a [String]) -> Option<&'a str> {
    let in_line = |line: &'a String| line.split_whitespace().skip_while(|&it| it != key).nth(1);
    lines.iter().rev().find_map(in_line)
}

/// Reads on a thread, so that silence can be timed.
fn listen(output: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = sync_channel(1 << 12);
    std::thread::spawn(move || -> Option<()> {
        let mut output = BufReader::new(output);
        loop {
            let bytes = output.fill_buf().ok().filter(|it| !it.is_empty())?.to_vec();
            output.consume(bytes.len());
            sender.send(bytes).ok()?;
        }
    });
    receiver
}
