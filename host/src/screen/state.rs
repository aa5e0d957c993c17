//! All that the screen shows, and what is the same whether a game, a review or a puzzle is on the board.

use std::sync::mpsc::Sender;
use std::time::Duration;

use cellchess::engine::{Analysis, Limits};
use cellchess_rules::{Colour, History, Move, Position, Site};

use super::Opening;
use super::chip::Chip;
use super::editor::Editor;
use super::engine_thread::{Order, SearchHandle, Task, Update};
use super::game_list::GameList;
use super::hit_areas::HitAreas;
use super::look::Look;
use super::menu::Menu;
use super::offer::Offer;
use super::premove::Premove;
use super::puzzles::Puzzles;
use super::review::Review;
use super::selection::Selection;
use crate::coach::Scorecard;
use crate::play::{GameSession, Request, reach_in_words};
use crate::wording::listed;

pub const LONGEST_TYPED: usize = 32;

pub struct Screen<'a> {
    /// It stands still while there is a review or a puzzle.
    pub session: &'a mut GameSession,
    /// It has the board if there is one, and else any puzzles have.
    pub review: Option<Review>,
    pub puzzles: Option<Puzzles>,
    /// For each position of a game that is reviewed.
    pub review_limits: Limits,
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
}

impl<'a> Screen<'a> {
    pub fn new(
        session: &'a mut GameSession,
        tasks: Sender<Order>,
        device: String,
        review_limits: Limits,
        look: Look,
    ) -> Self {
        Self {
            viewer: session.players().viewer(),
            session,
            review: None,
            puzzles: None,
            review_limits,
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

    pub fn open(&mut self, opening: Opening) {
        match opening {
            Opening::Game(remark) => {
                self.begin_game();
                self.message = remark.unwrap_or(std::mem::take(&mut self.message));
            }
            Opening::Games(entries, limits) => {
                (self.games, self.page, self.review_limits) =
                    (GameList::given(entries), Page::Games, limits);
            }
            Opening::Review(sheet, limits) => {
                self.review_limits = limits;
                self.begin_review(&sheet);
            }
            Opening::Puzzles(set, score) => self.begin_puzzles(set, score),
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

    /// A move of the person's.
    pub fn play(&mut self, mv: Move) {
        match (&self.review, &self.puzzles) {
            (Some(_), _) => self.try_in_review(mv),
            (None, Some(_)) => self.try_in_puzzle(mv),
            (None, None) => self.play_in_game(mv),
        }
    }

    pub fn on_update(&mut self, (handle, event): Update) {
        match (&self.review, &self.puzzles) {
            _ if self.search != Some(handle) => {}
            (Some(_), _) => self.on_review_event(event),
            (None, Some(_)) => self.on_puzzle_event(event),
            (None, None) => self.on_game_event(event),
        }
    }

    pub fn handle(&mut self, request: Request) {
        match request {
            Request::Move(_) | Request::Hint | Request::Moves if !self.is_persons_turn() => {
                self.explain_wait();
            }
            Request::Move(mv) => self.play(mv),
            Request::Moves => {
                self.message = listed(self.position(), &self.position().legal_moves())
            }
            Request::Preview(mv) => self.message = reach_in_words(self.position(), mv),
            Request::Flip => self.viewer = !self.viewer,
            Request::Fen => self.message = self.position().fen(),
            Request::Board => self.page = Page::Board,
            Request::Rules => self.page = Page::Rules(0),
            Request::Help => self.page = Page::Help(0),
            Request::Games => self.list_games(),
            Request::Quit => self.has_quit = true,
            _ if self.review.is_some() => self.message = "Not in a review. Esc leaves it.".into(),
            _ if self.puzzles.is_some() => self.handle_in_puzzle(request),
            _ => self.handle_in_game(request),
        }
    }

    /// Takes a line from the prompt.
    pub fn enter(&mut self, typed: &str) {
        match Request::parse(typed, self.position()) {
            Err(_) if typed.trim().is_empty() => {}
            Ok(Request::Move(_)) | Err(_) if self.is_machines_turn() => self.type_premove(typed),
            Ok(request) => self.handle(request),
            Err(_) if !self.is_persons_turn() => self.explain_wait(),
            Err(error) => self.message = error.to_string(),
        }
    }

    pub fn explain_wait(&mut self) {
        self.message = match (&self.review, &self.puzzles) {
            (Some(_), _) => "The game ends here.",
            (None, Some(_)) if self.search.is_some() => "One moment.",
            (None, Some(_)) => "Tab sets the next puzzle.",
            _ if self.is_machines_turn() => "The machine is thinking. Space makes it move now.",
            _ => "The game is over. V reviews it, and N starts another.",
        }
        .into();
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
