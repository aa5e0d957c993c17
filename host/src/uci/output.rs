//! What the engine says.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cellchess_rules::{History, Position, printable};

use super::wdl::wdl;
use crate::engine::{Analysis, MAX_DEPTH, Source, Watch};

/// Notices quote the GUI's own text, which may be of any length.
const LONGEST_NOTICE: usize = 500;

pub(super) const NO_MOVE: &str = "bestmove 0000";

/// The stream to the GUI, shared by both threads.
#[derive(Clone)]
pub(super) struct Output(Arc<Mutex<Stream>>);

struct Stream {
    /// Dropped when a write fails.
    writer: Option<Box<dyn Write + Send>>,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Stream {
            writer: Some(Box::new(writer)),
            failure: None,
        })))
    }

    pub fn is_closed(&self) -> bool {
        self.stream().writer.is_none()
    }

    /// Why a write failed. A GUI that has gone is no failure.
    pub fn take_failure(&self) -> Option<io::Error> {
        let failure = self.stream().failure.take();
        failure.filter(|error| {
            !matches!(
                error.kind(),
                ErrorKind::BrokenPipe | ErrorKind::ConnectionReset
            )
        })
    }

    pub fn say(&self, line: impl Display) {
        let (line, mut stream) = (format!("{line}\n"), self.stream());
        let Some(writer) = &mut stream.writer else {
            return;
        };
        if let Err(error) = writer
            .write_all(line.as_bytes())
            .and_then(|()| writer.flush())
        {
            (stream.writer, stream.failure) = (None, Some(error));
        }
    }

    fn stream(&self) -> MutexGuard<'_, Stream> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says `text` as one `info string`, whatever characters it holds.
    pub fn notice(&self, text: impl Display) {
        let text = String::from_iter(text.to_string().chars().take(LONGEST_NOTICE));
        let text = printable(&text.replace('\n', " "));
        self.say(format_args!("info string {text}"));
    }

    /// One `info` line for each line of the analysis.
    pub fn analysis(&self, history: &History, analysis: &Analysis, shows_wdl: bool) {
        let position = history.position();
        let (depth, nodes) = (analysis.depth, analysis.cost.nodes());
        let time = analysis.elapsed.as_millis();
        let nps = u128::from(nodes) * 1_000_000 / analysis.elapsed.as_micros().max(1);
        for (line, rank) in analysis.lines.iter().zip(1..) {
            let mut score = match line.score.mate_in_moves() {
                Some(moves) if line.ends_in_mate(position) => format!("mate {moves}"),
                // Without its whole line, all that is known is that the mate takes no longer.
                Some(moves @ 1..) => format!("mate {moves} lowerbound"),
                Some(moves) => format!("mate {moves} upperbound"),
                None => format!("cp {}", line.score.get()),
            };
            if shows_wdl {
                let [won, drawn, lost] = wdl(history, line, analysis.source);
                score += &format!(" wdl {won} {drawn} {lost}");
            }
            let mut text = format!(
                "info depth {depth} seldepth {} multipv {rank} score {score} nodes {nodes} nps {nps} \
                 hashfull {} time {time}",
                seldepth(analysis),
                analysis.hash_permille,
            );
            if analysis.table_hits > 0 {
                text += &format!(" tbhits {}", analysis.table_hits);
            }
            if !line.pv.is_empty() {
                text = format!("{text} pv {}", position.uci_line(&line.pv).join(" "));
            }
            self.say(text);
        }
    }

    /// What a search is at, between its depths.
    pub fn activity(&self, position: &Position, watch: &Watch, seldepth: usize, time: Duration) {
        let now = watch.get();
        let depth = now.depth.clamp(1, MAX_DEPTH);
        let current = now.current.map_or(String::new(), |(mv, place)| {
            format!(" currmove {} currmovenumber {place}", position.uci(mv))
        });
        self.say(format_args!(
            "info depth {depth} seldepth {} nodes {} hashfull {} time {}{current}",
            seldepth.max(depth.into()),
            now.nodes,
            now.hash_permille,
            time.as_millis(),
        ));
    }

    /// The end of a search: who did the work, and the move.
    pub fn best_move(&self, position: &Position, analysis: &Analysis) {
        let cost = analysis.cost;
        match analysis.source {
            Source::Search => {}
            Source::Book => self.notice("the move is from the book"),
            Source::Tablebase => self.notice("the answer is from an endgame table"),
        }
        self.notice(format_args!(
            "fabric_nodes {} host_nodes {} jobs {}",
            cost.fabric_nodes, cost.host_nodes, cost.jobs
        ));
        match position.uci_line(analysis.pv()).as_slice() {
            [] => self.say(NO_MOVE),
            [best] => self.say(format_args!("bestmove {best}")),
            [best, reply, ..] => self.say(format_args!("bestmove {best} ponder {reply}")),
        }
    }
}

/// The fabric does not report its deepest ply, so this is the deepest that its lines show.
pub(super) fn seldepth(analysis: &Analysis) -> usize {
    let lengths = analysis.lines.iter().map(|line| line.pv.len());
    lengths.fold(analysis.depth.into(), usize::max)
}
