use cellchess_protocol::geometry::{FILE_A, FILE_H, INNER_RANKS};
use rust_hdl::prelude::*;

use super::surveyor::Survey;
use crate::array::SquareSet;
use crate::parts::Fixed;
use crate::search::array::{Board, Occupancy, OfKinds};
use crate::search::rules::Rules;

/// Each square's [`cellchess_rules::Situation`], if it has one, as the two bits of its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Situated {
    pub any: SquareSet,
    pub low: SquareSet,
    pub high: SquareSet,
}

/// The squares to the east and west of a set.
#[derive(LogicBlock, Default)]
struct Beside {
    set: Signal<In, SquareSet>,
    neighbours: Signal<Out, SquareSet>,
    has_west: Fixed<64, { !FILE_A }>,
    has_east: Fixed<64, { !FILE_H }>,
}

impl Logic for Beside {
    #[hdl_gen]
    fn update(&mut self) {
        self.neighbours.next = ((self.set.val() & self.has_west.val()) >> 1)
            | ((self.set.val() & self.has_east.val()) << 1);
    }
}

/// What the pawns and royals alone say of each square. An empty one counts as White's.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Structure {
    /// Its own royal is on it or next to it. If it is empty, the other is not.
    is_home: SquareSet,
    /// A passed pawn, or a man on an open file that minds it.
    is_clear: SquareSet,
    /// It is empty, and next to Black's royal alone.
    is_blacks_yard: SquareSet,
    pawns: SquareSet,
    /// A pawn of its own is beside it, or diagonally behind.
    is_linked: SquareSet,
}

/// Finds every square's situation, in two cycles.
#[derive(LogicBlock, Default)]
pub(super) struct Situations {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub survey: Signal<In, Survey>,
    pub situated: Signal<Out, Situated>,

    occupancy: Occupancy,
    all_pawns: OfKinds,
    minders: OfKinds,
    /// These and the arrays below are by colour.
    royals: [Beside; 2],
    stoppers: [Beside; 2],
    links: [Beside; 2],
    structure: DFF<Structure>,
    found: DFF<Situated>,

    board: Signal<Local, Board>,
    kinds: Signal<Local, Bits<8>>,
    colours: [Signal<Local, SquareSet>; 2],
    pawns: [Signal<Local, SquareSet>; 2],
    /// The squares due south, and due north, of a pawn.
    south: [Signal<Local, SquareSet>; 2],
    north: [Signal<Local, SquareSet>; 2],
    near: [Signal<Local, SquareSet>; 2],
    stopped: Signal<Local, SquareSet>,
    friend: Signal<Local, SquareSet>,
    foe: Signal<Local, SquareSet>,
    besieged: Signal<Local, SquareSet>,
    hanging: Signal<Local, SquareSet>,
    open: Signal<Local, SquareSet>,
    defended: Signal<Local, SquareSet>,
    inner_ranks: Fixed<64, INNER_RANKS>,
}

impl Logic for Situations {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, structure, found);
        self.board.next = self.survey.val().board;
        self.colours[0].next = !self.board.val().black;
        self.colours[1].next = self.board.val().black;
        self.occupancy.board.next = self.board.val();
        self.all_pawns.board.next = self.board.val();
        self.minders.board.next = self.board.val();
        self.kinds.next = self.rules.val().pawns;
        self.all_pawns.kinds.next = self.kinds.val().get_bits::<6>(1);
        self.kinds.next = self.rules.val().mind_open_files;
        self.minders.kinds.next = self.kinds.val().get_bits::<6>(1);

        // The structure.
        for side in 0..2 {
            self.pawns[side].next =
                self.all_pawns.set.val() & self.inner_ranks.val() & self.colours[side].val();
            self.south[side].next = 0.into();
            self.north[side].next = 0.into();
            for _rank in 0..7 {
                self.south[side].next = (self.south[side].val() | self.pawns[side].val()) >> 8;
                self.north[side].next = (self.north[side].val() | self.pawns[side].val()) << 8;
            }
            self.near[side].next = 0.into();
            if self.rules.val().has_royal {
                self.near[side].next = self.occupancy.kings.val() & self.colours[side].val();
            }
            self.near[side].next =
                self.near[side].val() | (self.near[side].val() << 8) | (self.near[side].val() >> 8);
            self.royals[side].set.next = self.near[side].val();
            self.near[side].next = self.near[side].val() | self.royals[side].neighbours.val();
        }
        self.stoppers[0].set.next = self.south[1].val();
        self.stoppers[1].set.next = self.north[0].val();
        self.links[0].set.next = self.pawns[0].val() | (self.pawns[0].val() << 8);
        self.links[1].set.next = self.pawns[1].val() | (self.pawns[1].val() >> 8);
        self.stopped.next = (self.colours[0].val()
            & (self.south[1].val() | self.stoppers[0].neighbours.val()))
            | (self.colours[1].val() & (self.north[0].val() | self.stoppers[1].neighbours.val()));
        self.structure.d.next.pawns = self.pawns[0].val() | self.pawns[1].val();
        self.structure.d.next.is_linked = (self.pawns[0].val() & self.links[0].neighbours.val())
            | (self.pawns[1].val() & self.links[1].neighbours.val());
        self.structure.d.next.is_clear = !((self.colours[0].val() & self.south[0].val())
            | (self.colours[1].val() & self.north[1].val()))
            & (((self.pawns[0].val() | self.pawns[1].val()) & !self.stopped.val())
                | self.minders.set.val());
        self.structure.d.next.is_home = (self.colours[1].val() & self.near[1].val())
            | (self.colours[0].val()
                & self.near[0].val()
                & (self.occupancy.men.val() | !self.near[1].val()));
        self.structure.d.next.is_blacks_yard =
            !self.occupancy.men.val() & self.near[1].val() & !self.near[0].val();

        // The attacks.
        self.friend.next = (self.colours[0].val() & self.survey.val().by_white)
            | (self.colours[1].val() & self.survey.val().by_black);
        self.foe.next = (self.colours[0].val() & self.survey.val().by_black)
            | (self.colours[1].val() & self.survey.val().by_white);
        self.besieged.next = self.foe.val() & self.structure.q.val().is_home;
        self.hanging.next = self.foe.val() & !self.friend.val() & !self.besieged.val();
        self.open.next =
            (self.structure.q.val().is_clear & !self.besieged.val() & !self.hanging.val())
                | (self.structure.q.val().is_blacks_yard & self.friend.val());
        self.defended.next = !self.foe.val()
            & (self.structure.q.val().is_linked
                | (self.friend.val() & !self.structure.q.val().pawns));
        self.found.d.next.low = self.hanging.val() | self.besieged.val();
        self.found.d.next.high = self.open.val() | self.besieged.val();
        self.found.d.next.any =
            self.defended.val() | self.hanging.val() | self.open.val() | self.besieged.val();
        self.situated.next = self.found.q.val();
    }
}
