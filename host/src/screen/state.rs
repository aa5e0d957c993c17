//! All that the screen shows, and how requests change it.

use std::sync::mpsc::Sender;
use std::time::Duration;

use cellchess::engine::Analysis;
use cellchess_rules::{Colour, Move, Position, Site};

use super::chip::Chip;
use super::clocks::Clocks;
use super::menu::Menu;
use super::selection::Selection;
use super::thinker::{Task, Ticket};
use super::view::{Look, Places};
use crate::play::{Request, Sitting};
use crate::wording::listed;

pub struct Screen<'a> {
    pub sitting: &'a mut Sitting,
    pub device: String,
    pub look: Look,
    /// Where things were last drawn, for the mouse.
    pub places: Places,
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
    pub hesitation: Option<Duration>,
    pub message: String,
    pub hint: Option<Move>,
    /// How many lines the move list has been scrolled back.
    pub moves_back: usize,
    pub clocks: Clocks,
    pub chip: Chip,
    /// The search that is running.
    pub search: Option<Ticket>,
    /// The last that was heard of a search, and its position.
    pub thought: Option<(Position, Analysis)>,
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
    pub fn new(sitting: &'a mut Sitting, tasks: Sender<Task>, device: String, look: Look) -> Self {
        let mut screen = Self {
            viewer: sitting.human(),
            sitting,
            device,
            look,
            places: Places::default(),
            page: Page::Board,
            menu: None,
            selection: Selection::default(),
            cursor: None,
            held_over: None,
            typed: None,
            hesitation: None,
            message: String::new(),
            hint: None,
            moves_back: 0,
            clocks: Clocks::default(),
            chip: Chip::default(),
            search: None,
            thought: None,
            has_quit: false,
            tasks,
        };
        screen.begin_game();
        screen
    }

    pub fn position(&self) -> &Position {
        self.sitting.position()
    }

    pub fn is_persons_turn(&self) -> bool {
        self.sitting.turn() == Some(self.sitting.human())
    }

    fn begin_game(&mut self) {
        (self.clocks, self.thought, self.cursor) = (Clocks::default(), None, None);
        self.begin_turn();
        self.message = "Drag a piece, click it, use the arrow keys, or type a move.".into();
        if !self.position().game().is_chess() {
            self.page = Page::Rules(0);
        }
    }

    pub fn grant(&mut self, request: Request) {
        match request {
            Request::Move(_) | Request::Hint | Request::Moves if !self.is_persons_turn() => {
                self.explain_wait();
            }
            Request::Move(mv) => self.play(mv),
            Request::Hint => self.start_search(),
            Request::Moves => {
                self.message = listed(self.position(), &self.position().legal_moves())
            }
            Request::Undo if self.sitting.undo() => {
                self.thought = None;
                self.begin_turn();
                self.message = "Taken back.".into();
            }
            Request::Undo => self.message = "You have no move to take back.".into(),
            Request::Resign => {
                self.sitting.resign();
                self.begin_turn();
            }
            Request::New => {
                let kept = self.sitting.set_aside();
                self.sitting.restart();
                self.order(Task::NewGame);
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

    pub fn explain_wait(&mut self) {
        self.message = match self.sitting.turn() {
            Some(_) => "The machine is thinking. Space makes it move now.",
            None => "The game is over. N starts another, and U takes a move back.",
        }
        .into();
    }

    pub fn order(&self, task: Task) {
        // If the thinker has gone, its last news says why.
        let _ = self.tasks.send(task);
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        self.search.iter().for_each(Ticket::stop);
    }
}
