use rust_hdl::prelude::*;

use super::agenda::Choice;
use super::passes::Passes;
use super::screen::Strike;
use crate::array::{Arbiter, Decoder, Kind, KindPlanes, Pass, Planes, Square, SquareSet};
use crate::parts::{Fixed, Stack, StackPointer};
use crate::search::node::Node;
use crate::search::position::Rules;
use crate::search::sequencer::Step;

/// The square that the next backward pass starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Aim {
    pub valid: Bit,
    pub square: Square,
    pub kind: Kind,
    /// It is reached by moving, not by capturing.
    pub quiet: Bit,
    /// It is not one of the targets, but a hint's square or that of en passant.
    pub probing: Bit,
    pub hinted: Bit,
    pub en_passant: Bit,
}

/// The square that the sources reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Victim {
    pub square: Square,
    pub kind: Kind,
    pub guarded: Bit,
    pub en_passant: Bit,
}

/// What the generator has left.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Supply {
    pub has_offer: Bit,
    pub has_victim: Bit,
    /// No victim is left that is worth more than a pawn.
    pub down_to_pawns: Bit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Frame {
    /// The squares still to be moved to, `aim` among them.
    targets: SquareSet,
    /// The pieces that reach `victim` and have not gone there yet.
    sources: SquareSet,
    /// The squares that the other side attacks.
    guarded: SquareSet,
    aim: Aim,
    victim: Victim,
}

/// Gives a node's moves one at a time: the dearest victim first, by the cheapest aggressor.
///
/// ```text
/// forward pass ─► targets ─► arbiter ─► aim ─► backward pass ─► sources ─► arbiter ─► offer
/// ```
///
/// The stages overlap. While one move is made, the array already finds who takes the next victim
/// and the arbiter picks the one after that, so a move is ready as soon as the search is back.
#[derive(LogicBlock, Default)]
pub(crate) struct Generator {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub pointer: Signal<In, StackPointer>,
    pub rules: Signal<In, Rules>,
    pub node: Signal<In, Node>,
    pub black_to_move: Signal<In, Bit>,

    pub planes: Signal<In, Planes>,
    pub kinds: Signal<In, KindPlanes>,
    pub pass: Signal<Out, Pass>,
    pub beacon: Signal<Out, SquareSet>,
    pub reached: Signal<In, SquareSet>,
    pub reaching: Signal<In, SquareSet>,
    pub threatened: Signal<In, SquareSet>,

    /// In `weigh`: both sides' attacks go out, and check comes back.
    pub by_mover: Signal<Out, SquareSet>,
    pub by_other: Signal<Out, SquareSet>,
    /// They must stay while the leaves are listed.
    pub keeps_attacks: Signal<In, Bit>,
    pub in_check: Signal<In, Bit>,
    pub royal: Signal<In, Square>,
    /// In `judge`: a hint comes before the first victim.
    pub has_hint: Signal<In, Bit>,
    pub en_passant_is_due: Signal<In, Bit>,
    /// In `choose`.
    pub supply: Signal<Out, Supply>,
    pub choice: Signal<In, Choice>,
    pub offer_square: Signal<Out, Square>,
    pub offer_kind: Signal<Out, Kind>,
    pub victim: Signal<Out, Victim>,
    /// What `victim` will be in the next cycle.
    pub next_victim: Signal<Out, Victim>,
    /// In `make` and `aim`: the square that the move starts from.
    pub from: Signal<In, Square>,
    pub strike: Signal<In, Strike>,

    now: DFF<Frame>,
    stack: Stack<Frame>,
    /// The answer of the last forward pass.
    reach: DFF<SquareSet>,
    passes: Passes,
    arbiter: Arbiter,
    origin: Decoder,
    spent: Decoder,

    aim: Signal<Local, Aim>,
    next_aim: Signal<Local, Aim>,
    evading: Signal<Local, Bit>,
    answers_check: Signal<Local, Bit>,
    allowed: Signal<Local, SquareSet>,
    wanted: Signal<Local, SquareSet>,
    pushes: Signal<Local, SquareSet>,
    bidders: Signal<Local, SquareSet>,
    found: Signal<Local, SquareSet>,
    guarded: Signal<Local, Bit>,
    rest: Signal<Local, SquareSet>,
    advancing: Signal<Local, Bit>,
    everywhere: Fixed<64, { u64::MAX }>,
}

