//! The game on the full screen.
//!
//! ```text
//! terminal ─► keys, mouse, paste ─► Screen ─► view    `Screen` is all the state, and knows no terminal.
//!                                    │  ▲
//!                               Task ▼  │ Update
//!                               engine_thread        owns the engine, so the screen never waits
//! ```

mod chip;
mod command;
mod engine_thread;
mod hit_areas;
mod keys;
mod look;
mod menu;
mod mouse;
mod selection;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod turns;
mod view;

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyEventKind};

use crate::play::{GameSession, Opponent};
use engine_thread::EngineThread;
pub use look::Look;
use state::Screen;
use terminal::FullScreen;

/// How long the screen waits for a key before it looks at the clocks and the engine.
const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// How often it is drawn when nothing happens.
const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

/// Plays until the person quits. However that ends, the terminal is left as it was.
pub fn play(session: &mut GameSession, opponent: Opponent, look: Look) -> anyhow::Result<()> {
    let device = opponent.engine.device().description();
    let (engine, tasks) = EngineThread::start(opponent);
    let mut terminal = FullScreen::enter()?;
    let mut screen = Screen::new(session, tasks, device, look);
    let (mut ticked, mut drawn) = (Instant::now(), None::<Instant>);

    while !screen.has_quit && !terminal.is_told_to_end() {
        if drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW_INTERVAL) {
            terminal.draw(|frame| view::draw(&mut screen, frame))?;
            drawn = Some(Instant::now());
        }
        let mut timeout = POLL_INTERVAL;
        while !screen.has_quit
            && let Some(event) = terminal.event(std::mem::take(&mut timeout))?
        {
            match event {
                Event::Key(key) if key.kind != KeyEventKind::Release => screen.on_key(key),
                Event::Mouse(mouse) => screen.on_mouse(mouse),
                _ => {}
            }
            drawn = None;
        }
        while let Some(update) = engine.update()? {
            screen.on_update(update);
            drawn = None;
        }
        screen.on_time(std::mem::replace(&mut ticked, Instant::now()).elapsed());
    }
    Ok(())
}
