//! How the array finds the moves of the root.
//!
//! The hardware overlaps its stages: it picks the next victim before it has done with this one.
//! Here each stage waits until its move is made, so that the steps come in the order of cause.

use cellchess_protocol::job::layout::move_of;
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
    /// The `senders` transmit along their ways.
    Forward {
        quest: Quest,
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

/// What a forward pass looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quest {
    /// The squares that the mover attacks.
    Captures,
    /// The squares that it can move to.
    QuietMoves,
    /// In check, the squares that the royal reaches.
    Flights,
}

/// Whether the [`Recorder`] reads this signal.
pub(super) fn is_needed(path: &str) -> bool {
    let is_a_cells_ways = path.starts_with("array.mesh.cells$") && path.ends_with(".ways");
    is_a_cells_ways
        || matches!(
            path.split_once('.'),
            Some(("sequencer", "step" | "pointer"))
                | Some(("array", "pass" | "beacon" | "reached" | "reaching"))
                | Some((
                    "generator",
                    "arbiter.bidders" | "planner.arbiter.bidders" | "planner.arbiter.square"
                ))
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
        let (beacon, answers) = (tap.get("array.beacon")?, tap.get("array.reaching")?);
        match step {
            // A later survey is that of a child, whose ply has yet to be pushed.
            "survey" if self.steps.is_empty() => self.forward(Quest::Captures, tap)?,
            "scan" if tap.get("array.pass.royal_only")? == 1 => {
                self.forward(Quest::Flights, tap)?
            }
            "scan" => self.forward(Quest::QuietMoves, tap)?,
            "judge" if tap.get("array.pass.shields")? == 1 => {
                self.waiting.clear();
                self.steps.push(self.now(Activity::Evade {
                    royal: beacon,
                    answers,
                }));
                return Ok(());
            }
            "choose" => self.choice = (self.cycle, tap.get("generator.arbiter.bidders")?),
            "make" => self.made(tap)?,
            _ => {}
        }
        let bidders = tap.get("generator.planner.arbiter.bidders")?;
        if bidders != 0 && matches!(step, "weigh" | "choose") {
            let winner = square(tap, "generator.planner.arbiter.square")?;
            self.wait(winner, Activity::Victim { bidders, winner });
        }
        if matches!(step, "judge" | "make" | "aim")
            && let Some(beacon) = Square::each(beacon).next()
        {
            self.wait(beacon, Activity::Backward { beacon, answers });
        }
        Ok(())
    }

    fn forward(&mut self, quest: Quest, tap: &Tap) -> Result<(), SimError> {
        let mut senders = 0;
        for cell in 0..64 {
            senders |= u64::from(tap.get(&format!("array.mesh.cells${cell}.ways"))? != 0) << cell;
        }
        let reached = tap.get("array.reached")?;
        self.waiting.clear();
        self.steps.push(self.now(Activity::Forward {
            quest,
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
