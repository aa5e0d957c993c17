//! A menu, over the panel so that the board stays in sight.

use cellchess_rules::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear};

use crate::screen::state::menu::Menu;

/// The players and the turn timer stay in sight too.
const ROWS_ABOVE: u16 = 3;

/// Draws it, and tells where each entry is.
pub fn draw(menu: &Menu, panel: Rect, frame: &mut Frame) -> Vec<Rect> {
    let height = menu.entries.len() as u16 + 2;
    let top = panel.y + ROWS_ABOVE.min(panel.height.saturating_sub(height));
    let below = Rect {
        y: top,
        height: panel.bottom() - top,
        ..panel
    };
    let area = Rect {
        height,
        width: panel.width - 1,
        ..below
    }
    .intersection(frame.area());
    let block = Block::bordered().title(format!(" {} ", menu.title).bold());
    let rows = Vec::from_iter(block.inner(area).rows());
    frame.render_widget(Clear, below.union(area));
    frame.render_widget(block, area);
    for (index, (entry, &row)) in menu.entries.iter().zip(&rows).enumerate() {
        let key = if entry.moves.is_empty() {
            '-'
        } else {
            entry.key.to_ascii_uppercase()
        };
        let mut line = Line::from(vec![
            format!(" {key}  ").bold(),
            printable(&entry.label).into(),
        ]);
        if entry.moves.is_empty() {
            line = line.dim();
        }
        frame.render_widget(
            if index == menu.current {
                line.reversed()
            } else {
                line
            },
            row,
        );
    }
    rows
}
