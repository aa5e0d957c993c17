use rust_hdl::prelude::*;

use super::double_step::DoubleStep;
use super::planner::{Aim, Planner};
use crate::array::{Arbiter, Decoder, Kind, KindPlanes, Pass, Planes, Square, SquareSet};
use crate::parts::{Fixed, Stack, StackPointer};
use crate::search::position::Rules;
use crate::search::signals::moves::{Choice, Strike, Supply, Victim};
use crate::search::signals::node::Node;
use crate::search::step::Step;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Frame {
    /// The squares still to be moved to.
    targets: SquareSet,
    /// The pieces that reach `victim` and have not gone there yet.
    sources: SquareSet,
    /// The squares that the other side attacks.
    guarded: SquareSet,
    victim: Victim,
}

/// Gives a node's moves one at a time, in MVV-LVA order: the dearest victim first, by the cheapest
/// aggressor.
///
/// ```text
/// forward pass ─► targets ─► arbiter ─► backward pass ─► sources ─► arbiter ─► offer
/// ```
///
/// The stages overlap. Both arbiters work in `choose`, and while the offer is made the array already
/// finds who takes the next victim. So a move is ready as soon as the search is back.
#[derive(LogicBlock, Default)]
pub(crate) struct Generator {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub pointer: Signal<In, StackPointer>,
    pub rules: Signal<In, Rules>,
    pub node: Signal<In, Node>,
    pub black_to_move: Signal<In, Bit>,
    pub black_moves_next: Signal<In, Bit>,

    pub planes: Signal<In, Planes>,
    pub kinds: Signal<In, KindPlanes>,
    pub pass: Signal<Out, Pass>,
    pub beacon: Signal<Out, SquareSet>,
    pub reached: Signal<In, SquareSet>,
    pub reaching: Signal<In, SquareSet>,
    pub threatened: Signal<In, SquareSet>,

    /// In `survey`: the node is at the horizon, where promotions count as captures.
    pub at_horizon: Signal<In, Bit>,
    /// In `weigh`: both sides' attacks go out, and check comes back.
    pub by_mover: Signal<Out, SquareSet>,
    pub by_other: Signal<Out, SquareSet>,
    pub in_check: Signal<In, Bit>,
    pub royal: Signal<In, Square>,
    /// In `judge`: a table's move comes before the first victim, or may yet.
    pub awaits_tt_move: Signal<In, Bit>,
    /// En passant has yet to be tried.
    pub en_passant_is_open: Signal<In, Bit>,
    /// In `choose`.
    pub supply: Signal<Out, Supply>,
    pub choice: Signal<In, Choice>,
    pub offer_square: Signal<Out, Square>,
    pub offer_kind: Signal<Out, Kind>,
    pub victim: Signal<Out, Victim>,
    /// The kind of `victim` in the next cycle.
    pub next_victim_kind: Signal<Out, Kind>,
    /// In `make` and `aim`: the square that the move starts from.
    pub from: Signal<In, Square>,
    /// The other side attacks it.
    pub fleeing: Signal<Out, Bit>,
    pub strike: Signal<In, Strike>,

    now: DFF<Frame>,
    stack: Stack<Frame>,
    attacks: DFF<SquareSet>,
    planner: Planner,
    double_step: DoubleStep,
    arbiter: Arbiter<1>,
    origin: Decoder,

    aim: Signal<Local, Aim>,
    square: Signal<Local, Square>,
    far_rank: Signal<Local, Bits<3>>,
    victim_to_be: Signal<Local, Victim>,
    evading: Signal<Local, Bit>,
    wanted: Signal<Local, SquareSet>,
    extra: Signal<Local, SquareSet>,
    guarded: Signal<Local, Bit>,
    kind: Signal<Local, Kind>,
    allowed: Signal<Local, SquareSet>,
    rest: Signal<Local, SquareSet>,
    advancing: Signal<Local, Bit>,
    everywhere: Fixed<64, { u64::MAX }>,
}

