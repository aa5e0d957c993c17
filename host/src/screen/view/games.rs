//! The list of games.

use cellchess_rules::printable;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::layout::section;
use crate::play::library::MOST_GAMES;
use crate::screen::state::game_list::GameList;

const WIDTH: u16 = 100;

/// Draws it, and tells where each game is.
pub fn draw(list: &GameList, frame: &mut Frame) -> Vec<(Rect, usize)> {
    let area = frame
        .area()
        .centered_horizontally(Constraint::Length(WIDTH));
    let rows = [
        Constraint::Fill(1),
        Constraint::Length(2),
        Constraint::Length(1),
    ];
    let [games, note, keys] = Layout::vertical(rows).areas(area);
    let (count, current) = (list.entries.len(), list.entries.get(list.current));
    let block = section(&match count {
        0 => "No game is kept yet".into(),
        MOST_GAMES if list.is_given => format!("Game {} of the first {count}", list.current + 1),
        _ => format!("Game {} of {count}", list.current + 1),
    });
    let inner = block.inner(games);
    frame.render_widget(block, games);

    let first = list.current - list.current % usize::from(inner.height.max(1));
    let places = Vec::from_iter(inner.rows().zip(first..count));
    for &(row, index) in &places {
        let is_current = index == list.current;
        let text = list.entries[index].row(usize::from(area.width).saturating_sub(2));
        let line = Line::from(format!("{} {text}", if is_current { '▸' } else { ' ' }));
        frame.render_widget(if is_current { line.reversed() } else { line }, row);
    }
    let text = match &list.error {
        Some(error) => printable(error).bold(),
        None => printable(&current.map_or(String::new(), |it| it.path.display().to_string())).dim(),
    };
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), note);
    let choices = match current.map(|it| it.is_finished()) {
        None => "",
        Some(true) => "Enter review   ",
        Some(false) if list.is_given => "Enter review   P play on   ",
        Some(false) => "Enter resume   V review   ",
    };
    frame.render_widget(format!("{choices}Esc the board   Q quit").bold(), keys);
    places
}
