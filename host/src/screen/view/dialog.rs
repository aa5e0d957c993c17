//! The dialog that starts a game.

use cellchess_rules::printable;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Padding, Paragraph, Wrap};

use crate::screen::state::dialog::Dialog;
use crate::screen::state::hit_areas::HitAreas;

const SIZE: (u16, u16) = (70, 19);
const KEYS: [(&str, &str, Option<KeyCode>); 6] = [
    ("Enter", "play", Some(KeyCode::Enter)),
    ("↑↓", "choose", None),
    ("←→", "change", None),
    ("L", "games", Some(KeyCode::Char('L'))),
    ("Esc", "back", Some(KeyCode::Esc)),
    ("Q", "quit", Some(KeyCode::Char('Q'))),
];

/// `device` is what plays now.
pub fn draw(dialog: &Dialog, device: &str, hit_areas: &mut HitAreas, frame: &mut Frame) {
    let area = (frame.area()).centered(Constraint::Length(SIZE.0), Constraint::Length(SIZE.1));
    let block = Block::bordered()
        .title(" cellchess: a new game ".bold())
        .padding(Padding::new(2, 2, 1, 0));
    let [rows, note, remarks, keys] = Layout::vertical([
        Constraint::Length(6),
        Constraint::Length(4),
        Constraint::Fill(1),
        Constraint::Length(1),
    ])
    .areas(block.inner(area));
    frame.render_widget(block, area);

    for (index, (row, place)) in dialog.rows.iter().zip(rows.rows()).enumerate() {
        let widths = [13, 2, 26, 2].map(Constraint::Length);
        let [name, less, label, more] = Layout::horizontal(widths).areas(place);
        let is_current = index == dialog.current;
        let value = Line::from(printable(&row.choice().label)).centered();
        let pointer = if is_current { '▸' } else { ' ' };
        frame.render_widget(format!("{pointer} {}", row.name), name);
        frame.render_widget("‹", less);
        frame.render_widget(if is_current { value.reversed() } else { value }, label);
        frame.render_widget(" ›", more);
        hit_areas.entries.push((place, index));
        hit_areas
            .keys
            .extend([(less, KeyCode::Left), (label.union(more), KeyCode::Right)]);
    }

    let wrapped = |lines: Vec<Line<'static>>| Paragraph::new(lines).wrap(Wrap { trim: true });
    frame.render_widget(
        wrapped(vec![dialog.rows[dialog.current].choice().note.into()]),
        note,
    );
    let device = Line::from(format!("Ready now: {}.", printable(device))).dim();
    frame.render_widget(
        wrapped(vec![printable(&dialog.remark).into(), device]),
        remarks,
    );

    let mut x = keys.x;
    for (key, name, code) in KEYS {
        let label = Line::from(vec![key.bold(), format!(" {name}").into()]);
        let place = Rect::new(x, keys.y, label.width() as u16, 1).intersection(keys);
        x += label.width() as u16 + 2;
        frame.render_widget(label, place);
        hit_areas.keys.extend(code.map(|code| (place, code)));
    }
}
