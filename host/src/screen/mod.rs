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
mod input;
mod keys;
mod look;
mod menu;
mod mouse;
mod offer;
mod paste;
mod selection;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod turns;
mod view;

use std::time::{Duration, Instant};

use cellchess::device::Design;

use crate::play::{GameSession, Opponent};
use engine_thread::EngineThread;
use input::Input;
pub use look::Look;
use state::Screen;
use terminal::FullScreen;

/// How long the screen waits for a key before it looks at the clocks and the engine.
const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// How often it is drawn when nothing happens.
const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

/// Plays until the person quits. However that ends, the terminal is left as it was.
/// A `remark` takes the place of the first message.
pub fn play(
    session: &mut GameSession,
    opponent: Opponent,
    look: Look,
    remark: Option<String>,
) -> anyhow::Result<()> {
    let device = opponent.engine.device().description();
    let mut design = Design::new(1, opponent.engine.device().evaluator());
    design.network = opponent.engine.network_for(session.position().game());
    let (engine, tasks) = EngineThread::start(opponent);
    let mut terminal = FullScreen::enter()?;
    let mut screen = Screen::new(session, tasks, device, look);
    screen.chip.design = Some(design);
    if let Some(remark) = remark {
        screen.message = remark;
    }
    let (mut ticked, mut drawn) = (Instant::now(), None::<Instant>);

    while !screen.has_quit && !terminal.is_told_to_end() {
        if drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW_INTERVAL) {
            terminal.draw(|frame| view::draw(&mut screen, frame))?;
            drawn = Some(Instant::now());
        }
        let mut timeout = POLL_INTERVAL;
        while !screen.has_quit
            && let Some(input) = terminal.input(std::mem::take(&mut timeout))?
        {
            match input {
                Input::Key(key) => screen.on_key(key),
                Input::Mouse(mouse) => screen.on_mouse(mouse),
                Input::Paste(text) => screen.on_paste(&text),
                Input::Burst(text) => screen.on_burst(&text),
                Input::Resize => {}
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
