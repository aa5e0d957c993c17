//! A game's score as a graph. White's share of each column is filled from below.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::coach::Appraisal;
use crate::screen::state::look::{Look, WHITE};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The last row has the marks, and `▲` under `current`. Tells which ply each column leads to.
pub fn draw(
    game: &Appraisal,
    current: usize,
    look: Look,
    area: Rect,
    buffer: &mut Buffer,
) -> Vec<(Rect, usize)> {
    let (positions, width) = (game.plies() + 1, usize::from(area.width));
    let (height, mut places) = (area.height.saturating_sub(1), Vec::new());
    for (index, column) in area.columns().enumerate().filter(|_| height > 0) {
        let first = index * positions / width;
        let plies = first..((index + 1) * positions / width).max(first + 1);
        let outlook = game.outlook(plies.end - 1);
        let eighths = (outlook.unwrap_or(0.0) * f64::from(8 * height)).round() as u16;
        for row in 0..height {
            let cell = &mut buffer[(column.x, column.y + height - 1 - row)];
            match outlook {
                Some(_) => cell
                    .set_char(EIGHTHS[usize::from(eighths.saturating_sub(8 * row).min(8))])
                    .set_style(look.ink(WHITE, Color::Indexed(238))),
                None => cell.set_char('·'),
            };
        }
        // A short game has several columns to a position, and marks only the first.
        let is_first = places.last().is_none_or(|&(_, last)| last != first);
        let is_marked = plies
            .clone()
            .any(|ply| ply > 0 && game.mark(ply - 1).is_some());
        buffer[(column.x, column.y + height)].set_char(match is_first {
            true if plies.contains(&current) => '▲',
            true if is_marked => '?',
            _ => ' ',
        });
        places.push((column, first));
    }
    places
}
