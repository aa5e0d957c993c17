//! A game in progress: its moves, clocks and settings, and its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use cellchess::engine::{Elo, Strength};
use cellchess_formats::pgn::{Element, Scoresheet, Slot, Tags, UNFINISHED};
use cellchess_rules::{Colour, History, Move, Outcome, Position};
use chrono::Local;

use super::clocks::Clocks;
use super::rated_game::{self, Stakes};
use super::{NewGame, Players, Settings, library, storage};

const TERMINATION: &str = "Termination";
const TIME_FORFEIT: &str = "time forfeit";

/// A game in progress. Every change is saved: to the file that `--pgn` named, or else, once a person
/// has moved, to one of its own.
pub struct GameSession {
    pub settings: Settings,
    pub clocks: Clocks,
    /// Whether it has taken the place of a game with another device or other rules.
    pub needs_engine: bool,
    /// What the dialog chose for it, if it came from there.
    pub choices: Option<NewGame>,
    /// What its end did to the person's rating.
    pub rating_news: Option<String>,
    sheet: Scoresheet,
    players: Players,
    /// An end that the board does not show: resignation, a fallen flag or an agreed draw.
    ending: Option<Outcome>,
    /// The side whose offer of a draw the other person has yet to answer.
    draw_offer: Option<Colour>,
    /// Whether the file has the game as it was before a move with notes was taken back.
    notes_are_kept: bool,
    slot: Option<Slot>,
    named_file: Option<PathBuf>,
    /// When the file had last been changed, as this session last read or wrote it.
    file_time: Option<SystemTime>,
    /// Why the last save failed, if it did.
    save_error: Option<String>,
}

/// What became of the word `draw`.
pub enum DrawOffer {
    /// The other person is to answer.
    Made(Colour),
    Accepted,
    ForTheMachine,
}

impl GameSession {
    pub fn begin(start: Position, players: Players, slot: Option<Slot>) -> Self {
        Self::resume(new_sheet(start, players), players, slot)
    }

    pub fn resume(mut sheet: Scoresheet, players: Players, slot: Option<Slot>) -> Self {
        players.write_tags(&mut sheet.tags);
        Self {
            settings: Settings::from_tags(&sheet.tags),
            clocks: Clocks::from_tags(&sheet.tags),
            needs_engine: false,
            choices: None,
            rating_news: None,
            sheet,
            players,
            ending: None,
            draw_offer: None,
            notes_are_kept: false,
            named_file: slot.as_ref().map(|slot| slot.path().to_owned()),
            file_time: slot.as_ref().and_then(modified),
            slot,
            save_error: None,
        }
    }

    pub fn sheet(&self) -> &Scoresheet {
        &self.sheet
    }

    pub fn history(&self) -> &History {
        self.sheet.history()
    }

    pub fn position(&self) -> &Position {
        self.history().position()
    }

    pub fn players(&self) -> Players {
        self.players
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.history().outcome().or(self.ending)
    }

    /// The side that is to move, unless the game is over.
    pub fn turn(&self) -> Option<Colour> {
        self.outcome()
            .is_none()
            .then(|| self.position().side_to_move())
    }

    pub fn is_persons_turn(&self) -> bool {
        self.turn().is_some_and(|side| self.players.is_person(side))
    }

    pub fn is_machines_turn(&self) -> bool {
        self.turn().is_some() && !self.is_persons_turn()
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
        let mover = self.position().side_to_move();
        self.clocks.press(mover);
        self.draw_offer = self.draw_offer.filter(|&side| side == mover);
        self.stakes()
            .iter()
            .for_each(|it| it.declare(&mut self.sheet));
        self.sheet.push(Element::Move(mv));
        if let Some(reading) = self.clocks.comment(mover) {
            self.sheet.push(reading);
        }
        self.save();
    }

    /// Runs the mover's clock, and ends the game if its flag falls.
    pub fn charge(&mut self, time: Duration) {
        let Some(side) = self.turn() else { return };
        self.clocks.charge(side, time);
        if self.clocks.left(side) == Some(Duration::ZERO) {
            self.end(match self.position().could_win(!side) {
                true => Outcome::Timeout { winner: !side },
                false => Outcome::TimeoutWithoutMaterial,
            });
        }
    }

