//! A game in progress: its moves, clocks and settings, and its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use cellchess_formats::pgn::{Element, Scoresheet, Slot, Tags, UNFINISHED};
use cellchess_rules::{Colour, History, Move, Outcome, Position};
use chrono::Local;

use super::clocks::Clocks;
use super::settings::Settings;
use super::storage;

/// The machine's name in a game's tags.
const MACHINE: &str = "cellchess";
/// The person's colour, in a game whose players are others.
const SIDE_TAG: &str = "CellchessPlayerSide";

/// A game in progress. Every change is saved, if it has a file.
pub struct GameSession {
    pub settings: Settings,
    pub clocks: Clocks,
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
    /// When the file had last been changed, as this session last read or wrote it.
    file_time: Option<SystemTime>,
    /// Why the last save failed, if it did.
    save_error: Option<String>,
}

impl GameSession {
    pub fn begin(start: Position, human: Colour, slot: Option<Slot>) -> Self {
        Self::resume(new_sheet(start, human), Some(human), slot)
    }

    /// With no `human`, the person keeps the colour that the tags give them.
    pub fn resume(sheet: Scoresheet, human: Option<Colour>, slot: Option<Slot>) -> Self {
        let (settings, clocks) = (
            Settings::from_tags(&sheet.tags),
            Clocks::from_tags(&sheet.tags),
        );
        let human = human.or(tagged_side(&sheet.tags)).unwrap_or(Colour::White);
        Self {
            clocks,
            ..Self::new(sheet, human, settings, slot)
        }
    }

    fn new(mut sheet: Scoresheet, human: Colour, settings: Settings, slot: Option<Slot>) -> Self {
        match machines_side(&sheet.tags) {
            Some(side) if side == human => {
                let name = sheet
                    .tags
                    .get(&(!human).to_string())
                    .unwrap_or("?")
                    .to_owned();
                sheet.tags.set(&human.to_string(), name);
                sheet.tags.set(&(!human).to_string(), MACHINE);
            }
            Some(_) => {}
            None => sheet.tags.set(SIDE_TAG, human.to_string()),
        }
        Self {
            settings,
            clocks: Clocks::default(),
            keeps_unfinished: false,
            kept: Vec::new(),
            sheet,
            human,
            resigned: false,
            notes_are_kept: false,
            file_time: slot.as_ref().and_then(modified),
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
        Some(self.settings.turn_limit).filter(|limit| has_timer && !limit.is_zero())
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
        self.switch_to(new_sheet(start, self.human), self.human);
    }

    /// Sets up a position, with the person to move. The old game is left in the file.
    pub fn load_position(&mut self, start: Position) {
        let human = start.side_to_move();
        self.switch_to(new_sheet(start, human), human);
    }

    /// Goes on with another game, under this one's settings. The old game is left in the file.
    pub fn load_game(&mut self, sheet: Scoresheet) {
        let to_move = sheet.history().position().side_to_move();
        let human = tagged_side(&sheet.tags).unwrap_or(to_move);
        self.switch_to(sheet, human);
        self.save();
    }

    fn switch_to(&mut self, sheet: Scoresheet, human: Colour) {
        let mut slot = self.slot.take();
        slot.iter_mut().for_each(Slot::release);
        *self = Self {
            keeps_unfinished: self.keeps_unfinished,
            kept: std::mem::take(&mut self.kept),
            ..Self::new(sheet, human, self.settings.clone(), slot)
        };
    }

    /// Saves the clocks and the settings if they have changed since the last move. That alone is no
    /// reason to rewrite a game that never had them, or a file that another program has changed.
    pub fn save_on_leaving(&mut self) {
        let saved = self.sheet.tags.clone();
        if Clocks::are_in(&saved) && self.slot.as_ref().and_then(modified) == self.file_time {
            self.update_tags();
            if self.sheet.tags != saved {
                self.save();
            }
        }
    }

    fn update_tags(&mut self) {
        let has_turn_timer = self.position().game().has_buildings();
        self.settings
            .write_tags(&mut self.sheet.tags, has_turn_timer);
        self.clocks.write_tags(&mut self.sheet.tags);
        self.sheet.result = self.outcome().map_or(UNFINISHED, Outcome::result);
        if self.sheet.tags.get("PlyCount").is_some() {
            let plies = self.history().moves().len();
            self.sheet.tags.set("PlyCount", plies.to_string());
        }
    }

    fn save(&mut self) {
        self.update_tags();
        if let Some(slot) = &mut self.slot {
            let error = slot.save(&self.sheet).err();
            self.file_time = modified(slot);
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
        let is_wanted =
            self.keeps_unfinished && self.person_has_moved() && self.outcome().is_none();
        is_wanted.then(|| self.keep_copy())?
    }

    /// Makes sure that the game outlives one that is loaded in its place, finished or not, and says
    /// where it has been put. It fails if the game would be lost.
    pub fn secure(&mut self) -> Result<Option<PathBuf>, &'static str> {
        let is_in_file = self.slot.is_some() && self.save_error.is_none();
        if !self.person_has_moved() || (is_in_file && self.outcome().is_some()) {
            return Ok(None);
        }
        match self.keep_copy() {
            None if !is_in_file => Err("this game cannot be saved, and would be lost"),
            path => Ok(path),
        }
    }

    fn person_has_moved(&self) -> bool {
        let mut earlier = self.history().earlier().iter();
        earlier.any(|position| position.side_to_move() == self.human)
    }

    fn keep_copy(&mut self) -> Option<PathBuf> {
        self.update_tags();
        let path = storage::rescue(&self.sheet)?;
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

fn new_sheet(start: Position, human: Colour) -> Scoresheet {
    let mut tags = Tags::default();
    tags.set("Event", "Casual game");
    tags.set("Date", Local::now().format("%Y.%m.%d").to_string());
    tags.set(&human.to_string(), "Player");
    tags.set(&(!human).to_string(), MACHINE);
    Scoresheet::new(tags, start)
}

fn machines_side(tags: &Tags) -> Option<Colour> {
    Colour::ALL
        .into_iter()
        .find(|side| tags.get(&side.to_string()) == Some(MACHINE))
}

/// The person's colour, if the tags tell it.
fn tagged_side(tags: &Tags) -> Option<Colour> {
    let is_named = |side: &Colour| tags.known(SIDE_TAG) == Some(&side.to_string());
    machines_side(tags)
        .map(|side| !side)
        .or(Colour::ALL.into_iter().find(is_named))
}

fn modified(slot: &Slot) -> Option<SystemTime> {
    slot.path().metadata().ok()?.modified().ok()
}