impl Logic for Generator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, attacks);
        clock!(self, clock, stack, planner);
        self.stack.pointer.next = self.pointer.val();
        self.stack.current.next = self.now.q.val();
        self.victim.next = self.now.q.val().victim;
        self.by_mover.next = self.attacks.q.val();
        self.by_other.next = self.now.q.val().guarded;
        self.evading.next = self.node.val().in_check && self.rules.val().strict;
        self.origin.square.next = self.from.val();
        self.origin.enable.next = true;
        self.fleeing.next = (self.origin.set.val() & self.by_other.val()).any();

        // 1. The array's pass.
        self.planner.step.next = self.step.val();
        self.planner.black_to_move.next = self.black_to_move.val();
        self.planner.black_moves_next.next = self.black_moves_next.val();
        self.planner.targets.next = self.now.q.val().targets;
        self.planner.kinds.next = self.kinds.val();
        self.planner.must_evade.next = self.in_check.val() && self.rules.val().strict;
        self.planner.royal.next = self.royal.val();
        self.planner.choice.next = self.choice.val();
        self.aim.next = self.planner.aim.val();
        self.pass.next = self.planner.pass.val();
        self.beacon.next = self.planner.beacon.val();
        self.double_step.enabled.next = self.rules.val().double_step;
        self.double_step.pass.next = self.pass.val();
        self.double_step.beacon.next = self.beacon.val();
        self.double_step.planes.next = self.planes.val();

        // 2. A forward pass finds the targets: captures, quiet moves, or the ways out of check.
        self.wanted.next = 0.into();
        if self.step.val().survey || self.pass.val().royal_only {
            self.wanted.next = self.planes.val().black;
            if self.black_to_move.val() {
                self.wanted.next = self.planes.val().white;
            }
        }
        if self.step.val().scan {
            self.wanted.next = self.wanted.val() | !self.planes.val().solid;
        }
        self.extra.next = 0.into();
        if self.pass.val().royal_only {
            self.wanted.next = self.wanted.val() & !self.by_other.val();
            self.extra.next = self.now.q.val().sources;
        }
        if self.step.val().survey && self.at_horizon.val() && !self.rules.val().sandwich {
            if self.black_to_move.val() {
                self.extra.next = (self.planes.val().black_pawns >> 8)
                    & self.rules.val().black_goal
                    & !self.planes.val().solid;
            } else {
                self.extra.next = (self.planes.val().white_pawns << 8)
                    & self.rules.val().white_goal
                    & !self.planes.val().solid;
            }
        }
        if self.step.val().survey || self.step.val().scan {
            self.now.d.next.targets = ((self.reached.val() | self.double_step.reached.val())
                & self.wanted.val())
                | self.extra.val();
        }
        if self.step.val().survey {
            self.attacks.d.next = self.reached.val();
            self.now.d.next.guarded = self.threatened.val();
        }

        // 3. A backward pass finds the sources, of which only some may go there.
        self.guarded.next = (self.beacon.val() & self.by_other.val()).any();
        self.allowed.next = self.everywhere.val();
        if self.aim.val().en_passant || self.aim.val().quiet && self.node.val().quiescent {
            self.allowed.next = self.planes.val().pawns;
        } else if self.rules.val().strict && self.guarded.val() && !self.pass.val().shields {
            self.allowed.next = !self.planes.val().royals;
        } else if self.evading.val() && self.aim.val().quiet {
            // An empty square that is not attacked blocks no check.
            self.allowed.next = self.planes.val().royals;
        }
        // A stored move may be another position's, so it too must be one that the array finds.
        self.kind.next = self.aim.val().kind;
        if self.aim.val().verifies {
            self.kind.next = self
                .kind
                .val()
                .replace_bit(0, (self.beacon.val() & self.kinds.val().bit_0).any());
            self.kind.next = self
                .kind
                .val()
                .replace_bit(1, (self.beacon.val() & self.kinds.val().bit_1).any());
            self.kind.next = self
                .kind
                .val()
                .replace_bit(2, (self.beacon.val() & self.kinds.val().from_4).any());
            self.allowed.next = self.allowed.val() & self.origin.set.val();
            if self.kind.val().any() == self.aim.val().quiet
                || !self.aim.val().quiet && !(self.beacon.val() & self.now.q.val().targets).any()
            {
                self.allowed.next = 0.into();
            }
        }

        // 4. The offer.
        self.arbiter.bidders.next = self.now.q.val().sources;
        self.arbiter.kinds.next = self.kinds.val();
        self.offer_square.next = self.arbiter.square.val();
        self.offer_kind.next = self.arbiter.kind.val();
        self.supply.next.has_offer = self.arbiter.found.val();
        self.supply.next.has_target = self.planner.has_target.val();
        self.supply.next.down_to_pawns = !(self.planner.best_kind.val() & 6).any();

        // 5. Strike it off as it is made, and advance to the next victim if no source is left.
        self.rest.next = self.now.q.val().sources & !self.origin.set.val();
        self.advancing.next = self.step.val().aim
            || (!self.en_passant_is_open.val() || (self.aim.val().kind & 6).any())
                && (self.step.val().judge && !self.evading.val() && !self.awaits_tt_move.val()
                    || self.strike.val().all
                    || self.strike.val().one && !self.rest.val().any());
        if self.advancing.val() || self.pass.val().shields {
            self.now.d.next.sources =
                (self.reaching.val() | self.double_step.reaching.val()) & self.allowed.val();
        } else if self.step.val().weigh || self.step.val().scan || self.strike.val().all {
            self.now.d.next.sources = 0.into();
        } else if self.strike.val().one {
            self.now.d.next.sources = self.rest.val();
        }
        self.square.next = self.aim.val().square;
        self.far_rank.next = self.rules.val().far_rank;
        if self.black_to_move.val() {
            self.far_rank.next = 0.into();
        }
        self.victim_to_be.next = self.victim.val();
        if self.advancing.val() {
            self.victim_to_be.next.square = self.square.val();
            self.victim_to_be.next.kind = self.kind.val();
            self.victim_to_be.next.stored = self.aim.val().verifies;
            self.victim_to_be.next.guarded = self.guarded.val();
            self.victim_to_be.next.en_passant = self.aim.val().en_passant;
            self.victim_to_be.next.on_far_rank =
                self.square.val().get_bits::<3>(3) == self.far_rank.val();
            if !self.aim.val().probing {
                self.now.d.next.targets = self.now.q.val().targets & !self.beacon.val();
            }
        }
        self.now.d.next.victim = self.victim_to_be.val();

        if self.step.val().unmake {
            self.now.d.next = self.stack.above.val();
            self.victim_to_be.next = self.stack.above.val().victim;
        }
        self.next_victim_kind.next = self.victim_to_be.val().kind;
    }
}
