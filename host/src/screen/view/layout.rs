//! The measures that the game and the window into the chip share.

use ratatui::Frame;
use ratatui::widgets::{Paragraph, Wrap};

/// The least and the most columns of the panel beside the board.
pub const PANEL: (u16, u16) = (28, 46);
pub const GAP: u16 = 2;

pub fn too_small(frame: &mut Frame) {
    let text = Paragraph::new("This window is too small: 80x24 is enough. Q quits.");
    frame.render_widget(text.wrap(Wrap { trim: true }), frame.area());
}