impl Logic for Generator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, reach);
        clock!(self, clock, stack);
        self.stack.pointer.next = self.pointer.val();
        self.stack.current.next = self.now.q.val();
        self.aim.next = self.now.q.val().aim;
        self.victim.next = self.now.q.val().victim;
        self.by_mover.next = self.reach.q.val();
        self.by_other.next = self.now.q.val().guarded;
        self.supply.next.has_offer = self.now.q.val().sources.any();
        self.supply.next.has_victim = self.aim.val().valid;
        self.supply.next.down_to_pawns = !(self.aim.val().kind & 6).any();
        self.evading.next = self.node.val().in_check && self.rules.val().strict;
        self.origin.square.next = self.from.val();
        self.origin.enable.next = true;

        // 1. The array's pass.
        self.passes.step.next = self.step.val();
        self.passes.black_to_move.next = self.black_to_move.val();
        self.passes.evading.next = self.evading.val();
        self.passes.double_step.next = self.rules.val().double_step;
        self.passes.aim.next = self.aim.val();
        self.passes.planes.next = self.planes.val();
        self.pass.next = self.passes.pass.val();
        self.beacon.next = self.passes.beacon.val();
        if self.step.val().survey
            || self.step.val().scan
            || self.step.val().weigh && !self.keeps_attacks.val()
        {
            self.reach.d.next = self.reached.val() | self.passes.double_step_targets.val();
        }
        if self.step.val().survey {
            self.now.d.next.guarded = self.threatened.val();
        }

        // 2. Who may go where a backward pass aims.
        self.guarded.next = (self.beacon.val() & self.by_other.val()).any();
        self.allowed.next = !self.planes.val().royals;
        if self.aim.val().en_passant || self.aim.val().quiet && self.node.val().quiescent {
            self.allowed.next = self.planes.val().pawns;
        } else if !self.rules.val().strict || !self.guarded.val() || self.pass.val().shields {
            self.allowed.next = self.planes.val().royals;
            // An empty square that is not attacked blocks no check.
            if !self.evading.val() || !self.aim.val().quiet {
                self.allowed.next = self.everywhere.val();
            }
        }
        if self.aim.val().hinted {
            self.allowed.next = self.allowed.val() & self.origin.set.val();
        }
        self.found.next =
            (self.reaching.val() | self.passes.double_step_source.val()) & self.allowed.val();

        // 3. Who bids.
        self.wanted.next = 0.into();
        self.answers_check.next = self.step.val().prime && self.evading.val();
        if self.step.val().weigh || self.answers_check.val() {
            self.wanted.next = self.planes.val().black;
            if self.black_to_move.val() {
                self.wanted.next = self.planes.val().white;
            }
        }
        if self.step.val().prime {
            self.wanted.next = self.wanted.val() | !self.planes.val().solid;
        }
        if self.answers_check.val() {
            self.wanted.next = self.wanted.val() & !self.by_other.val();
        }
        self.bidders.next = self.reach.q.val() & self.wanted.val();
        self.pushes.next = 0.into();
        if self.step.val().weigh && !self.node.val().depth.any() && !self.rules.val().sandwich {
            self.pushes.next = (self.planes.val().white_pawns << 8) & self.rules.val().white_goal;
            if self.black_to_move.val() {
                self.pushes.next =
                    (self.planes.val().black_pawns >> 8) & self.rules.val().black_goal;
            }
            self.bidders.next = self.bidders.val() | (self.pushes.val() & !self.planes.val().solid);
        }
        if self.step.val().choose || self.step.val().prime {
            self.bidders.next = self.bidders.val() | self.now.q.val().sources;
        }
        self.spent.square.next = self.aim.val().square;
        self.spent.enable.next = !self.aim.val().probing;
        if self.step.val().backward {
            self.bidders.next =
                self.bidders.val() | (self.now.q.val().targets & !self.spent.set.val());
        }
        self.arbiter.bidders.next = self.bidders.val();
        self.arbiter.kinds.next = self.kinds.val();
        self.arbiter.cheapest.next = self.step.val().choose;
        self.offer_square.next = self.arbiter.square.val();
        self.offer_kind.next = self.arbiter.kind.val();

        // 4. Strike off the move being made, and advance to the next victim when none is left.
        self.rest.next = self.now.q.val().sources & !self.origin.set.val();
        self.advancing.next = self.step.val().aim && self.aim.val().probing
            || !self.en_passant_is_due.val()
                && (self.step.val().aim
                    || self.step.val().judge && !self.evading.val() && !self.has_hint.val()
                    || self.strike.val().all
                    || self.strike.val().one && !self.rest.val().any());
        if self.advancing.val() || self.pass.val().shields {
            self.now.d.next.sources = self.found.val();
        } else if self.step.val().weigh || self.step.val().prime || self.strike.val().all {
            self.now.d.next.sources = 0.into();
        } else if self.strike.val().one {
            self.now.d.next.sources = self.rest.val();
        }
        self.next_victim.next = self.victim.val();
        if self.advancing.val() {
            self.next_victim.next.square = self.aim.val().square;
            self.next_victim.next.kind = self.aim.val().kind;
            self.next_victim.next.guarded = self.guarded.val();
            self.next_victim.next.en_passant = self.aim.val().en_passant;
        }

        // 5. The aim after that.
        self.next_aim.next = self.aim.val();
        if self.advancing.val() || self.step.val().weigh || self.step.val().prime {
            self.now.d.next.targets = self.bidders.val();
            self.next_aim.next.valid = self.arbiter.found.val();
            self.next_aim.next.square = self.arbiter.square.val();
            self.next_aim.next.kind = self.arbiter.kind.val();
            self.next_aim.next.quiet = !self.arbiter.kind.val().any();
            self.next_aim.next.probing = false;
            self.next_aim.next.hinted = false;
            self.next_aim.next.en_passant = false;
        }
        if self.step.val().weigh && self.in_check.val() && self.rules.val().strict {
            self.next_aim.next.valid = true;
            self.next_aim.next.square = self.royal.val();
            self.next_aim.next.quiet = false;
        }
        if self.step.val().choose && (self.choice.val().hinted || self.choice.val().en_passant) {
            self.next_aim.next.valid = true;
            self.next_aim.next.square = self.choice.val().to;
            self.next_aim.next.kind = 0.into();
            self.next_aim.next.quiet = self.choice.val().hinted;
            self.next_aim.next.probing = true;
            self.next_aim.next.hinted = self.choice.val().hinted;
            self.next_aim.next.en_passant = self.choice.val().en_passant;
        }
        self.now.d.next.aim = self.next_aim.val();
        self.now.d.next.victim = self.next_victim.val();

        if self.step.val().unmake {
            self.now.d.next = self.stack.above.val();
            self.next_victim.next = self.stack.above.val().victim;
        }
    }
}
