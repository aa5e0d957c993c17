//! The keyboard.
//!
//! Letters are both commands and the start of moves. A letter that begins one of the person's
//! legal moves is typed, and Enter or the same letter again then makes it the command. So is a
//! piece's letter whose command would set the game back, since the move may be illegal or early;
//! but if nothing follows it, it was the command.

use std::time::Duration;

use cellchess_rules::{Colour, Position, Site, Square};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::command::{COMMANDS, Command};
use super::state::{LONGEST_TYPED, Page, Screen};
use crate::play::Request;

/// How long such a letter waits for the rest of a move.
const LETTER_TIMEOUT: Duration = Duration::from_millis(1200);
const PAGE_LINES: i16 = 10;

impl Screen<'_> {
    pub fn on_key(&mut self, key: KeyEvent) {
        self.letter_timeout = None;
        if key.modifiers == KeyModifiers::CONTROL {
            match key.code {
                KeyCode::Char('c' | 'd') => self.has_quit = true,
                KeyCode::Char('j' | 'm') => self.on_key(KeyCode::Enter.into()),
                KeyCode::Char('h') => self.on_key(KeyCode::Backspace.into()),
                _ => {}
            }
        } else if let Some(offer) = self.offer.take() {
            match key.code {
                KeyCode::Enter => self.load(offer),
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

    /// Obeys a letter that has waited in vain for the rest of a move.
    pub fn count_down_letter(&mut self, passed: Duration) {
        self.letter_timeout = self.letter_timeout.map(|left| left.saturating_sub(passed));
        if self.letter_timeout.take_if(|left| left.is_zero()).is_some()
            && let Some((_, command)) = self.typed.take().and_then(|it| self.command(&it))
        {
            self.run_command(command);
        }
    }

    /// The commands that this game has.
    pub fn commands(&self) -> impl Iterator<Item = (char, &'static str, Command)> + use<> {
        let has_town = self.position().town().is_some();
        COMMANDS
            .into_iter()
            .filter(move |it| has_town || !matches!(it.2, Command::Town))
    }

    /// The command whose key is all of `text`, with its name.
    pub fn command(&self, text: &str) -> Option<(&'static str, Command)> {
        let found = self
            .commands()
            .find(|it| text.eq_ignore_ascii_case(&it.0.to_string()));
        found.map(|(_, name, command)| (name, command))
    }

    pub fn run_command(&mut self, command: Command) {
        match command {
            Command::Request(request) => self.handle(request),
            Command::Town => self.open_town(),
            Command::Chip => {
                self.chip.look_at(self.session.history());
                self.page = Page::Chip;
            }
        }
    }

    fn on_board_key(&mut self, key: KeyCode) {
        match (key, self.cursor) {
            (KeyCode::Left, _) => self.move_cursor(-1, 0),
            (KeyCode::Right, _) => self.move_cursor(1, 0),
            (KeyCode::Up, _) => self.move_cursor(0, 1),
            (KeyCode::Down, _) => self.move_cursor(0, -1),
            (KeyCode::PageUp, _) => self.scroll(-PAGE_LINES),
            (KeyCode::PageDown, _) => self.scroll(PAGE_LINES),
            (KeyCode::Esc, _) => {
                self.deselect();
                self.message.clear();
            }
            (KeyCode::Char(' '), _) if self.search.is_some() && !self.is_persons_turn() => {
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
        let is_under_way =
            self.session.turn().is_some() && self.position().key() != Position::start(game).key();
        is_costly && is_under_way && game.kinds().any(is_named)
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
            _ if self.page == Page::Chip && self.chip.on_key(key) => {}
            KeyCode::Up => self.scroll(-1),
            KeyCode::Down => self.scroll(1),
            KeyCode::PageUp => self.scroll(-PAGE_LINES),
            KeyCode::PageDown => self.scroll(PAGE_LINES),
            KeyCode::Char('q' | 'Q') => self.handle(Request::Quit),
            KeyCode::Char('n' | 'N') if matches!(self.page, Page::Rules(_)) => {
                self.page = Page::Board;
                self.handle(Request::New);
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
            Page::Board => self.moves_back = self.moves_back.saturating_add_signed((-lines).into()),
        }
    }

    fn move_cursor(&mut self, right: i8, up: i8) {
        let game = self.position().game();
        let Some(cursor) = self.cursor.or(self.selection.picked.last().copied()) else {
            let rank = [1, game.size() - 2][self.session.human().index()];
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
