//! The board while a position is set up.

use cellchess_rules::{Site, printable};
use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::board::HOLE;
use super::grid::middle;
use super::{begin_page, pieces};
use crate::screen::state::Screen;
use crate::screen::state::editor::Editor;
use crate::screen::state::look::Tint;

const KEYS: &str = "\
Arrows or a click choose a square.
A letter puts a piece there, a capital one for White.

Space  empties the square
Tab    changes the side to move
0      empties the board
1      sets up the start
";

/// Draws it, and tells where each square is.
pub fn draw(screen: &Screen, editor: &Editor, frame: &mut Frame) -> Vec<(Rect, Site)> {
    let (game, look) = (editor.game(), screen.look);
    let Some(places) = begin_page(screen, game, "Set up a position", frame) else {
        return Vec::new();
    };
    let (sites, buffer) = (places.grid.sites(places.board), frame.buffer_mut());
    for (area, square) in sites
        .iter()
        .filter_map(|&(area, site)| Some((area, site.square()?)))
    {
        let (is_dark, is_chosen) = (
            (square.file() + square.rank()) % 2 == 0,
            square == editor.cursor,
        );
        let fill = if game.holes() & square.bit() == 0 {
            look.shade(is_dark)
        } else {
            HOLE
        };
        let style = look.square(
            if is_chosen {
                Tint::Selected
            } else {
                Tint::Plain
            },
            is_dark,
        );
        for point in area.positions() {
            buffer[point].set_char(fill).set_style(style);
        }
        if let Some(piece) = editor.cells[square.index()] {
            pieces::draw(piece, game, look, area, buffer);
        }
        if is_chosen {
            buffer[(area.left(), middle(area).1)].set_char('[');
            buffer[(area.right() - 1, middle(area).1)].set_char(']');
        }
    }
    places.grid.draw_labels(places.board, buffer);

    let mut lines = vec![
        format!("{} to move", editor.mover).bold().into(),
        Line::default(),
    ];
    lines.extend(KEYS.split('\n').map(Line::from));
    let kinds = game.kinds().rev().map(|kind| game.piece(kind));
    lines.extend(kinds.map(|it| {
        printable(&format!(
            "{}  {}",
            it.letter().to_ascii_uppercase(),
            it.name()
        ))
        .into()
    }));
    frame.render_widget(
        Paragraph::new(lines).wrap(Wrap { trim: true }),
        places.panel,
    );
    let error = Paragraph::new(printable(editor.error.as_deref().unwrap_or_default()).bold());
    frame.render_widget(
        error.wrap(Wrap { trim: true }),
        places.message.inner(Margin::new(1, 0)),
    );
    frame.render_widget(" Enter done   Esc cancel".bold(), places.keys);
    sites
}
