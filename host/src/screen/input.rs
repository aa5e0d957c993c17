//! Reads the terminal, and tells typing from pasting.
//!
//! Most terminals bracket a paste. The others send it as keys, faster than anyone types.

use std::io;
use std::sync::mpsc::Sender;
use std::time::Duration;

use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent,
};

/// Keys that follow each other within this time belong together. A held key repeats in about 30 ms.
const KEY_GAP: Duration = Duration::from_millis(10);
/// So many keys together are certainly a paste, whose next part a slow link may hold up for longer.
const CERTAIN_PASTE: usize = 16;
const PASTE_GAP: Duration = Duration::from_millis(150);

#[derive(Debug, PartialEq)]
pub enum Input {
    Key(KeyEvent),
    Mouse(MouseEvent),
    Resize,
    /// What the terminal marked as a paste.
    Paste(String),
    /// Text that came all at once: a paste, or typing that a slow link has bunched.
    Burst(String),
}

/// Sends all input, until reading fails or nobody listens.
pub fn forward(sender: &Sender<io::Result<Input>>) {
    let error = loop {
        match read_together() {
            Ok(events) => {
                if interpret(events)
                    .into_iter()
                    .any(|input| sender.send(Ok(input)).is_err())
                {
                    return;
                }
            }
            Err(error) => break error,
        }
    };
    let _ = sender.send(Err(error));
}

/// The next event and, if it is a key, all that follow without a pause. Ctrl-C never waits.
fn read_together() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    while matches!(events[0], Event::Key(_)) && !events.last().is_some_and(is_interrupt) {
        let gap = if events.len() < CERTAIN_PASTE {
            KEY_GAP
        } else {
            PASTE_GAP
        };
        // On a busy computer, one poll may run out of time before it has looked at all.
        if !(event::poll(gap / 2)? || event::poll(gap / 2)?) {
            break;
        }
        events.push(event::read()?);
    }
    Ok(events)
}

/// What events that came together mean.
fn interpret(mut events: Vec<Event>) -> Vec<Input> {
    events.retain(|event| !matches!(event, Event::Key(key) if key.kind == KeyEventKind::Release));
    let letters = Vec::from_iter(events.iter().filter_map(letter));
    let mut inputs = Vec::new();
    // Enter and Space among arrows steer the cursor.
    let is_steering = letters.len() < events.len() && letters.iter().all(|it| it.is_whitespace());
    if letters.len() > 1 && !is_steering {
        let mut text = String::new();
        for event in &events {
            match event {
                Event::Key(key) if key.code == KeyCode::Backspace => drop(text.pop()),
                _ => text.extend(letter(event)),
            }
        }
        inputs.push(Input::Burst(text));
        events.retain(|event| !matches!(event, Event::Key(_)) || is_interrupt(event));
    }
    inputs.extend(events.into_iter().filter_map(|event| match event {
        Event::Key(key) => Some(Input::Key(key)),
        Event::Mouse(mouse) => Some(Input::Mouse(mouse)),
        Event::Resize(..) => Some(Input::Resize),
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::FocusGained | Event::FocusLost => None,
    }));
    inputs
}

fn is_interrupt(event: &Event) -> bool {
    matches!(event, Event::Key(key) if key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL)
}

/// The character of a text that would arrive as this event.
fn letter(event: &Event) -> Option<char> {
    let Event::Key(key) = event else { return None };
    match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::Enter, _) => Some('\r'),
        (KeyCode::Char('j'), true) => Some('\n'),
        (KeyCode::Tab, _) => Some('\t'),
        (KeyCode::Char(letter), false) => Some(letter),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(codes: &[KeyCode]) -> Vec<Event> {
        Vec::from_iter(codes.iter().map(|&code| Event::Key(code.into())))
    }

    #[test]
    fn keys_that_spell_no_text_stay_keys() {
        use KeyCode::{Char, Enter, Up};
        for codes in [&[Char('u')][..], &[Enter, Up, Up, Char(' ')]] {
            let expected = Vec::from_iter(codes.iter().map(|&code| Input::Key(code.into())));
            assert_eq!(interpret(keys(codes)), expected);
        }
    }

    #[test]
    fn ctrl_c_is_the_only_key_that_survives_a_burst() {
        use KeyCode::{Backspace, Char, Enter, Up};
        let control = |letter| KeyEvent::new(Char(letter), KeyModifiers::CONTROL);
        let mut events = keys(&[Char('u'), Enter, Up, Char('x'), Backspace, Char('u')]);
        events.extend(['d', 'j', 'c'].map(control).map(Event::Key));
        assert_eq!(
            interpret(events),
            [Input::Burst("u\ru\n".into()), Input::Key(control('c'))]
        );
    }
}
