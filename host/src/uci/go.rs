//! The `go` command.

use std::num::IntErrorKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use cellchess_rules::Position;

use super::options::Options;
use super::output::Output;
use crate::engine::{Clock, Limits, MAX_DEPTH, MAX_MATE_MOVES};

const WITH_A_NUMBER: [&str; 11] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "cycles",
    "mate",
    "movetime",
    "board_ms",
];
const ALONE: [&str; 3] = ["infinite", "ponder", "searchmoves"];
/// The time for a move when the clocks make no sense, and so cannot be relied on.
const FALLBACK_MOVETIME: Duration = Duration::from_millis(50);

/// How the listener steers one search. Each has its own, so an old `stop` cannot reach a new one.
#[derive(Default)]
pub(super) struct Signals {
    pub stop: AtomicBool,
    pub pondering: Arc<AtomicBool>,
    pub answered: AtomicBool,
    pub infinite: bool,
    has_limit: bool,
}

impl Signals {
    /// Whether UCI forbids `bestmove` for now, even if the search is over.
    pub fn must_wait(&self) -> bool {
        !self.stop.load(Relaxed) && (self.infinite || self.pondering.load(Relaxed))
    }

    /// Whether only the GUI can end this search.
    pub fn is_unbounded(&self) -> bool {
        self.must_wait() || !self.has_limit
    }
}

pub(super) struct Go {
    pub limits: Limits,
    pub mate_within: Option<u8>,
    pub signals: Arc<Signals>,
}

impl Go {
    /// Reads the words after `go`. A fault is reported, and the search still runs.
    pub fn parse(
        words: &[&str],
        position: Option<&Position>,
        options: &Options,
        output: &Output,
    ) -> Self {
        let is_keyword = |word: &&str| WITH_A_NUMBER.contains(word) || ALONE.contains(word);
        let mut words_left = words.iter().copied().peekable();
        let mut numbers = Vec::new();
        let mut among = Vec::new();
        while let Some(word) = words_left.next() {
            if WITH_A_NUMBER.contains(&word) {
                let text = words_left.next_if(|word| !is_keyword(word));
                numbers.push((
                    word,
                    whole_number(text.unwrap_or_default()).unwrap_or_else(|| {
                        output.notice(format_args!("`go {word}` needs a whole number; using 0"));
                        0
                    }),
                ));
            } else if word == "searchmoves" {
                while let Some(text) = words_left.next_if(|word| !is_keyword(word)) {
                    match position.map(|position| position.parse_move(text)) {
                        Some(Ok(mv)) => among.push(mv),
                        Some(Err(cause)) => {
                            output.notice(format_args!("searchmoves {text}: {cause}"))
                        }
                        None => {}
                    }
                }
            } else if !is_keyword(&word) {
                output.notice(format_args!("unknown word `{word}` in `go`"));
            }
        }

        let number = |name| {
            numbers
                .iter()
                .rfind(|pair| pair.0 == name)
                .map(|pair| pair.1)
        };
        let count = |name| number(name).map(|value| value.max(0) as u64);
        let time = |name| count(name).map(Duration::from_millis);
        let within = |name, limit: u8| count(name).map(|value| value.clamp(1, limit.into()) as u8);
        let us = position.map_or(0, |position| position.side_to_move().index());
        let clocks = ["wtime", "btime"];
        let clock = time(clocks[us]).or(time(clocks[1 - us])).map(|left| Clock {
            left,
            overhead: options.move_overhead,
            increment: time(["winc", "binc"][us]).unwrap_or_default(),
            moves_to_go: count("movestogo").and_then(|moves| moves.try_into().ok()),
        });
        let senseless = count("movestogo") == Some(0)
            || clocks.into_iter().filter_map(number).any(|left| left < 0);

        let mut limits = Limits::default().lines(options.lines).among(among);
        limits.depth = within("depth", MAX_DEPTH);
        limits.nodes = count("nodes");
        limits.cycles = count("cycles");
        limits.movetime = time("movetime").or(senseless.then_some(FALLBACK_MOVETIME));
        limits.board_time = time("board_ms");
        limits.clock = clock;
        let mate_within = within("mate", MAX_MATE_MOVES);
        let signals = Signals {
            pondering: Arc::new(words.contains(&"ponder").into()),
            infinite: words.contains(&"infinite"),
            has_limit: limits.depth.or(mate_within).is_some()
                || limits.nodes.or(limits.cycles).is_some()
                || limits.movetime.or(limits.board_time).is_some()
                || clock.is_some(),
            ..Signals::default()
        };
        if signals.infinite {
            (limits.movetime, limits.board_time, limits.clock) = (None, None, None);
        }
        if words.contains(&"ponder") {
            limits.pondering = Some(signals.pondering.clone());
        }
        Self {
            limits,
            mate_within,
            signals: Arc::new(signals),
        }
    }
}

/// A number of any length: one too big to hold becomes the biggest.
pub(super) fn whole_number(text: &str) -> Option<i64> {
    match text.parse() {
        Ok(number) => Some(number),
        Err(error) => match std::num::ParseIntError::kind(&error) {
            IntErrorKind::PosOverflow => Some(i64::MAX),
            IntErrorKind::NegOverflow => Some(i64::MIN),
            _ => None,
        },
    }
}
