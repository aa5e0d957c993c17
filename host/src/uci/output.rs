//! What the engine says.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

use cellchess_rules::Position;

use crate::engine::Analysis;

/// Notices quote the GUI's own text, which may be of any length.
const LONGEST_NOTICE: usize = 500;

/// The stream to the GUI, shared by both threads. It is dropped when a write fails.
#[derive(Clone)]
pub(super) struct Output(Arc<Mutex<Option<Box<dyn Write + Send>>>>);

impl Output {
    pub fn new(stream: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Some(Box::new(stream)))))
    }

    pub fn is_closed(&self) -> bool {
        self.0.lock().is_ok_and(|stream| stream.is_none())
    }

    pub fn say(&self, line: impl Display) {
        let line = format!("{line}\n");
        let mut stream = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stream.take_if(|stream| {
            let written = stream.write_all(line.as_bytes());
            written.and_then(|()| stream.flush()).is_err()
        });
    }

    /// Says `text` as one `info string`, whatever characters it holds.
    pub fn notice(&self, text: impl Display) {
        let mut line = String::from("info string ");
        for character in text.to_string().chars().take(LONGEST_NOTICE) {
            match character {
                '\n' => line.push(' '),
                _ if character.is_control() => line.extend(character.escape_default()),
                _ => line.push(character),
            }
        }
        self.say(line);
    }

    /// One `info` line for each line of the analysis.
    pub fn analysis(&self, position: &Position, analysis: &Analysis) {
        let (depth, nodes) = (analysis.depth, analysis.cost.nodes());
        let time = analysis.elapsed.as_millis();
        let nps = u128::from(nodes) * 1_000_000 / analysis.elapsed.as_micros().max(1);
        for (line, place) in analysis.lines.iter().zip(1..) {
            let score = match line.score.mate_in_moves() {
                Some(moves) if line.ends_in_mate(position) => format!("mate {moves}"),
                // Without its whole line, all that is known is that the mate takes no longer.
                Some(moves @ 1..) => format!("mate {moves} lowerbound"),
                Some(moves) => format!("mate {moves} upperbound"),
                None => format!("cp {}", line.score.get()),
            };
            let mut text = format!(
                "info depth {depth} multipv {place} score {score} nodes {nodes} nps {nps} time {time}"
            );
            if !line.pv.is_empty() {
                text = format!("{text} pv {}", position.uci_line(&line.pv).join(" "));
            }
            self.say(text);
        }
    }

    /// The end of a search: who did the work, and the move.
    pub fn best_move(&self, position: &Position, analysis: &Analysis) {
        let cost = analysis.cost;
        self.notice(format_args!(
            "fabric_nodes {} host_nodes {} jobs {}",
            cost.fabric_nodes, cost.host_nodes, cost.jobs
        ));
        match position.uci_line(analysis.pv()).as_slice() {
            [] => self.say("bestmove 0000"),
            [best] => self.say(format_args!("bestmove {best}")),
            [best, reply, ..] => self.say(format_args!("bestmove {best} ponder {reply}")),
        }
    }
}
