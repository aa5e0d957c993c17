//! The keyboard.
//!
//! Letters are both commands and the start of moves. A letter that begins one of the person's
//! legal moves is typed, and Enter or the same letter again then makes it the command. So is a
//! piece's letter whose command would set the game back, since the move may be illegal or early;
//! but if nothing follows it, it was the command. The same goes for any letter that could begin a
//! premove, or a move that comes after the flag has fallen.

use std::time::Duration;

use cellchess_rules::{Colour, History, Position, Site, Square};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::play::Request;
use crate::screen::state::command::{
    AFTER_A_GAME, AMONG_PUZZLES, Command, IN_A_GAME, IN_A_REVIEW, Key,
};
use crate::screen::state::editor::Editor;
use crate::screen::state::offer::Offer;
use crate::screen::state::{LONGEST_TYPED, Page, Screen};

/// How long such a letter waits for the rest of a move.
const LETTER_TIMEOUT: Duration = Duration::from_millis(1200);
const PAGE_LINES: i16 = 10;

impl Screen<'_> {
    pub fn on_key(&mut self, key: KeyEvent) {
        (self.letter_timeout, self.hover) = (None, None);
        if key.modifiers == KeyModifiers::CONTROL {
            match key.code {
                KeyCode::Char('c' | 'd') => self.has_quit = true,
                KeyCode::Char('j' | 'm') => self.on_key(KeyCode::Enter.into()),
                KeyCode::Char('h') => self.on_key(KeyCode::Backspace.into()),
                _ => {}
            }
        } else if let Some(offer) = self.offer.take() {
            match key.code {
                KeyCode::Enter => self.take_offer(offer),
                _ => self.message = "Not loaded.".into(),
            }
        } else if self.page != Page::Board {
            self.on_page_key(key.code);
        } else if self.menu.is_some() {
            self.on_menu_key(key.code);
        } else if let Some(typed) = self.typed.take() {
            self.on_typing_key(typed, key.code);
        } else {
            self.on_board_key(key.code);
        }
    }

    /// Outside a game, what is pasted is for review.
    fn take_offer(&mut self, offer: Offer) {
        match offer {
            _ if self.is_in_game() => self.load(offer),
            Offer::Position(position) => self.review_history(&History::new(position)),
            Offer::Game { sheet, .. } => self.begin_review(&sheet),
        }
    }

    /// Obeys a letter that has waited in vain for the rest of a move.
    pub fn count_down_letter(&mut self, passed: Duration) {
        self.letter_timeout = self.letter_timeout.map(|left| left.saturating_sub(passed));
        if self.letter_timeout.take_if(|left| left.is_zero()).is_some()
            && let Some((_, command)) = self.typed.take().and_then(|it| self.command(&it))
        {
            self.run_command(command);
        }
    }

    /// The commands that apply to what is on the board.
    pub fn commands(&self) -> impl Iterator<Item = Key> + use<> {
        let keys = match (&self.review, &self.puzzles) {
            (Some(_), _) => IN_A_REVIEW,
            (None, Some(_)) => AMONG_PUZZLES,
            _ if self.session.outcome().is_some() => AFTER_A_GAME,
            _ => IN_A_GAME,
        };
        let has_town = self.position().town().is_some();
        keys.iter()
            .copied()
            .filter(move |key| has_town || key.2 != Command::Town)
    }

    /// The command whose key is all of `text`, with its name.
    pub fn command(&self, text: &str) -> Option<(&'static str, Command)> {
        let found = self.commands().find(|key| text.eq_ignore_ascii_case(key.0));
        found.map(|Key(_, name, command, _)| (name, command))
    }

    pub fn run_command(&mut self, command: Command) {
        match command {
            Command::Request(request) => self.handle(request),
            Command::Town => self.open_town(),
            Command::Chip => {
                self.chip.look_at(&self.history().clone());
                self.page = Page::Chip;
            }
            Command::SetUp => self.page = Page::Editor(Editor::new(self.position()).into()),
            Command::Step(by) => self.step(by),
            Command::Mistake(by) => self.go_to_mistake(by),
            Command::Best => self.play_best(),
            Command::PlayOn => self.play_on(),
            Command::Drill => self.drill(),
            Command::Next => self.next_puzzle(),
        }
    }

    fn on_board_key(&mut self, key: KeyCode) {
        let name = match key {
            KeyCode::Left => "←",
            KeyCode::Right => "→",
            KeyCode::Up => "↑",
            KeyCode::Down => "↓",
            KeyCode::Tab => "Tab",
            _ => "",
        };
        // While a move is being chosen, these keys serve that.
        if let Some((_, command)) = self.command(name).filter(|_| self.selection.is_empty()) {
            return self.run_command(command);
        }
        match (key, self.cursor) {
            (KeyCode::Tab, _) => self.next_place(),
            (KeyCode::Home, _) => self.go_to(0),
            (KeyCode::End, _) => self.go_to(usize::MAX),
            (KeyCode::Left, _) => self.move_cursor(-1, 0),
            (KeyCode::Right, _) => self.move_cursor(1, 0),
            (KeyCode::Up, _) => self.move_cursor(0, 1),
            (KeyCode::Down, _) => self.move_cursor(0, -1),
            (KeyCode::PageUp, _) => self.scroll(-PAGE_LINES),
            (KeyCode::PageDown, _) => self.scroll(PAGE_LINES),
            (KeyCode::Esc, _) if self.is_in_game() || !self.selection.is_empty() => self.cancel(),
            (KeyCode::Esc, _) if self.review.is_some() => self.back_from_review(),
            (KeyCode::Esc, _) => self.return_to_game(),
            (KeyCode::Char(' '), _) if self.is_machines_turn() => {
                self.search.iter().for_each(|search| search.stop());
            }
            (KeyCode::Enter | KeyCode::Char(' '), Some(site)) => self.point_at(site),
            (KeyCode::Enter | KeyCode::Char(' '), None) => {}
            (KeyCode::Char(':' | '/'), _) => self.typed = Some(String::new()),
            (KeyCode::Char(letter), _) => match self.command(&letter.to_string()) {
                Some(_) if self.begins_a_move(letter) => self.typed = Some(letter.into()),
                Some((_, command)) if self.may_be_a_mistyped_move(letter, command) => {
                    (self.typed, self.letter_timeout) = (Some(letter.into()), Some(LETTER_TIMEOUT));
                }
                Some((_, command)) => self.run_command(command),
                None => self.typed = Some(letter.into()),
            },
            _ => {}
        }
    }

    fn begins_a_move(&self, letter: char) -> bool {
        let position = self.position();
        let mut moves = position.turns().into_iter();
        let begins =
            |mv| position.san(mv).starts_with(letter) || position.uci(mv).starts_with(letter);
        self.is_persons_turn() && moves.any(begins)
    }

    fn may_be_a_mistyped_move(&self, letter: char, command: Command) -> bool {
        let game = self.position().game();
        let is_named = |kind| game.piece(kind).letter().eq_ignore_ascii_case(&letter);
        let is_costly = matches!(
            command,
            Command::Request(Request::New | Request::Quit | Request::Undo)
        );
        let is_under_way = self.history().outcome().is_none()
            && self.position().key() != Position::start(game).key();
        let is_file = ('a'..='h').contains(&letter);
        let is_piece = game.kinds().any(is_named);
        // A flag may fall while a move is being typed.
        let is_out_of_turn =
            self.is_in_game() && !self.is_persons_turn() && self.history().outcome().is_none();
        is_costly && is_under_way && is_piece
            || is_out_of_turn && (is_file || is_piece && letter.is_ascii_uppercase())
    }

    fn on_typing_key(&mut self, mut typed: String, key: KeyCode) {
        match (key, self.command(&typed)) {
            (KeyCode::Esc, _) => {}
            (KeyCode::Enter, Some((_, command))) => self.run_command(command),
            (KeyCode::Char(letter), Some((_, command))) if typed.starts_with(letter) => {
                self.run_command(command);
            }
            (KeyCode::Enter, None) => self.enter(&typed),
            (KeyCode::Backspace, _) => {
                typed.pop();
                self.typed = Some(typed).filter(|typed| !typed.is_empty());
            }
            (KeyCode::Char(letter), _) => {
                typed.extend(Some(letter).filter(|_| typed.len() < LONGEST_TYPED));
                self.typed = Some(typed);
            }
            _ => self.on_board_key(key),
        }
    }

    fn on_menu_key(&mut self, key: KeyCode) {
        let Some(menu) = &mut self.menu else { return };
        let chosen = match key {
            KeyCode::Up | KeyCode::Left => return menu.step(-1),
            KeyCode::Down | KeyCode::Right | KeyCode::Tab => return menu.step(1),
            KeyCode::Esc | KeyCode::Backspace => return self.deselect(),
            KeyCode::Enter | KeyCode::Char(' ') => Some(menu.current),
            KeyCode::Char(letter) => menu
                .entries
                .iter()
                .position(|entry| entry.key.eq_ignore_ascii_case(&letter)),
            _ => None,
        };
        match chosen {
            Some(index) => self.choose_from_menu(index),
            None if matches!(key, KeyCode::Char('q' | 'Q')) => self.deselect(),
            None => {}
        }
    }

    fn on_page_key(&mut self, key: KeyCode) {
        match key {
            _ if self.page == Page::Games => self.on_list_key(key),
            _ if matches!(self.page, Page::Editor(_)) => self.on_editor_key(key),
            _ if matches!(self.page, Page::NewGame(_)) => self.on_dialog_key(key),
            _ if self.page == Page::Chip && self.chip.on_key(key) => {}
            KeyCode::Up => self.scroll(-1),
            KeyCode::Down => self.scroll(1),
            KeyCode::PageUp => self.scroll(-PAGE_LINES),
            KeyCode::PageDown => self.scroll(PAGE_LINES),
            KeyCode::Char(letter)
                if matches!(self.page, Page::Rules(_)) && self.begins_a_move(letter) =>
            {
                (self.page, self.typed) = (Page::Board, Some(letter.into()));
            }
            KeyCode::Char('q' | 'Q') => self.handle(Request::Quit),
            KeyCode::Char('n' | 'N')
                if matches!(self.page, Page::Rules(_)) && self.is_in_game() =>
            {
                self.page = Page::Board;
                self.replace_game(|screen| screen.session.restart());
            }
            _ => self.page = Page::Board,
        }
    }

    /// The view holds each within its text.
    pub fn scroll(&mut self, lines: i16) {
        match &mut self.page {
            Page::Help(top) | Page::Rules(top) => *top = top.saturating_add_signed(lines),
            Page::Chip => {
                self.chip.on_key(if lines < 0 {
                    KeyCode::Left
                } else {
                    KeyCode::Right
                });
            }
            Page::Games => self.games.step(lines.into()),
            Page::Editor(_) => {}
            Page::NewGame(dialog) => dialog.step(lines.into()),
            Page::Board if self.review.is_some() => self.step(lines.into()),
            Page::Board => self.moves_back = self.moves_back.saturating_add_signed((-lines).into()),
        }
    }

    fn move_cursor(&mut self, right: i8, up: i8) {
        let game = self.position().game();
        let Some(cursor) = self.cursor.or(self.selection.picked.last().copied()) else {
            let rank = [1, game.size() - 2][self.viewer.index()];
            self.cursor = Some(Square::new(game.size() / 2, rank).into());
            return;
        };
        let sign = if self.viewer == Colour::White { 1 } else { -1 };
        let is_shown = |site: &Site| match site.square() {
            Some(square) => square.file().max(square.rank()) < game.size(),
            None => game.has_buildings(),
        };
        let next = Site::new(cursor.file() + sign * right, cursor.rank() + sign * up);
        self.cursor = next.filter(is_shown).or(Some(cursor));
    }
}
