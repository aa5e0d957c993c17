use std::path::{Path, PathBuf};
use std::{sync::Arc, time::Duration};

use cellchess_formats::pgn::{Element, Scoresheet, Slot, Tags, UNFINISHED};
use cellchess_rules::{Colour, History, Move, Outcome, Position};
use chrono::Local;

use super::storage;

/// The machine's name in a game's tags.
const MACHINE: &str = "cellchess";

/// A game in progress. Every change is saved, if it has a file.
pub struct GameSession {
    /// The person's time for a turn, in games that have a timer. Zero switches it off.
    pub turn_limit: Duration,
    /// Whether a game that is left unfinished is put where it can be resumed.
    pub keeps_unfinished: bool,
    /// Where those games are.
    pub kept: Vec<PathBuf>,
    sheet: Scoresheet,
    human: Colour,
    resigned: bool,
    /// Whether the file has the game as it was before a move with notes was taken back.
    notes_are_kept: bool,
    slot: Option<Slot>,
    /// Why the last save failed, if it did.
    save_error: Option<String>,
}

impl GameSession {
    pub fn begin(start: Position, human: Colour, slot: Option<Slot>) -> Self {
        let mut tags = Tags::default();
        tags.set("Event", "Casual game");
        tags.set("Date", Local::now().format("%Y.%m.%d").to_string());
        tags.set(&human.to_string(), "Player");
        tags.set(&(!human).to_string(), MACHINE);
        Self::resume(Scoresheet::new(tags, start), Some(human), slot)
    }

    /// With no `human`, the person keeps the colour that the tags give them.
    pub fn resume(mut sheet: Scoresheet, human: Option<Colour>, slot: Option<Slot>) -> Self {
        let is_machine = |side: &Colour| sheet.tags.get(&side.to_string()) == Some(MACHINE);
        let machine = Colour::ALL.into_iter().find(is_machine);
        let human = human.or(machine.map(|side| !side)).unwrap_or(Colour::White);
        if machine == Some(human) {
            let name = sheet
                .tags
                .get(&(!human).to_string())
                .unwrap_or("?")
                .to_owned();
            sheet.tags.set(&human.to_string(), name);
            sheet.tags.set(&(!human).to_string(), MACHINE);
        }
        Self {
            turn_limit: Duration::ZERO,
            keeps_unfinished: false,
            kept: Vec::new(),
            sheet,
            human,
            resigned: false,
            notes_are_kept: false,
            slot,
            save_error: None,
        }
    }

    pub fn history(&self) -> &History {
        self.sheet.history()
    }

    pub fn position(&self) -> &Position {
        self.history().position()
    }

    pub fn human(&self) -> Colour {
        self.human
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let resignation = Outcome::Resignation {
            winner: !self.human,
        };
        self.history()
            .outcome()
            .or(self.resigned.then_some(resignation))
    }

    /// The side that is to move, unless the game is over.
    pub fn turn(&self) -> Option<Colour> {
        self.outcome()
            .is_none()
            .then(|| self.position().side_to_move())
    }

    pub fn turn_timer(&self) -> Option<Duration> {
        let has_timer = self.position().game().has_buildings();
        Some(self.turn_limit).filter(|limit| has_timer && !limit.is_zero())
    }

    /// Such as `Result: 1-0 (checkmate)`.
    pub fn result_line(&self) -> String {
        match self.outcome() {
            Some(outcome) => format!("Result: {outcome}"),
            None => format!("Result: {UNFINISHED} (unfinished)"),
        }
    }

    pub fn play(&mut self, mv: Move) {
        self.sheet.push(Element::Move(mv));
        self.save();
    }

    /// Goes back to before the person's last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        if !std::mem::take(&mut self.resigned) {
            let is_theirs = |position: &Position| position.side_to_move() == self.human;
            let Some(ply) = self.history().earlier().iter().rposition(is_theirs) else {
                return false;
            };
            let has_notes = self.sheet.passages().skip(ply + 1).any(|it| it.len() > 1);
            if has_notes && !std::mem::replace(&mut self.notes_are_kept, true) {
                self.slot.iter_mut().for_each(Slot::release);
            }
            while self.history().moves().len() > ply {
                self.sheet.undo();
            }
        }
        self.save();
        true
    }

    pub fn resign(&mut self) {
        self.resigned = self.resigned || self.outcome().is_none();
        self.save();
    }

    /// Starts again, and leaves the old game in the file.
    pub fn restart(&mut self) {
        let start = Position::start(&Arc::new(self.position().game().another()));
        let mut slot = self.slot.take();
        slot.iter_mut().for_each(Slot::release);
        *self = Self {
            turn_limit: self.turn_limit,
            keeps_unfinished: self.keeps_unfinished,
            kept: std::mem::take(&mut self.kept),
            ..Self::begin(start, self.human, slot)
        };
    }

    fn save(&mut self) {
        self.sheet.result = self.outcome().map_or(UNFINISHED, Outcome::result);
        if self.sheet.tags.get("PlyCount").is_some() {
            let plies = self.history().moves().len();
            self.sheet.tags.set("PlyCount", plies.to_string());
        }
        if let Some(slot) = &mut self.slot {
            let error = slot.save(&self.sheet).err();
            self.save_error =
                error.map(|it| format!("cannot save to {}: {it}", slot.path().display()));
        }
    }

    pub fn save_error(&self) -> Option<&str> {
        self.save_error.as_deref()
    }

    pub fn file(&self) -> Option<&Path> {
        self.slot.as_ref().map(Slot::path)
    }

    /// Puts an unfinished game in a file of its own, and says which. Even a game with a file needs
    /// that before a new one follows it, since only a file's last game is resumed.
    pub fn set_aside(&mut self) -> Option<PathBuf> {
        let has_moved = self
            .history()
            .earlier()
            .iter()
            .any(|it| it.side_to_move() == self.human);
        let is_wanted = self.keeps_unfinished && has_moved && self.outcome().is_none();
        let path = is_wanted.then(|| storage::rescue(&self.sheet))??;
        self.kept.push(path.clone());
        Some(path)
    }

    /// Puts the game in a safe place after a failure, and says where.
    pub fn rescue(&mut self) -> String {
        self.save();
        let path = match self.file() {
            Some(path) if self.save_error.is_none() => Some(path.to_owned()),
            _ => storage::rescue(&self.sheet),
        };
        match path {
            Some(path) => storage::how_to_resume(&path),
            None => format!(
                "The game could not be saved, so here it is:\n{}",
                self.sheet
            ),
        }
    }
}
