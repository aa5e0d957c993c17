//! All that the screen shows.

pub mod chip;
pub mod command;
pub mod dialog;
pub mod editor;
pub mod game_list;
pub mod hit_areas;
pub mod look;
pub mod menu;
pub mod offer;
pub mod premove;
pub mod puzzles;
pub mod review;
pub mod selection;

use std::sync::mpsc::Sender;
use std::time::Duration;

use cellchess::engine::Analysis;
use cellchess_rules::{Colour, History, Move, Position, Site};

use super::engine_thread::{Order, SearchHandle, Task};
use crate::coach::{Method, Scorecard};
use crate::play::GameSession;
use chip::Chip;
use dialog::Dialog;
use editor::Editor;
use game_list::GameList;
use hit_areas::HitAreas;
use look::Look;
use menu::Menu;
use offer::Offer;
use premove::Premove;
use puzzles::Puzzles;
use review::Review;
use selection::Selection;

pub const LONGEST_TYPED: usize = 32;

pub struct Screen<'a> {
    /// It stands still while there is a review or a puzzle.
    pub session: &'a mut GameSession,
    /// It has the board if there is one, and else any puzzles have.
    pub review: Option<Review>,
    pub puzzles: Option<Puzzles>,
    pub review_method: Method,
    /// That of the puzzles that were last left.
    pub last_score: Option<Scorecard>,
    /// What plays, and what judges in reviews and puzzles.
    pub device: String,
    pub review_device: String,
    pub look: Look,
    /// Where things were last drawn, for the mouse.
    pub hit_areas: HitAreas,
    /// Whose pieces are at the bottom.
    pub viewer: Colour,
    pub page: Page,
    pub games: GameList,
    pub menu: Option<Menu>,
    pub selection: Selection,
    pub premove: Option<Premove>,
    /// Shown once an arrow key has been used.
    pub cursor: Option<Site>,
    /// Where the mouse is, and where it holds the selected piece.
    pub hover: Option<Site>,
    pub held_over: Option<Site>,
    /// What is being typed.
    pub typed: Option<String>,
    /// How long until the one letter that is typed counts as its command.
    pub letter_timeout: Option<Duration>,
    /// A pasted position or game, which Enter loads.
    pub offer: Option<Offer>,
    pub message: String,
    pub hint: Option<Move>,
    /// How many lines the move list has been scrolled back.
    pub moves_back: usize,
    pub chip: Chip,
    /// The task that the engine is at.
    pub search: Option<SearchHandle>,
    /// Whether that is to answer an offer of a draw.
    pub offers_draw: bool,
    /// The last that was heard of a search, and its position.
    pub analysis: Option<(Position, Analysis)>,
    pub has_quit: bool,
    tasks: Sender<Order>,
}

/// What fills the screen. Text pages know how far they are scrolled.
#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Board,
    Help(u16),
    Rules(u16),
    Chip,
    Games,
    Editor(Box<Editor>),
    NewGame(Box<Dialog>),
}

impl<'a> Screen<'a> {
    pub fn new(
        session: &'a mut GameSession,
        tasks: Sender<Order>,
        device: String,
        review_method: Method,
        look: Look,
    ) -> Self {
        Self {
            viewer: session.players().viewer(),
            session,
            review: None,
            puzzles: None,
            review_method,
            last_score: None,
            review_device: device.clone(),
            device,
            look,
            hit_areas: HitAreas::default(),
            page: Page::Board,
            games: GameList::default(),
            menu: None,
            selection: Selection::default(),
            premove: None,
            cursor: None,
            hover: None,
            held_over: None,
            typed: None,
            letter_timeout: None,
            offer: None,
            message: String::new(),
            hint: None,
            moves_back: 0,
            chip: Chip::default(),
            search: None,
            offers_draw: false,
            analysis: None,
            has_quit: false,
            tasks,
        }
    }

    /// What is on the board.
    pub fn history(&self) -> &History {
        match (
            &self.review,
            self.puzzles.as_ref().and_then(Puzzles::history),
        ) {
            (Some(review), _) => &review.line,
            (None, Some(history)) => history,
            (None, None) => self.session.history(),
        }
    }

    pub fn position(&self) -> &Position {
        self.history().position()
    }

    pub fn is_in_game(&self) -> bool {
        self.review.is_none() && self.puzzles.is_none()
    }

    pub fn is_persons_turn(&self) -> bool {
        match (&self.review, &self.puzzles) {
            (Some(_), _) => self.position().outcome().is_none(),
            (None, Some(puzzles)) => puzzles.is_open() && self.search.is_none(),
            (None, None) => self.session.is_persons_turn(),
        }
    }

    pub fn is_machines_turn(&self) -> bool {
        self.is_in_game() && self.session.is_machines_turn()
    }

    /// Drops all that belonged to the last position.
    pub fn clear_board(&mut self) {
        self.search.take().iter().for_each(SearchHandle::stop);
        self.deselect();
        (self.hint, self.moves_back, self.offers_draw) = (None, 0, false);
        self.message.clear();
    }

    pub fn deselect(&mut self) {
        (self.selection, self.held_over, self.menu) = (Selection::default(), None, None);
    }

    /// Gives the board back to the game.
    pub fn leave_study(&mut self) {
        self.review = None;
        self.last_score = self
            .puzzles
            .take()
            .map(|puzzles| puzzles.score)
            .or(self.last_score.take());
    }

    /// Gives the engine a task in place of the one that it has.
    pub fn order(&mut self, task: Task) {
        let handle = SearchHandle::default();
        self.search
            .replace(handle.clone())
            .iter()
            .for_each(SearchHandle::stop);
        // If the engine's thread has ended, its last update says why.
        let _ = self.tasks.send((handle, task));
    }

    /// Has the engine forget what it has learned.
    pub fn reset_engine(&mut self) {
        self.order(Task::NewGame);
        self.search = None;
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        self.search.iter().for_each(SearchHandle::stop);
    }
}
