//! The searches of each game that has been reviewed, so that it opens at once the next time.

use cellchess_rules::{History, Position, Score};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::appraisal::Finding;
use crate::store;

#[derive(Default, Serialize, Deserialize)]
struct Review {
    positions: Vec<KeptFinding>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct KeptFinding {
    depth: u8,
    score: i16,
    /// In UCI.
    line: Vec<String>,
}

impl KeptFinding {
    pub fn new(position: &Position, finding: &Finding) -> Self {
        Self {
            depth: finding.depth,
            score: finding.score.get(),
            line: position.uci_line(&finding.line),
        }
    }

    /// None unless its line is legal in `position`.
    pub fn open(&self, position: &Position) -> Option<Finding> {
        let mut history = History::new(position.clone());
        for text in &self.line {
            history.play(history.position().parse_move(text).ok()?);
        }
        Some(Finding {
            depth: self.depth,
            score: Score::new(self.score),
            line: history.moves().to_vec(),
        })
    }
}

/// One for each position. A file that cannot be used only costs the time to search again.
pub fn find(history: &History, judge: &str) -> Option<Vec<Finding>> {
    let review: Review = store::read(&file_name(history, judge)).ok()?;
    let findings = review.positions.iter().zip(positions(history));
    let findings = Option::<Vec<Finding>>::from_iter(findings.map(|(kept, at)| kept.open(at)));
    findings.filter(|it| it.len() == history.moves().len() + 1)
}

pub fn keep<'a>(
    history: &History,
    judge: &str,
    findings: impl Iterator<Item = &'a Finding>,
) -> anyhow::Result<()> {
    let kept = (positions(history).zip(findings)).map(|(at, it)| KeptFinding::new(at, it));
    let replace = |review: &mut Review| review.positions = kept.collect();
    store::update(&file_name(history, judge), replace).map(drop)
}

fn positions(history: &History) -> impl Iterator<Item = &Position> {
    history.earlier().iter().chain([history.position()])
}

/// It depends on the moves and not on the tags or the notes, so it finds the game in any file.
fn file_name(history: &History, judge: &str) -> String {
    let start = history.start();
    let moves = start.uci_line(history.moves()).join(" ");
    let game = [judge.into(), start.game().rule_file(), start.fen(), moves];
    let hash = Sha256::digest(game.join("\n"));
    let name = String::from_iter(hash[..16].iter().map(|byte| format!("{byte:02x}")));
    format!("reviews/{name}.json")
}
