//! Which of some entries is the best, and which sorts of move the others were.

use rust_hdl::prelude::*;

use super::signals::Rivals;
use crate::search::signals::{Band, Listed, Place};

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Contender {
    pub mv: Listed,
    pub place: Place,
    /// Those that it has beaten.
    pub rivals: Rivals,
}

/// Band, score and then code, read as one number.
type Rank = Bits<37>;

const _: () = assert!(Listed::BITS == 15 + Rank::BITS);

#[derive(LogicBlock, Default)]
struct Standing {
    contender: Signal<In, Contender>,
    rank: Signal<Out, Rank>,
    /// What it adds to the rivals of one that beats it.
    if_beaten: Signal<Out, Rivals>,

    mv: Signal<Local, Listed>,
    whole: Signal<Local, Bits<{ Listed::BITS }>>,
    rivals: Signal<Local, Rivals>,
}

impl Logic for Standing {
    #[hdl_gen]
    fn update(&mut self) {
        self.mv.next = self.contender.val().mv;
        self.whole.next = self.mv.val().into();
        self.rank.next = self.whole.val().get_bits::<37>(15);
        self.rivals.next = self.contender.val().rivals;
        if self.mv.val().band == Band::GoodNoisy {
            self.rivals.next = self.rivals.val() | 1;
        } else if self.mv.val().band == Band::Quiet || self.mv.val().band == Band::Killer {
            self.rivals.next = self.rivals.val() | 2;
        } else if self.mv.val().band != Band::Dropped {
            self.rivals.next = self.rivals.val() | 4;
        }
        self.if_beaten.next = self.rivals.val();
    }
}

/// The better of two.
#[derive(LogicBlock, Default)]
pub(super) struct Duel {
    pub first: Signal<In, Contender>,
    pub second: Signal<In, Contender>,
    pub winner: Signal<Out, Contender>,

    standings: [Standing; 2],
}

impl Logic for Duel {
    #[hdl_gen]
    fn update(&mut self) {
        self.standings[0].contender.next = self.first.val();
        self.standings[1].contender.next = self.second.val();
        if self.standings[0].rank.val() > self.standings[1].rank.val() {
            self.winner.next = self.first.val();
            self.winner.next.rivals = self.first.val().rivals | self.standings[1].if_beaten.val();
        } else {
            self.winner.next = self.second.val();
            self.winner.next.rivals = self.second.val().rivals | self.standings[0].if_beaten.val();
        }
    }
}

/// The best of four, a cycle later. Every pair is compared at once, since a comparison and the
/// wide choice that hangs on it would not fit one cycle beside a block RAM.
#[derive(LogicBlock, Default)]
pub(super) struct Heat {
    pub clock: Signal<In, Clock>,
    pub first: Signal<In, Contender>,
    pub second: Signal<In, Contender>,
    pub third: Signal<In, Contender>,
    pub fourth: Signal<In, Contender>,
    pub winner: Signal<Out, Contender>,

    standings: [Standing; 4],
    held: [DFF<Contender>; 4],
    if_beaten: [DFF<Rivals>; 4],
    /// For each: the later ones that it beats.
    beats: [DFF<Bits<4>>; 4],

    contenders: [Signal<Local, Contender>; 4],
    set: Signal<Local, Bits<4>>,
    wins: Signal<Local, Bit>,
    rivals: Signal<Local, Rivals>,
}

impl Logic for Heat {
    #[hdl_gen]
    fn update(&mut self) {
        self.contenders[0].next = self.first.val();
        self.contenders[1].next = self.second.val();
        self.contenders[2].next = self.third.val();
        self.contenders[3].next = self.fourth.val();
        for i in 0..4 {
            self.standings[i].contender.next = self.contenders[i].val();
            self.held[i].clock.next = self.clock.val();
            self.held[i].d.next = self.contenders[i].val();
            self.if_beaten[i].clock.next = self.clock.val();
            self.if_beaten[i].d.next = self.standings[i].if_beaten.val();
            self.set.next = 0.into();
            for j in 0..4 {
                if j > i && self.standings[i].rank.val() > self.standings[j].rank.val() {
                    self.set.next = self.set.val().replace_bit(j, true);
                }
            }
            self.beats[i].clock.next = self.clock.val();
            self.beats[i].d.next = self.set.val();
        }

        self.winner.next = self.held[0].q.val();
        self.rivals.next = 0.into();
        for i in 0..4 {
            self.wins.next = true;
            for j in 0..4 {
                self.set.next = self.beats[j].q.val();
                if j < i && self.set.val().get_bit(i) {
                    self.wins.next = false;
                }
                self.set.next = self.beats[i].q.val();
                if j > i && !self.set.val().get_bit(j) {
                    self.wins.next = false;
                }
            }
            if self.wins.val() {
                self.winner.next = self.held[i].q.val();
            } else {
                self.rivals.next = self.rivals.val() | self.if_beaten[i].q.val();
            }
        }
        self.winner.next.rivals = self.rivals.val();
    }
}
