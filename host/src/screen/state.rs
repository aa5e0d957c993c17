//! All that the screen shows, and how requests change it.

use std::sync::mpsc::Sender;
use std::time::Duration;

use cellchess::engine::Analysis;
use cellchess_rules::{Colour, Move, Position, Site};

use super::chip::Chip;
use super::engine_thread::{SearchHandle, Task};
use super::hit_areas::HitAreas;
use super::look::Look;
use super::menu::Menu;
use super::offer::Offer;
use super::selection::Selection;
use crate::play::{GameSession, Request};
use crate::wording::listed;

pub const LONGEST_TYPED: usize = 32;

pub struct Screen<'a> {
    pub session: &'a mut GameSession,
    pub device: String,
    pub look: Look,
    /// Where things were last drawn, for the mouse.
    pub hit_areas: HitAreas,
    /// Whose pieces are at the bottom.
    pub viewer: Colour,
    pub page: Page,
    pub menu: Option<Menu>,
    pub selection: Selection,
    /// Shown once an arrow key has been used.
    pub cursor: Option<Site>,
    /// Where the selected piece is being held by the mouse.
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
    /// The search that is running.
    pub search: Option<SearchHandle>,
    /// The last that was heard of a search, and its position.
    pub analysis: Option<(Position, Analysis)>,
    pub has_quit: bool,
    pub(super) tasks: Sender<Task>,
}

/// What fills the screen. Text pages know how far they are scrolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Board,
    Help(u16),
    Rules(u16),
    Chip,
}

impl<'a> Screen<'a> {
    pub fn new(
        session: &'a mut GameSession,
        tasks: Sender<Task>,
        device: String,
        look: Look,
    ) -> Self {
        let mut screen = Self {
            viewer: session.human(),
            session,
            device,
            look,
            hit_areas: HitAreas::default(),
            page: Page::Board,
            menu: None,
            selection: Selection::default(),
            cursor: None,
            held_over: None,
            typed: None,
            letter_timeout: None,
            offer: None,
            message: String::new(),
            hint: None,
            moves_back: 0,
            chip: Chip::default(),
            search: None,
            analysis: None,
            has_quit: false,
            tasks,
        };
        screen.begin_game();
        screen
    }

    pub fn position(&self) -> &Position {
        self.session.position()
    }

    pub fn is_persons_turn(&self) -> bool {
        self.session.turn() == Some(self.session.human())
    }

    pub fn begin_game(&mut self) {
        (self.analysis, self.cursor) = (None, None);
        self.begin_turn();
        self.message = "Drag a piece, click it, use the arrow keys, or type a move.".into();
        if !self.position().game().is_chess() {
            self.page = Page::Rules(0);
        }
    }

    pub fn handle(&mut self, request: Request) {
        match request {
            Request::Move(_) | Request::Hint | Request::Moves if !self.is_persons_turn() => {
                self.explain_wait();
            }
            Request::Move(mv) => self.play(mv),
            Request::Hint => self.start_search(),
            Request::Moves => {
                self.message = listed(self.position(), &self.position().legal_moves())
            }
            Request::Undo if self.session.undo() => {
                self.analysis = None;
                self.begin_turn();
                self.message = "Taken back.".into();
            }
            Request::Undo => self.message = "You have no move to take back.".into(),
            Request::Resign => {
                self.session.resign();
                self.begin_turn();
            }
            Request::New => {
                let kept = self.session.set_aside();
                self.session.restart();
                self.send_task(Task::NewGame);
                self.begin_game();
                if let Some(path) = kept {
                    self.message = format!("A new game. The old one is in {}", path.display());
                }
            }
            Request::Flip => self.viewer = !self.viewer,
            Request::Fen => self.message = self.position().fen(),
            Request::Board => self.page = Page::Board,
            Request::Rules => self.page = Page::Rules(0),
            Request::Help => self.page = Page::Help(0),
            Request::Quit => self.has_quit = true,
        }
    }

    /// Takes a line from the prompt.
    pub fn enter(&mut self, typed: &str) {
        match Request::parse(typed, self.position()) {
            Ok(request) => self.handle(request),
            Err(_) if typed.trim().is_empty() => {}
            Err(_) if !self.is_persons_turn() => self.explain_wait(),
            Err(error) => self.message = error.to_string(),
        }
    }

    /// Puts a pasted position or game on the board, once the game that is there is safe.
    pub fn load(&mut self, offer: Offer) {
        let kept = match self.session.secure() {
            Ok(kept) => kept,
            Err(cause) => return self.message = format!("Not loaded: {cause}."),
        };
        match offer {
            Offer::Position(start) => self.session.load_position(start),
            Offer::Game { sheet, .. } => self.session.load_game(sheet),
        }
        self.viewer = self.session.human();
        self.send_task(Task::NewGame);
        self.begin_game();
        self.message = format!("Loaded. You are {}.", self.viewer);
        if let Some(path) = kept {
            self.message += &format!(" The old game is in {}", path.display());
        }
    }

    pub fn explain_wait(&mut self) {
        self.message = match self.session.turn() {
            Some(_) => "The machine is thinking. Space makes it move now.",
            None => "The game is over. N starts another, and U takes a move back.",
        }
        .into();
    }

    pub fn send_task(&self, task: Task) {
        // If the engine's thread has ended, its last update says why.
        let _ = self.tasks.send(task);
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        self.search.iter().for_each(SearchHandle::stop);
    }
}
