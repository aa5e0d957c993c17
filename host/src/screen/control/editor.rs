//! Setting up a position, piece by piece.

use crate::screen::state::{Page, Screen};
use cellchess_rules::History;
use ratatui::crossterm::event::KeyCode;

impl Screen<'_> {
    pub fn on_editor_key(&mut self, key: KeyCode) {
        let Page::Editor(editor) = &mut self.page else {
            return;
        };
        match key {
            KeyCode::Esc => self.page = Page::Board,
            KeyCode::Enter => match editor.position() {
                Ok(position) => {
                    self.session.note_help();
                    self.review_history(&History::new(position));
                    self.message =
                        "Make moves for either side, or press P to play from here.".into();
                }
                Err(error) => editor.error = Some(error.to_string()),
            },
            _ => editor.on_key(key, self.viewer),
        }
    }
}
