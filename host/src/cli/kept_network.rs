//! The network that is kept for a game. Only one that has beaten it takes its place.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Result;
use cellchess::engine::{Network, NetworkError};
use cellchess_platform::folder_of;
use cellchess_trainer::{Outcome, Plan};

/// Keeps the new network in `path` unless the one there holds its own, and tells whether it did.
pub fn challenge(path: &Path, plan: &Plan, outcome: &Outcome) -> Result<bool> {
    fs::create_dir_all(folder_of(path))?;
    // Trainings that end together take turns, so that the second meets the first's network.
    let turn = File::create(path.with_extension("lock"))?;
    let _ = turn.lock();
    let has_won = match Network::read(path) {
        Err(NetworkError::Io(error)) if error.kind() == ErrorKind::NotFound => true,
        Ok(kept) if plan.earlier.as_deref() == Some(&kept) => outcome.score > 0.5,
        kept => match kept.and_then(|it| it.check(&plan.game, it.evaluator()).map(|()| it)) {
            Ok(kept) => {
                notice!("playing a match against the kept network");
                let (score, games) = outcome.rematch(&plan.game, &kept)?;
                notice!("It scored {:.1}% of {games} games.", 100.0 * score);
                score > 0.5
            }
            Err(cause) => {
                notice!("warning: {} is left as it is: {cause}", path.display());
                false
            }
        },
    };
    if has_won {
        Network::FILE_KIND.write(path, outcome.network.to_bytes())?;
    }
    Ok(has_won)
}
