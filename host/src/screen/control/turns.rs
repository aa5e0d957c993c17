//! The flow of a game: a move, the machine's reply, the requests, and the time.

use std::time::Duration;

use cellchess::engine::Analysis;
use cellchess_rules::{Action, Move, Outcome};

use crate::play::opponent::{Question, TOO_SLOW, accepts_draw, source};
use crate::play::{DrawOffer, Players, Request};
use crate::screen::engine_thread::{Event, Task};
use crate::screen::state::offer::Offer;
use crate::screen::state::{Page, Screen};

impl Screen<'_> {
    pub fn begin_game(&mut self) {
        self.leave_study();
        (self.analysis, self.cursor, self.viewer) = (None, None, self.session.players().viewer());
        self.begin_turn();
        self.message = match self.session.turn_timer() {
            Some(limit) => format!(
                "You have {} s a turn, or it is skipped. The timer waits for a menu.",
                limit.as_secs_f64()
            ),
            None => "Drag a piece, click it, use the arrow keys, or type a move.".into(),
        };
        self.page = if self.position().game().is_chess() {
            Page::Board
        } else {
            Page::Rules(0)
        };
    }

    pub fn begin_turn(&mut self) {
        self.clear_board();
        (self.session.clocks.this_turn, self.premove) = (Duration::ZERO, None);
        if self.is_machines_turn() {
            self.ask(Question::reply(self.session));
        }
    }

    /// Puts the game back on the board, after a review or puzzles.
    pub fn return_to_game(&mut self) {
        self.leave_study();
        self.reset_engine();
        (self.analysis, self.viewer) = (None, self.session.players().viewer());
        self.begin_turn();
    }

    fn ask(&mut self, question: Question) {
        self.order(Task::Choose(question));
        self.analysis = None;
    }

    pub fn play_in_game(&mut self, mv: Move) {
        let player = match self.session.players() {
            Players::Two => format!("{} plays", self.position().side_to_move()),
            _ if self.is_persons_turn() => "You play".into(),
            _ => "I play".into(),
        };
        let san = self.position().san(mv);
        self.session.play(mv);
        self.begin_turn();
        self.message = format!("{player} {san}.");
    }

    pub fn handle_in_game(&mut self, request: Request) {
        match request {
            Request::Hint if self.search.is_none() => {
                self.session.note_help();
                self.ask(Question::advice(self.session));
            }
            Request::Undo => match self.session.undo() {
                Ok(()) => {
                    self.analysis = None;
                    self.begin_turn();
                    self.message = "Taken back.".into();
                }
                Err(reason) => self.message = reason.into(),
            },
            Request::Resign => {
                self.session.resign();
                self.begin_turn();
            }
            Request::Draw if !self.is_persons_turn() => self.explain_wait(),
            Request::Draw => self.offer_draw(),
            Request::Thinking => self.session.settings.shows_thinking ^= true,
            Request::Review => {
                self.session.note_help();
                self.begin_review(&self.session.sheet().clone());
            }
            Request::New => self.open_dialog(),
            _ => {}
        }
    }

    /// Has `replace` put another game in this one's place, unless that would lose this one.
    pub fn replace_game(&mut self, replace: impl FnOnce(&mut Self)) -> bool {
        if let Err(cause) = self.session.secure() {
            self.message = format!("Nothing has changed: {cause}.");
            return false;
        }
        replace(self);
        self.reset_engine();
        self.begin_game();
        true
    }

    /// The command then opens it, and brings the screen back.
    pub fn leave_if_engine_is_needed(&mut self) {
        if self.session.needs_engine {
            self.clear_board();
            self.has_quit = true;
        }
    }

    /// Plays on from a position or a game.
    pub fn load(&mut self, offer: Offer) {
        let is_loaded = self.replace_game(|screen| match offer {
            Offer::Position(start) => screen.session.load_position(start),
            Offer::Game { sheet, .. } => screen.session.load_game(sheet),
        });
        if is_loaded {
            self.message = match self.session.players() {
                Players::One(side) => format!("Loaded. You are {side}."),
                Players::Two => "Loaded.".into(),
            };
        }
    }

    fn offer_draw(&mut self) {
        match self.session.offer_draw() {
            DrawOffer::Made(side) => {
                self.message = format!(
                    "{side} offers a draw. {} accepts with =, or declines with a move.",
                    !side
                );
            }
            DrawOffer::Accepted => self.begin_turn(),
            DrawOffer::ForTheMachine => {
                self.ask(Question::advice(self.session));
                (self.offers_draw, self.message) = (true, "You offer a draw.".into());
            }
        }
    }

    pub fn on_game_event(&mut self, event: Event) {
        let (chosen, found) = match event {
            Event::Progress(found) => (None, found),
            Event::Chosen(mv, found) => (Some(mv), found),
            _ => return,
        };
        self.analysis = Some((self.position().clone(), found.clone()));
        let Some(mv) = chosen else { return };
        self.search = None;
        if self.is_machines_turn() {
            self.reply(mv, &found);
        } else if !std::mem::take(&mut self.offers_draw) {
            (self.hint, self.message) = (Some(mv), format!("Hint: {}", self.position().san(mv)));
        } else if accepts_draw(self.history(), &found) {
            self.session.end(Outcome::Agreement);
            self.begin_turn();
            self.message = "I accept the draw.".into();
        } else {
            self.message = "I decline the draw.".into();
        }
    }

    fn reply(&mut self, mv: Move, found: &Analysis) {
        let waiting = self.take_premove();
        if found.is_short_of_rating {
            self.session.note_help();
        }
        self.play_in_game(mv);
        if let Some(source) = source(found) {
            self.message = format!("{}, {source}.", self.message.trim_end_matches('.'));
        }
        if found.is_short_of_rating {
            self.message += &format!(" {TOO_SLOW}");
        }
        for fault in &found.table_faults {
            self.message += &format!(" Error: {fault}.");
        }
        self.follow_premove(waiting);
    }

    /// A person's clock stands still while another page hides the board, and their turn timer also
    /// while a menu is open.
    pub fn on_time(&mut self, passed: Duration) {
        self.chip.listen();
        self.count_down_letter(passed);
        let is_reading = self.is_persons_turn() && self.page != Page::Board;
        if !self.is_in_game() || is_reading || self.session.turn().is_none() {
            return;
        }
        self.session.charge(passed);
        if self.menu.is_none() {
            self.session.clocks.this_turn += passed;
        }
        if self.session.outcome().is_some() {
            self.begin_turn();
        } else if self.time_left() == Some(Duration::ZERO) {
            self.play(Move::of(Action::Pass));
            self.typed = None;
            self.message = "Time is up: your turn is skipped.".into();
        }
    }

    /// What the turn timer shows.
    pub fn time_left(&self) -> Option<Duration> {
        let limit = self
            .session
            .turn_timer()
            .filter(|_| self.is_persons_turn())?;
        Some(limit.saturating_sub(self.session.clocks.this_turn))
    }
}
