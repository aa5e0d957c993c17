//! How the array finds the moves of the root.
//!
//! The hardware overlaps its stages: it picks the next victim before it has done with this one.
//! Here each stage waits until its move is made, so that the steps come in the order of cause.

use cellchess_hdl::job::layout::move_of;
use cellchess_rules::{Move, Square};

use super::tap::Tap;
use crate::SimError;

/// One thing that the array or its arbiter did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// When, counted from the first cycle of the search.
    pub cycle: u32,
    /// What.
    pub activity: Activity,
}

/// Sets of cells are bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Activity {
    /// The `senders` transmit along their ways to capture, or else to move.
    Forward {
        capturing: bool,
        senders: u64,
        reached: u64,
    },
    /// In check, the royal transmits backwards, and the checkers and the cells between answer.
    Evade { royal: u64, answers: u64 },
    /// Cells that were reached bid, and the dearest wins.
    Victim { bidders: u64, winner: Square },
    /// The victim's cell transmits backwards, and the pieces that reach it answer.
    Backward { beacon: Square, answers: u64 },
    /// Those that have not gone there yet bid, and the cheapest wins. `legal` is its move, if so.
    Aggressor {
        bidders: u64,
        winner: Square,
        target: Square,
        legal: Option<Move>,
    },
    /// The sequencer offers castling itself.
    Castle {
        king: Square,
        rook: Square,
        legal: Option<Move>,
    },
}

const PASSES: [&str; 3] = ["judge", "make", "aim"];

/// Whether the [`Recorder`] reads this signal.
pub(super) fn is_needed(path: &str) -> bool {
    let is_choice = path.starts_with("array.mesh.cells$") && path.ends_with(".chosen");
    is_choice
        || matches!(
            path.split_once('.'),
            Some(("sequencer", "step" | "pointer"))
                | Some(("array", "pass" | "beacon" | "reached" | "reaching"))
                | Some(("generator", "arbiter.bidders" | "arbiter.square"))
                | Some(("mover", "play" | "arrival_code"))
                | Some(("tally", "is_node"))
        )
}

/// Watches a perft of one ply.
#[derive(Default)]
pub(super) struct Recorder {
    pub steps: Vec<Step>,
    cycle: u32,
    /// Stages that have run for a square to which no move has been made yet.
    waiting: Vec<(Square, Step)>,
    /// The last choice of an aggressor: its cycle and its bidders.
    choice: (u32, u64),
}

impl Recorder {
    pub fn watch(&mut self, tap: &Tap) -> Result<(), SimError> {
        let Some(step) = tap.hot("sequencer.step") else {
            return Ok(());
        };
        if tap.get("sequencer.pointer.ply")? == 0 {
            self.at_root(step, tap)?;
        } else if step == "judge"
            && tap.get("tally.is_node")? == 1
            && let Some(Activity::Aggressor { legal, .. } | Activity::Castle { legal, .. }) =
                self.steps.last_mut().map(|step| &mut step.activity)
        {
            *legal = move_of(tap.get("mover.arrival_code")? as u16);
        }
        self.cycle += 1;
        Ok(())
    }

    fn at_root(&mut self, step: &str, tap: &Tap) -> Result<(), SimError> {
        let (bidders, beacon) = (
            tap.get("generator.arbiter.bidders")?,
            tap.get("array.beacon")?,
        );
        let answers = tap.get("array.reaching")?;
        match step {
            // A later survey is that of a child, whose ply has yet to be pushed.
            "survey" if self.steps.is_empty() => self.forward(true, tap)?,
            "scan" => self.forward(false, tap)?,
            "judge" if tap.get("array.pass.shields")? == 1 => {
                self.waiting.clear();
                self.steps.push(self.now(Activity::Evade {
                    royal: beacon,
                    answers,
                }));
                return Ok(());
            }
            "choose" => self.choice = (self.cycle, bidders),
            "make" => self.made(tap)?,
            _ => {}
        }
        if bidders != 0 && (PASSES.contains(&step) || matches!(step, "weigh" | "prime")) {
            let winner = square(tap, "generator.arbiter.square")?;
            self.wait(winner, Activity::Victim { bidders, winner });
        }
        if let Some(beacon) = Square::each(beacon)
            .next()
            .filter(|_| PASSES.contains(&step))
        {
            self.wait(beacon, Activity::Backward { beacon, answers });
        }
        Ok(())
    }

    fn forward(&mut self, capturing: bool, tap: &Tap) -> Result<(), SimError> {
        let mut senders = 0;
        for cell in 0..64 {
            senders |= tap.get(&format!("array.mesh.cells${cell}.chosen"))? << cell;
        }
        let reached = tap.get("array.reached")?;
        self.waiting.clear();
        self.steps.push(self.now(Activity::Forward {
            capturing,
            senders,
            reached,
        }));
        Ok(())
    }

    fn made(&mut self, tap: &Tap) -> Result<(), SimError> {
        let (from, to) = (
            square(tap, "mover.play.from")?,
            square(tap, "mover.play.to")?,
        );
        let ((cycle, bidders), legal) = (self.choice, None);
        let activity = if tap.get("mover.play.castles")? == 1 {
            Activity::Castle {
                king: from,
                rook: to,
                legal,
            }
        } else {
            let stages = self.waiting.extract_if(.., |(square, _)| *square == to);
            self.steps.extend(stages.map(|(_, step)| step));
            Activity::Aggressor {
                bidders,
                winner: from,
                target: to,
                legal,
            }
        };
        self.steps.push(Step { cycle, activity });
        Ok(())
    }

    /// A stage is repeated until the one after it is free, and its first run is the one shown.
    fn wait(&mut self, square: Square, activity: Activity) {
        if !self
            .waiting
            .iter()
            .any(|(_, step)| step.activity == activity)
        {
            self.waiting.push((square, self.now(activity)));
        }
    }

    fn now(&self, activity: Activity) -> Step {
        Step {
            cycle: self.cycle,
            activity,
        }
    }
}

fn square(tap: &Tap, path: &str) -> Result<Square, SimError> {
    Ok(Square::from_index(tap.get(path)? as u8))
}
