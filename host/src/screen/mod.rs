//! The full screen: a game, the review of one, or puzzles, all on one board.
//!
//! ```text
//! terminal ─► input ─► control ───► state ─► view     `state` knows no terminal.
//!                                    │  ▲
//!                               Task ▼  │ Update
//!                               engine_thread        owns the engine, so the screen never waits
//! ```

mod control;
mod engine_thread;
mod input;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod view;

use std::time::{Duration, Instant};

use cellchess::device::Design;
use cellchess::engine::Engine;

use crate::coach::{Method, Scorecard};
use crate::play::GameSession;
pub use control::Opening;
use engine_thread::EngineThread;
use input::Input;
use state::Screen;
pub use state::look::Look;
use terminal::FullScreen;

/// How long the screen waits for a key before it looks at the clocks and the engine.
const POLL_INTERVAL: Duration = Duration::from_millis(25);
/// How often it is drawn when nothing happens.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Runs until the person quits, and gives the score of the last puzzles. However it ends, the
/// terminal is left as it was.
pub fn run(
    session: &mut GameSession,
    engine: Engine,
    look: Look,
    opening: Opening,
) -> anyhow::Result<Option<Scorecard>> {
    let (device, reviewer) = (engine.device().description(), engine.reviewer()?);
    let judge = reviewer.as_ref().unwrap_or(&engine);
    let (review_device, review_method) = (judge.device().description(), Method::usual(judge));
    let mut design = Design::new(1, engine.device().evaluator());
    design.network = engine.network_for(session.position().game());
    let (engine, tasks) = EngineThread::start(engine, reviewer);
    let mut terminal = FullScreen::enter()?;
    let mut screen = Screen::new(session, tasks, device, review_method, look);
    screen.review_device = review_device;
    screen.chip.design = Some(design);
    screen.open(opening);
    let (mut ticked, mut drawn) = (Instant::now(), None::<Instant>);

    while !screen.has_quit && !terminal.is_told_to_end() {
        if drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW_INTERVAL) {
            terminal.draw(|frame| view::draw(&mut screen, frame))?;
            drawn = Some(Instant::now());
        }
        let mut next = terminal.input(POLL_INTERVAL)?;
        // Before any move is made, so that the time goes to the side that used it.
        screen.on_time(std::mem::replace(&mut ticked, Instant::now()).elapsed());
        while let Some(input) = next.filter(|_| !screen.has_quit) {
            match input {
                Input::Key(key) => screen.on_key(key),
                Input::Mouse(mouse) => screen.on_mouse(mouse),
                Input::Paste(text) => screen.on_paste(&text),
                Input::Burst(text) => screen.on_burst(&text),
                Input::Resize => {}
            }
            (next, drawn) = (terminal.input(Duration::ZERO)?, None);
        }
        while let Some(update) = engine.update()? {
            screen.on_update(update);
            drawn = None;
        }
    }
    screen.leave_study();
    Ok(screen.last_score.take())
}
