//! Under the board: the message or what is being typed, and the keys.

use cellchess_rules::{Kind, printable};
use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use crate::play::Request;
use crate::screen::state::Screen;
use crate::screen::state::command::{Command, Key};

/// Draws both, and tells where each key's name is.
pub fn draw(screen: &Screen, message: Rect, keys: Rect, frame: &mut Frame) -> Vec<(Rect, Command)> {
    let message = message.inner(Margin::new(1, 0));
    let line = match &screen.typed {
        Some(typed) => {
            let prompt = Line::from(format!("> {}", printable(typed)).bold());
            frame.set_cursor_position((message.x + prompt.width() as u16, message.y));
            match screen.command(typed) {
                Some((name, _)) => {
                    prompt + Span::from(format!("    Enter: {name}. Or go on typing a move."))
                }
                None if is_playable(screen, typed) => prompt + Span::from("    Enter plays it."),
                None => prompt,
            }
        }
        None => status_line(screen),
    };
    frame.render_widget(Paragraph::new(line).wrap(Wrap { trim: true }), message);

    let mut buttons = Vec::new();
    let mut x = keys.x + 1;
    for Key(key, name, command, _) in fitting(screen, keys.width) {
        let label = Line::from(vec![key.bold(), format!(" {name}").into()]);
        let place = Rect::new(x, keys.y, label.width() as u16, 1).intersection(keys);
        x += label.width() as u16 + 2;
        frame.render_widget(label, place);
        buttons.push((place, command));
    }
    buttons
}

/// The keys that the bar has room for. The others still work, and the help has them all.
fn fitting(screen: &Screen, width: u16) -> Vec<Key> {
    let mut keys = Vec::from_iter(screen.commands());
    let needed = |keys: &[Key]| {
        keys.iter()
            .map(|key| key.0.chars().count() + key.1.len() + 3)
            .sum::<usize>()
    };
    while needed(&keys) > width.into()
        && let Some(index) = (0..keys.len())
            .filter(|&it| keys[it].3 > 0)
            .max_by_key(|&it| keys[it].3)
    {
        keys.remove(index);
    }
    keys
}

fn is_playable(screen: &Screen, typed: &str) -> bool {
    screen.is_persons_turn()
        && matches!(
            Request::parse(typed, screen.position()),
            Ok(Request::Move(_))
        )
}

fn status_line(screen: &Screen) -> Line<'static> {
    if let Some(offer) = &screen.offer {
        // The keys come first, since a narrow window cuts the end off.
        let what = format!(
            " Esc does not. This game is kept. Pasted: {}.",
            printable(&offer.description())
        );
        return Line::from(vec!["Enter loads the paste.".bold(), what.into()]);
    }
    if let Some(menu) = &screen.menu {
        let entry = &menu.entries[menu.current];
        let state = if entry.moves.is_empty() {
            "Not possible now."
        } else {
            "Esc cancels."
        };
        return format!("{} {state}", entry.note)
            .trim_start()
            .to_owned()
            .into();
    }
    let mut line = Line::default();
    let (position, mover) = (screen.position(), screen.position().side_to_move());
    if screen.is_in_game() && screen.session.outcome().is_some() {
        line += format!("\u{a0}{}\u{a0}", screen.session.result_line()).reversed();
        if let Some(news) = &screen.session.rating_news {
            line += format!(" {}", printable(news)).bold();
        }
    } else if position.in_check() && position.outcome().is_none() {
        line += "Check!".bold();
    } else if position.royal_is_attacked(mover) && position.outcome().is_none() {
        let royal = printable(position.game().piece(Kind::KING).name());
        line += format!("{mover}'s {royal} is attacked!").bold();
    }
    if let Some(error) = screen.session.save_error() {
        line += format!(" Warning: {}.", printable(error)).bold();
    }
    let gap = if line.spans.is_empty() { "" } else { " " };
    let criticism = screen
        .review
        .as_ref()
        .filter(|_| screen.message.is_empty())
        .and_then(|it| it.criticism());
    line + Span::from(format!(
        "{gap}{}",
        printable(criticism.as_ref().unwrap_or(&screen.message))
    ))
}
