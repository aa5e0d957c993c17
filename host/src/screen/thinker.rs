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
const FAREWELL: Duration = Duration::from_secs(2);

pub enum Task {
    Choose(History, Ticket),
    NewGame,
}

pub enum News {
    Progress(Ticket, Analysis),
    Chosen(Ticket, Move, Analysis),
}

/// Names one search, and stops it.
#[derive(Clone, Default)]
pub struct Ticket(Arc<AtomicBool>);

impl Ticket {
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }
}

impl PartialEq for Ticket {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The thread ends when the sender of its tasks is dropped.
pub struct Thinker(Receiver<anyhow::Result<News>>);

impl Thinker {
    pub fn start(mut opponent: Opponent) -> (Self, Sender<Task>) {
        let (orders, tasks) = channel();
        let (reporter, news) = channel();
        std::thread::spawn(move || {
            let tell = |news| drop(reporter.send(Ok(news)));
            let ending = tasks
                .iter()
                .try_for_each(|task| perform(&mut opponent, task, &tell));
            drop(opponent);
            ending.map_err(|error| reporter.send(Err(error)))
        });
        (Self(news), orders)
    }

    /// The next news, if there is any yet.
    pub fn news(&self) -> anyhow::Result<Option<News>> {
        match self.0.try_recv() {
            Ok(news) => news.map(Some),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => bail!("the engine has stopped"),
        }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        while self.0.recv_timeout(FAREWELL).is_ok() {}
    }
}

fn perform(opponent: &mut Opponent, task: Task, tell: &impl Fn(News)) -> anyhow::Result<()> {
    match task {
        Task::NewGame => opponent.engine.new_game()?,
        Task::Choose(history, ticket) => {
            let progress = |so_far: &Analysis| tell(News::Progress(ticket.clone(), so_far.clone()));
            let (mv, found) = opponent.choose(&history, &ticket.0, progress)?;
            tell(News::Chosen(ticket, mv, found));
        }
    }
    Ok(())
}
