//! What changes the screen: keys, the mouse, and the engine's updates. Each goes to the game, the
//! review or the puzzles, whichever has the board.

mod dialog;
mod editor;
mod game_list;
mod keys;
mod mouse;
mod paste;
mod pointing;
mod premove;
mod puzzles;
mod review;
mod turns;

use cellchess_formats::pgn::Scoresheet;
use cellchess_rules::Move;

use super::engine_thread::Update;
use super::state::game_list::GameList;
use super::state::{Page, Screen};
use crate::coach::{Method, PuzzleSet, Scorecard};
use crate::play::library::Entry;
use crate::play::{Request, reach_in_words};
use crate::wording::listed;

/// What the screen shows first.
pub enum Opening {
    /// The dialog.
    NewGame,
    /// With any remark in place of the first message.
    Game(Option<String>),
    Games(Vec<Entry>, Method),
    Review(Box<Scoresheet>, Method),
    Puzzles(Box<PuzzleSet>, Scorecard),
}

impl Screen<'_> {
    pub fn open(&mut self, opening: Opening) {
        match opening {
            Opening::NewGame => {
                self.begin_game();
                self.open_first_dialog();
            }
            Opening::Game(remark) => {
                self.begin_game();
                self.message = remark.unwrap_or(std::mem::take(&mut self.message));
            }
            Opening::Games(entries, method) => {
                (self.games, self.page, self.review_method) =
                    (GameList::given(entries), Page::Games, method);
            }
            Opening::Review(sheet, method) => {
                self.review_method = method;
                self.begin_review(&sheet);
            }
            Opening::Puzzles(set, score) => self.begin_puzzles(*set, score),
        }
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
}
