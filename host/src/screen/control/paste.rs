//! Pasted text. It is never taken as keys, and changes nothing until Enter is pressed.

use cellchess_rules::MoveError;
use ratatui::crossterm::event::KeyCode;

use crate::play::Request;
use crate::screen::state::offer::Offer;
use crate::screen::state::{LONGEST_TYPED, Page, Screen};

impl Screen<'_> {
    /// Offers a FEN or a game for loading, and puts one short line, such as a move, on the prompt.
    pub fn on_paste(&mut self, text: &str) {
        let text = cellchess_formats::decode(text.as_bytes());
        let text = text.trim();
        if text.is_empty() {
            return;
        }
        let line = self.take_prompt() + text;
        let is_short_line = line.len() <= LONGEST_TYPED && !line.contains(['\r', '\n']);
        match Offer::read(text, self.position().game()) {
            Some(Ok(offer)) => self.offer = Some(offer),
            Some(Err(cause)) => self.message = format!("The paste cannot be loaded: {cause}"),
            None if is_short_line => self.typed = Some(line.trim_start_matches(':').into()),
            None => {
                self.message =
                    "The paste is not a move, a FEN or PGN, so nothing has changed.".into()
            }
        }
    }

    /// As a paste, except that one move or one `:word`, with its Enter, counts as typed. That is
    /// how typing arrives over a slow link, and from a script.
    pub fn on_burst(&mut self, text: &str) {
        if matches!(self.page, Page::Editor(_)) && !text.contains('/') {
            return text
                .chars()
                .for_each(|letter| self.on_editor_key(KeyCode::Char(letter)));
        }
        let line = self.typed.clone().unwrap_or_default() + text.trim();
        let is_entry = match line.strip_prefix(':') {
            Some(word) => Request::word(word).is_some(),
            None => matches!(
                Request::parse(&line, self.position()),
                Ok(Request::Move(_)) | Err(MoveError::Illegal { .. })
            ),
        };
        if is_entry && text.ends_with(['\r', '\n']) && !line.contains(['\r', '\n']) {
            self.take_prompt();
            self.enter(line.trim_start_matches(':'));
        } else {
            self.on_paste(text);
        }
    }

    /// Goes back to the bare board, and gives what had been typed.
    fn take_prompt(&mut self) -> String {
        self.deselect();
        (self.page, self.offer, self.letter_timeout) = (Page::Board, None, None);
        self.typed.take().unwrap_or_default()
    }
}