    /// Goes back to before a person's last move, or says why not.
    pub fn undo(&mut self) -> Result<(), &'static str> {
        if self.is_lost_on_time() {
            return Err("The flag has fallen, so there is no time to go on with.");
        }
        let is_theirs = |position: &Position| self.players.is_person(position.side_to_move());
        let ply = match self.ending {
            Some(_) => Some(self.history().moves().len()),
            None => self.history().earlier().iter().rposition(is_theirs),
        };
        let ply = ply.ok_or("You have no move to take back.")?;
        let mut notes = self.sheet.passages().skip(ply + 1).flat_map(|it| &it[1..]);
        let has_notes = notes.any(|it| !Clocks::is_comment(it));
        drop(notes);
        rated_game::withdraw(&mut self.sheet.tags);
        // The game as it stood stays in the file.
        if self.outcome().is_some()
            || has_notes && !std::mem::replace(&mut self.notes_are_kept, true)
        {
            self.slot.iter_mut().for_each(Slot::release);
        }
        while self.history().moves().len() > ply {
            self.sheet.undo();
            self.clocks.take_back(self.position().side_to_move());
        }
        (self.ending, self.draw_offer, self.rating_news) = (None, None, None);
        self.save();
        Ok(())
    }

    /// After a hint or the like, the game does not count for the person's rating.
    pub fn note_help(&mut self) {
        if self
            .stakes()
            .is_some_and(|it| it.are_declared(&self.sheet.tags))
        {
            rated_game::withdraw(&mut self.sheet.tags);
            self.save();
        }
    }

    fn stakes(&self) -> Option<Stakes> {
        Stakes::of(self.players, &self.settings)
    }

    pub fn resign(&mut self) {
        let loser = match self.players {
            Players::One(person) => person,
            Players::Two => self.position().side_to_move(),
        };
        self.end(Outcome::Resignation { winner: !loser });
    }

    /// Between two people, the second `draw` accepts the first.
    pub fn offer_draw(&mut self) -> DrawOffer {
        let mover = self.position().side_to_move();
        if self.players != Players::Two {
            DrawOffer::ForTheMachine
        } else if self.draw_offer.replace(mover).is_none() {
            DrawOffer::Made(mover)
        } else {
            self.end(Outcome::Agreement);
            DrawOffer::Accepted
        }
    }

    /// Ends the game, unless it is over.
    pub fn end(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.ending = Some(outcome);
            self.save();
        }
    }

    /// Starts again. This and the next four leave the old game in its file.
    pub fn restart(&mut self) {
        let start = Position::start(&Arc::new(self.position().game().another()));
        self.switch_to(new_sheet(start, self.players), self.players);
    }

    /// Starts a game as the dialog says.
    pub fn start(&mut self, choices: NewGame, suggested: Elo) {
        let (old, players) = (NewGame::like(self), choices.players());
        let start = Position::start(&choices.game(self.position().game()));
        self.switch_to(new_sheet(start, players), players);
        self.clocks = Clocks::new(choices.control());
        self.settings.strength = choices.strength().unwrap_or(Strength::Rated(suggested));
        self.settings.device = choices.device();
        self.needs_engine = choices.game != old.game || choices.device != old.device;
        self.choices = Some(choices);
    }

    /// Sets up a position, with a person to move.
    pub fn load_position(&mut self, start: Position) {
        let players = self.players_for(&start);
        self.switch_to(new_sheet(start, players), players);
    }

    /// Goes on with a copy of another game, under this one's settings.
    pub fn load_game(&mut self, sheet: Scoresheet) {
        let players = self.players_of(&sheet);
        self.switch_to(sheet, players);
        rated_game::withdraw(&mut self.sheet.tags);
        self.save();
    }

    /// Goes on with a kept game in its own file, and under its own settings.
    pub fn resume_kept(&mut self, sheet: Scoresheet, slot: Slot) {
        let players = self.players_of(&sheet);
        let old = std::mem::replace(self, Self::resume(sheet, players, Some(slot)));
        self.needs_engine = self.settings.device != old.settings.device
            || self.settings.cores != old.settings.cores
            || self.position().game() != old.position().game();
        self.named_file = old.named_file;
    }

    fn players_of(&self, sheet: &Scoresheet) -> Players {
        Players::from_tags(&sheet.tags).unwrap_or(self.players_for(sheet.history().position()))
    }

    fn players_for(&self, position: &Position) -> Players {
        match self.players {
            Players::One(_) => Players::One(position.side_to_move()),
            Players::Two => Players::Two,
        }
    }

    fn switch_to(&mut self, sheet: Scoresheet, players: Players) {
        self.save_on_leaving();
        let slot = self
            .named_file
            .as_ref()
            .and_then(|path| Some(Slot::open(path).ok()?.0));
        let old = std::mem::replace(self, Self::resume(sheet, players, slot));
        (self.settings, self.clocks) = (old.settings, Clocks::new(old.clocks.control()));
        self.choices = old.choices;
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

    fn is_lost_on_time(&self) -> bool {
        matches!(
            self.ending,
            Some(Outcome::Timeout { .. } | Outcome::TimeoutWithoutMaterial)
        )
    }

    fn update_tags(&mut self) {
        let has_turn_timer = self.position().game().has_buildings();
        self.settings
            .write_tags(&mut self.sheet.tags, has_turn_timer);
        self.clocks.write_tags(&mut self.sheet.tags);
        self.sheet.result = self.outcome().map_or(UNFINISHED, Outcome::result);
        if self.is_lost_on_time() {
            self.sheet.tags.set(TERMINATION, TIME_FORFEIT);
        }
        if self.sheet.tags.get("PlyCount").is_some() {
            let plies = self.history().moves().len();
            self.sheet.tags.set("PlyCount", plies.to_string());
        }
    }

    fn update_rating(&mut self) {
        let stakes = self.stakes().filter(|it| it.are_declared(&self.sheet.tags));
        match (stakes, self.outcome()) {
            (Some(_), None) => return,
            (Some(stakes), Some(outcome)) if self.person_has_moved() => {
                self.rating_news = Some(stakes.settle(outcome));
            }
            _ => {}
        }
        rated_game::withdraw(&mut self.sheet.tags);
    }

    fn save(&mut self) {
        self.update_rating();
        self.update_tags();
        if self.slot.is_none() && self.person_has_moved() {
            self.slot = library::new_slot();
            self.save_error = Some("no folder can take the game".into());
        }
        if let Some(slot) = &mut self.slot {
            let error = slot.save(&self.sheet).err();
            self.file_time = modified(slot);
            self.save_error =
                error.map(|it| format!("cannot save to {}: {it}", slot.path().display()));
            self.named_file
                .iter()
                .for_each(|path| library::remember(path));
        }
    }

    pub fn save_error(&self) -> Option<&str> {
        self.save_error.as_deref()
    }

    pub fn file(&self) -> Option<&Path> {
        self.slot.as_ref().map(Slot::path)
    }

    /// Makes sure that the game outlives one that takes its place, or says that it would not.
    pub fn secure(&mut self) -> Result<(), &'static str> {
        if self.save_error.is_some() && self.person_has_moved() && self.safe_copy().is_none() {
            return Err("this game cannot be saved, and would be lost");
        }
        Ok(())
    }

    pub fn person_has_moved(&self) -> bool {
        let mut earlier = self.history().earlier().iter();
        earlier.any(|position| self.players.is_person(position.side_to_move()))
    }

    /// Its own file if that can be written, and else a new one.
    fn safe_copy(&mut self) -> Option<PathBuf> {
        self.save();
        if self.save_error.is_none() && self.slot.is_some() {
            return self.file().map(Path::to_owned);
        }
        let mut slot = library::new_slot()?;
        slot.save(&self.sheet).ok().map(|()| slot.path().to_owned())
    }

    /// Puts the game in a safe place after a failure, and says where.
    pub fn rescue(&mut self) -> String {
        match self.safe_copy() {
            Some(path) => storage::how_to_resume(&path),
            None => format!(
                "The game could not be saved, so here it is:\n{}",
                self.sheet
            ),
        }
    }
}

fn new_sheet(start: Position, players: Players) -> Scoresheet {
    let mut tags = Tags::default();
    tags.set("Event", "Casual game");
    tags.set("Date", Local::now().format("%Y.%m.%d").to_string());
    players.name(&mut tags);
    Scoresheet::new(tags, start)
}

fn modified(slot: &Slot) -> Option<SystemTime> {
    slot.path().metadata().ok()?.modified().ok()
}
