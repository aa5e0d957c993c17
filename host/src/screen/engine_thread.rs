//! The thread that talks to the fabric.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use anyhow::bail;
use cellchess::engine::{Analysis, Engine, Limits};
use cellchess_rules::{History, Move};

use crate::coach::{Attempt, Dealt, PuzzleSet, Ruling};
use crate::play::opponent::Question;

/// How long leaving waits for the device to be closed. A slow simulator may be in mid-step.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

pub enum Task {
    NewGame,
    Choose(Question),
    Analyse(History, Limits),
    Deal(Box<PuzzleSet>),
    Try(Box<Attempt>, Move),
}

pub enum Event {
    Progress(Analysis),
    Chosen(Move, Analysis),
    Analysed(Analysis),
    /// How the search of a game for mistakes is going.
    Sifted(String),
    Dealt(Box<PuzzleSet>, Dealt),
    Ruled(Box<Attempt>, Move, Ruling),
}

pub type Order = (SearchHandle, Task);
pub type Update = (SearchHandle, Event);

/// Names one task, and stops it.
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
    /// A `reviewer` does all but play.
    pub fn start(mut engine: Engine, mut reviewer: Option<Engine>) -> (Self, Sender<Order>) {
        let (sender, tasks) = channel();
        let (reporter, updates) = channel();
        std::thread::spawn(move || {
            let tell = |update| drop(reporter.send(Ok(update)));
            let ending =
                tasks
                    .iter()
                    .try_for_each(|order: Order| match (&mut reviewer, &order.1) {
                        (None, _) | (_, Task::Choose(_)) => perform(&mut engine, order, &tell),
                        (Some(reviewer), Task::NewGame) => {
                            reviewer.new_game()?;
                            perform(&mut engine, order, &tell)
                        }
                        (Some(reviewer), _) => perform(reviewer, order, &tell),
                    });
            drop(engine);
            if let Err(error) = ending {
                drop(reporter.send(Err(error)));
            }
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

pub fn perform(
    engine: &mut Engine,
    (handle, task): Order,
    tell: &impl Fn(Update),
) -> anyhow::Result<()> {
    let (stop, tell) = (&*handle.0, |event| tell((handle.clone(), event)));
    let progress = |so_far: &Analysis| tell(Event::Progress(so_far.clone()));
    match task {
        Task::NewGame => engine.new_game()?,
        Task::Choose(question) => {
            let (mv, found) = question.ask(engine, stop, progress)?;
            tell(Event::Chosen(mv, found));
        }
        // A key that is held down orders many, and stops all but the last.
        Task::Analyse(..) if stop.load(Relaxed) => {}
        Task::Analyse(history, limits) => {
            let found = engine.search(
                history.position(),
                history.earlier(),
                &limits,
                stop,
                progress,
            )?;
            tell(Event::Analysed(found));
        }
        Task::Deal(mut set) => {
            let dealt = set.deal(engine, stop, |news| tell(Event::Sifted(news)))?;
            tell(Event::Dealt(set, dealt));
        }
        Task::Try(mut attempt, mv) => {
            let ruling = attempt.try_move(mv, engine)?;
            tell(Event::Ruled(attempt, mv, ruling));
        }
    }
    Ok(())
}
