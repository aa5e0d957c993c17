//! Under the board: the message or what is being typed, and the keys.

use cellchess_rules::printable;
use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use crate::play::Request;
use crate::screen::command::Command;
use crate::screen::state::Screen;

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
    let roomy = screen.commands().map(|it| it.1.len() + 4).sum::<usize>() <= keys.width.into();
    for (key, name, command) in screen.commands() {
        let label = Line::from(vec![key.to_string().bold(), format!(" {name}").into()]);
        let place = Rect::new(x, keys.y, label.width() as u16, 1).intersection(keys);
        x += label.width() as u16 + 1 + u16::from(roomy);
        frame.render_widget(label, place);
        buttons.push((place, command));
    }
    buttons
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
    if screen.session.outcome().is_some() {
        line += format!("\u{a0}{}\u{a0}", screen.session.result_line()).reversed();
    } else if screen.position().in_check() {
        line += "Check!".bold();
    }
    if let Some(error) = screen.session.save_error() {
        line += format!(" Warning: {}.", printable(error)).bold();
    }
    let gap = if line.spans.is_empty() { "" } else { " " };
    line + Span::from(format!("{gap}{}", printable(&screen.message)))
}
