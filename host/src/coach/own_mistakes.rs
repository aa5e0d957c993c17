//! The person's own mistakes as puzzles: those that are solved, and those that must come again.

use std::collections::BTreeSet;

use anyhow::Context;
use cellchess_formats::Lines;
use cellchess_formats::pgn::{Element, Reader, Scoresheet, Tags};
use cellchess_rules::{Colour, Game, History, Move};
use serde::{Deserialize, Serialize};

use super::appraisal::Finding;
use super::kept_reviews::KeptFinding;
use super::{Appraisal, Attempt, Mark};
use crate::play::Players;
use crate::store;
use crate::wording::numbered_move;

const FILE: &str = "puzzles.json";

#[derive(Clone)]
pub struct Mistake {
    /// The game before it.
    history: History,
    played: Move,
    name: String,
    finding: Finding,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// By [`Mistake::key`].
    solved: BTreeSet<String>,
    /// The longest waiting first.
    failed: Vec<Failed>,
}

/// It has all that its puzzle needs, so it can be set before any game is opened.
#[derive(Serialize, Deserialize)]
struct Failed {
    key: String,
    name: String,
    /// The game up to the mistake, and with it.
    pgn: String,
    finding: KeptFinding,
}

impl Mistake {
    /// The person's, if the tags tell which side they had, and else those of both.
    pub fn all_in(game: &Appraisal, tags: &Tags) -> Vec<Self> {
        let is_theirs = |side: Colour| Players::from_tags(tags).is_none_or(|it| it.is_person(side));
        let mistake = |(ply, mark): (usize, Mark)| {
            let (position, played) = (game.position(ply), game.history.moves()[ply]);
            let is_wanted = mark >= Mark::Mistake && is_theirs(position.side_to_move());
            let text = numbered_move(position, played);
            Some(Self {
                finding: game.finding(ply).filter(|_| is_wanted)?.clone(),
                history: game.up_to(ply),
                name: format!("in the game, {text}{}", mark.symbol()),
                played,
            })
        };
        game.marks().filter_map(mistake).collect()
    }

    pub fn attempt(&self, is_again: bool) -> Attempt {
        let name = format!("{}{}", if is_again { "once more: " } else { "" }, self.name);
        Attempt::of_search(self.history.clone(), name, &self.finding).without(self.played)
    }

    /// Notes how its puzzle went.
    pub fn record(&self, is_solved: bool) -> anyhow::Result<()> {
        let key = self.key();
        let note = |record: &mut Record| {
            record.failed.retain(|it| it.key != key);
            if is_solved {
                record.solved.insert(key);
            } else {
                record.solved.remove(&key);
                record.failed.push(self.to_failed());
            }
        };
        store::update(FILE, note).map(drop)
    }

    /// The same position in two games is one puzzle.
    fn key(&self) -> String {
        let position = self.history.position();
        let fen = position.fen();
        let without_counters = fen.rsplitn(3, ' ').last().unwrap_or(&fen);
        format!("{}: {without_counters}", position.game().name())
    }

    fn to_failed(&self) -> Failed {
        let mut sheet = Scoresheet::new(Tags::default(), self.history.start().clone());
        for &mv in self.history.moves().iter().chain([&self.played]) {
            sheet.push(Element::Move(mv));
        }
        Failed {
            key: self.key(),
            name: self.name.clone(),
            pgn: sheet.to_string(),
            finding: KeptFinding::new(self.history.position(), &self.finding),
        }
    }
}

impl Failed {
    fn open(&self) -> Option<Mistake> {
        let text = Reader::new(Lines::new(self.pgn.as_bytes())).next()?;
        let mut history = text.replay(&Game::chess().into()).ok()?.history().clone();
        let played = history.undo()?;
        Some(Mistake {
            finding: self.finding.open(history.position())?,
            name: self.name.clone(),
            history,
            played,
        })
    }
}

impl Record {
    pub fn read() -> anyhow::Result<Self> {
        store::read(FILE)
    }

    /// Whether its puzzle has been tried before.
    pub fn has(&self, mistake: &Mistake) -> bool {
        let key = mistake.key();
        self.solved.contains(&key) || self.failed.iter().any(|it| it.key == key)
    }

    pub fn is_empty(&self) -> bool {
        self.solved.is_empty() && self.failed.is_empty()
    }

    /// Those that must come again.
    pub fn failed(&self) -> anyhow::Result<Vec<Mistake>> {
        let damaged = |it: &Failed| format!("{FILE} has a damaged puzzle, {}", it.key);
        (self
            .failed
            .iter()
            .map(|it| it.open().with_context(|| damaged(it))))
        .collect()
    }
}
