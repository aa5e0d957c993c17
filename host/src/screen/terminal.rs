//! Takes the terminal over, and always gives it back.

use std::io::{self, BufWriter, Stdout, stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use cellchess_platform::termination;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::{Frame, Terminal};

use super::input::{self, Input};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// crossterm never returns from reading a terminal that has been closed, so a thread does it. That
/// outlives a screen, and serves the next too.
static INPUTS: LazyLock<Mutex<Receiver<io::Result<Input>>>> = LazyLock::new(|| {
    let (sender, inputs) = channel();
    std::thread::spawn(move || input::forward(&sender));
    Mutex::new(inputs)
});

pub struct FullScreen {
    /// Its own `drop` panics if the terminal has been closed, and `restore` does that work.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    signalled: Arc<AtomicBool>,
}

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        let signalled = termination::defer()?;
        // A panic's message would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));

        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::new(stdout())))?;
        let taken = Self {
            terminal: ManuallyDrop::new(terminal),
            signalled,
        };
        IS_TAKEN.store(true, Relaxed);
        terminal::enable_raw_mode()?;
        execute!(
            stdout(),
            EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All),
            EnableMouseCapture
        )?;
        // An old Windows console refuses this, and its pastes come as bursts.
        let _ = execute!(stdout(), EnableBracketedPaste);
        LazyLock::force(&INPUTS);
        Ok(taken)
    }

    /// The next key, paste, click or resize, if one comes within `timeout`.
    pub fn input(&self, timeout: Duration) -> io::Result<Option<Input>> {
        let inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.recv_timeout(timeout).ok().transpose()
    }

    /// Whether a signal has asked the program to end.
    pub fn is_told_to_end(&self) -> bool {
        self.signalled.load(Relaxed)
    }

    pub fn draw(&mut self, view: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(view).map(drop)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Relaxed) {
        // A terminal that refuses these has gone.
        let _ = execute!(
            stdout(),
            DisableMouseCapture,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = execute!(stdout(), DisableBracketedPaste);
        let _ = terminal::disable_raw_mode();
    }
}
