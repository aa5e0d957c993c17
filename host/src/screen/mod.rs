//! The game on the full screen.
//!
//! ```text
//! keys, mouse ─► Screen ─► view      `Screen` is all the state, and knows no terminal.
//!                 │  ▲
//!            Task ▼  │ News
//!                thinker             a thread that owns the engine, so the screen never waits
//! ```

mod chip;
mod clocks;
mod keys;
mod menu;
mod mouse;
mod selection;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod thinker;
mod turns;
mod view;

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyEventKind};

use crate::play::{Opponent, Sitting};
use state::Screen;
use terminal::FullScreen;
use thinker::Thinker;
pub use view::Look;

/// How long the screen waits for a key before it looks at the clocks and the thinker.
const TICK: Duration = Duration::from_millis(40);
/// How often it is drawn when nothing happens.
const REST: Duration = Duration::from_millis(200);

/// Plays until the person quits. However that ends, the terminal is left as it was.
pub fn play(sitting: &mut Sitting, opponent: Opponent, look: Look) -> anyhow::Result<()> {
    let device = opponent.engine.device().description();
    let (thinker, tasks) = Thinker::start(opponent);
    let mut terminal = FullScreen::enter()?;
    let mut screen = Screen::new(sitting, tasks, device, look);
    let (mut ticked, mut drawn) = (Instant::now(), None::<Instant>);

    while !screen.has_quit && !terminal.is_told_to_end() {
        if drawn.is_none_or(|drawn| drawn.elapsed() >= REST) {
            terminal.draw(|frame| view::draw(&mut screen, frame))?;
            drawn = Some(Instant::now());
        }
        let mut patience = TICK;
        while !screen.has_quit
            && let Some(event) = terminal.event(std::mem::take(&mut patience))?
        {
            match event {
                Event::Key(key) if key.kind != KeyEventKind::Release => screen.on_key(key),
                Event::Mouse(mouse) => screen.on_mouse(mouse),
                _ => {}
            }
            drawn = None;
        }
        while let Some(news) = thinker.news()? {
            screen.on_news(news);
            drawn = None;
        }
        screen.on_time(std::mem::replace(&mut ticked, Instant::now()).elapsed());
    }
    Ok(())
}
