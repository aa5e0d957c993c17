use rust_hdl::prelude::*;

use crate::array::{Arbiter, Crossing, Decoder, Kind, KindPlanes, Lines, Pass, Square, SquareSet};
use crate::search::signals::moves::Choice;
use crate::search::step::Step;

/// The square that a backward pass starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Aim {
    pub square: Square,
    pub kind: Kind,
    /// It is reached by moving, not by capturing.
    pub quiet: Bit,
    /// It is not one of the targets, but a stored move's square or that of en passant.
    pub probing: Bit,
    pub verifies: Bit,
    pub en_passant: Bit,
}

/// Plans the array's pass a cycle ahead, since the pass needs the whole of its own.
///
/// | Step | Pass | Finds |
/// |---|---|---|
/// | `survey` | forward, captures | the mover's attacks |
/// | `judge`, `make`, `aim` | backward from the best target | the pieces that reach it |
/// | `scan` | forward, moves | the squares of quiet moves |
/// | `judge`, in check | backward from the royal | the checkers, and the squares in between |
/// | `scan`, in check | forward, the royal alone | its flights |
#[derive(LogicBlock, Default)]
pub(super) struct Planner {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    /// Who is to move now, and in the next cycle.
    pub black_to_move: Signal<In, Bit>,
    pub black_moves_next: Signal<In, Bit>,
    pub targets: Signal<In, SquareSet>,
    pub kinds: Signal<In, KindPlanes>,
    /// In `weigh`.
    pub must_evade: Signal<In, Bit>,
    pub royal: Signal<In, Square>,
    /// In `choose`.
    pub choice: Signal<In, Choice>,
    pub has_target: Signal<Out, Bit>,
    pub best_kind: Signal<Out, Kind>,

    pub aim: Signal<Out, Aim>,
    pub pass: Signal<Out, Pass>,
    pub beacon: Signal<Out, SquareSet>,

    arbiter: Arbiter<0>,
    decoder: Decoder,
    planned_aim: DFF<Aim>,
    planned_pass: DFF<Pass>,
    lines: DFF<Lines>,
    crossing: Crossing,

    next_aim: Signal<Local, Aim>,
    aims: Signal<Local, Bit>,
    seeks_checkers: Signal<Local, Bit>,
    black: Signal<Local, Bit>,
    moving: Signal<Local, Bit>,
    capturing: Signal<Local, Bit>,
}

impl Logic for Planner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, planned_aim, planned_pass, lines);
        self.aim.next = self.planned_aim.q.val();
        self.pass.next = self.planned_pass.q.val();
        self.pass.next.black_to_move = self.black_to_move.val();
        self.crossing.lines.next = self.lines.q.val();
        self.beacon.next = self.crossing.set.val();

        self.arbiter.bidders.next = self.targets.val();
        self.arbiter.kinds.next = self.kinds.val();
        self.has_target.next = self.arbiter.found.val();
        self.best_kind.next = self.arbiter.kind.val();

        self.aims.next = self.step.val().weigh || self.step.val().choose;
        self.seeks_checkers.next = self.step.val().weigh && self.must_evade.val();
        self.next_aim.next.verifies = self.step.val().choose && self.choice.val().verifies;
        self.next_aim.next.en_passant = self.step.val().choose && self.choice.val().en_passant;
        self.next_aim.next.probing = self.next_aim.val().verifies || self.next_aim.val().en_passant;
        self.next_aim.next.square = self.arbiter.square.val();
        self.next_aim.next.kind = self.arbiter.kind.val();
        self.next_aim.next.quiet = self.aims.val() && !self.arbiter.kind.val().any();
        if self.seeks_checkers.val() {
            self.next_aim.next.square = self.royal.val();
            self.next_aim.next.quiet = false;
        } else if self.next_aim.val().probing {
            self.next_aim.next.square = self.choice.val().to;
            self.next_aim.next.kind = 0.into();
            self.next_aim.next.quiet = self.next_aim.val().verifies && !self.choice.val().captures;
        }
        self.planned_aim.d.next = self.next_aim.val();
        self.decoder.square.next = self.next_aim.val().square;
        self.decoder.enable.next = self.aims.val() && self.arbiter.found.val()
            || self.seeks_checkers.val()
            || self.next_aim.val().probing;
        self.lines.d.next = self.decoder.lines.val();

        // The only pass that follows `judge` is the royal's.
        self.black.next = self.black_moves_next.val() != self.seeks_checkers.val();
        self.moving.next = self.next_aim.val().quiet || self.step.val().judge;
        self.capturing.next = !self.next_aim.val().quiet;
        self.planned_pass.d.next.white_moves = !self.black.val() && self.moving.val();
        self.planned_pass.d.next.white_captures = !self.black.val() && self.capturing.val();
        self.planned_pass.d.next.black_moves = self.black.val() && self.moving.val();
        self.planned_pass.d.next.black_captures = self.black.val() && self.capturing.val();
        self.planned_pass.d.next.royal_only = self.step.val().judge;
        self.planned_pass.d.next.backward =
            self.step.val().weigh || self.step.val().choose && !self.choice.val().scan;
        self.planned_pass.d.next.shields = self.seeks_checkers.val();
    }
}
