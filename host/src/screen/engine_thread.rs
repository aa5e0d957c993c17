//! The thread that talks to the fabric.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use anyhow::bail;
use cellchess::engine::Analysis;
use cellchess_rules::{History, Move};

use crate::play::Opponent;

/// How long leaving waits for the device to be closed. A slow simulator may be in mid-step.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

pub enum Task {
    Choose(History, SearchHandle),
    NewGame,
}

pub enum Update {
    Progress(SearchHandle, Analysis),
    Chosen(SearchHandle, Move, Analysis),
}

/// Names one search, and stops it.
#[derive(Clone, Default)]
pub struct SearchHandle(Arc<AtomicBool>);

impl SearchHandle {
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }
}

impl PartialEq for SearchHandle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The thread ends when the sender of its tasks is dropped.
pub struct EngineThread(Receiver<anyhow::Result<Update>>);

impl EngineThread {
    pub fn start(mut opponent: Opponent) -> (Self, Sender<Task>) {
        let (sender, tasks) = channel();
        let (reporter, updates) = channel();
        std::thread::spawn(move || {
            let tell = |update| drop(reporter.send(Ok(update)));
            let ending = tasks
                .iter()
                .try_for_each(|task| perform(&mut opponent, task, &tell));
            drop(opponent);
            ending.map_err(|error| reporter.send(Err(error)))
        });
        (Self(updates), sender)
    }

    /// The next update, if there is any yet.
    pub fn update(&self) -> anyhow::Result<Option<Update>> {
        match self.0.try_recv() {
            Ok(update) => update.map(Some),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => bail!("the engine has stopped"),
        }
    }
}

impl Drop for EngineThread {
    fn drop(&mut self) {
        while self.0.recv_timeout(CLOSE_TIMEOUT).is_ok() {}
    }
}

fn perform(opponent: &mut Opponent, task: Task, tell: &impl Fn(Update)) -> anyhow::Result<()> {
    match task {
        Task::NewGame => opponent.engine.new_game()?,
        Task::Choose(history, search) => {
            let progress =
                |so_far: &Analysis| tell(Update::Progress(search.clone(), so_far.clone()));
            let (mv, found) = opponent.choose(&history, &search.0, progress)?;
            tell(Update::Chosen(search, mv, found));
        }
    }
    Ok(())
}
