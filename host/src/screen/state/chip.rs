//! The window into the chip: what has been read from the hardware, and which step is shown.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use cellchess::device::{Design, Evaluator};
use cellchess_evaluation::{Network, Scorer};
use cellchess_rules::{History, Position};
use cellchess_sim::probe::{Sight, Window};
use ratatui::crossterm::event::KeyCode;

#[derive(Default)]
pub struct Chip {
    /// What the game's cores have. Without it the window shows terms.
    pub design: Option<Design>,
    window: Arc<Mutex<Window>>,
    coming: Option<Receiver<Result<Sight, String>>>,
    pub position: Option<Position>,
    /// None until the simulator has finished.
    pub sight: Option<Result<Sight, String>>,
    /// The array's steps come first, and then the tree's levels.
    pub step: usize,
}

impl Chip {
    /// Starts the simulator on the game's position, unless that is the one on show.
    pub fn look_at(&mut self, history: &History) {
        if self.position.as_ref() == Some(history.position()) {
            return;
        }
        let (position, before) = (
            history.position().clone(),
            history.earlier().last().cloned(),
        );
        let ((sender, coming), window) = (channel(), Arc::clone(&self.window));
        (self.position, self.coming) = (Some(position.clone()), Some(coming));
        (self.sight, self.step) = (None, 0);
        let mut design = self
            .design
            .clone()
            .unwrap_or(Design::new(1, Evaluator::Terms));
        // Another game may have come on the board since the device was opened.
        let (game, evaluator) = (position.game(), design.evaluator);
        design.network = (design
            .network
            .filter(|it| it.check(game, evaluator).is_ok()))
        .or_else(|| Network::built_in(game, evaluator));
        std::thread::spawn(move || {
            let scorer = Scorer::new(design.evaluator, design.network.as_deref(), &position);
            let sight = window
                .lock()
                .ok()?
                .look(&scorer, &position, before.as_ref());
            sender.send(sight.map_err(|error| error.to_string())).ok()
        });
    }

    pub fn listen(&mut self) {
        if let Some(sight) = self
            .coming
            .as_ref()
            .and_then(|coming| coming.try_recv().ok())
        {
            self.sight = Some(sight);
        }
    }

    /// Tells whether the key is one of the window's.
    pub fn on_key(&mut self, key: KeyCode) -> bool {
        let (tree, count) = match &self.sight {
            Some(Ok(sight)) => (sight.steps.len(), sight.steps.len() + sight.levels.len()),
            _ => (0, 1),
        };
        self.step = match key {
            KeyCode::Right | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ') => {
                (self.step + 1) % count
            }
            KeyCode::Left | KeyCode::Up | KeyCode::Backspace => (self.step + count - 1) % count,
            KeyCode::Tab if self.step < tree => tree,
            KeyCode::Tab | KeyCode::Home => 0,
            KeyCode::End => count - 1,
            _ => return false,
        };
        true
    }
}
