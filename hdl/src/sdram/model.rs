use cellchess_protocol::sdram::{BURST, SdramTiming};
use rust_hdl::prelude::*;

use super::signals::{SdramPins, Word};

type Cycles = Bits<16>;

/// The first rule of the datasheets that was broken.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Fault {
    /// None was.
    Sound,
    /// A command came before the chip had powered up, or closed a row, or ended a refresh.
    TooSoon,
    /// It was not set up with a precharge, two refreshes and then the mode.
    NotSetUp,
    /// A command that needs an open row had none, or the reverse.
    WrongRow,
    /// A read or a write came too soon after its row was opened.
    RowToColumn,
    /// Two refreshes were too far apart.
    MissedRefresh,
    /// Both ends drove the data pins, or neither did in a write.
    DataPins,
    /// Legal perhaps, but beyond this model.
    NotModelled,
}

impl Fault {
    /// The broken rule that a port shows as `number`, if it shows one.
    pub fn with_number(number: u128) -> Option<Self> {
        use Fault::*;
        let broken = [
            TooSoon,
            NotSetUp,
            WrongRow,
            RowToColumn,
            MissedRefresh,
            DataPins,
            NotModelled,
        ];
        broken.into_iter().find(|&fault| fault as u128 == number)
    }
}

/// What the model keeps of each bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Bank {
    is_open: Bit,
    row: Bits<13>,
    since_activate: Cycles,
    /// The cycles until it takes any command but a read or a write.
    occupied: Cycles,
}

/// An SDRAM chip at its pins, for simulation only.
///
/// It knows one mode, and whole bursts that close their rows.
#[derive(LogicBlock)]
pub(crate) struct SdramModel {
    pub clock: Signal<In, Clock>,
    pub pins: Signal<In, SdramPins>,
    /// Zero unless `drives` is set.
    pub data: Signal<Out, Word>,
    pub drives: Signal<Out, Bit>,
    pub fault: Signal<Out, Fault>,

    cells: RAM<Word, 24>,
    broken: DFF<Fault>,
    banks: [DFF<Bank>; 4],
    since_refresh: DFF<Cycles>,
    precharged: DFF<Bit>,
    refreshes: DFF<Bits<2>>,
    has_mode: DFF<Bit>,
    /// The burst's next cell, and the words that it has left.
    next_cell: DFF<Bits<24>>,
    words_left: DFF<Bits<2>>,
    writing: DFF<Bit>,
    /// A read takes two cycles: one in `cells`, and one here.
    was_read: DFF<Bit>,
    word: DFF<Word>,
    has_word: DFF<Bit>,

    address: Signal<Local, Bits<13>>,
    bank: Signal<Local, Bank>,
    is_addressed: Signal<Local, Bit>,
    is_for_all: Signal<Local, Bit>,
    is_column: Signal<Local, Bit>,
    place: Signal<Local, Bits<24>>,
    bursts: Signal<Local, Bit>,
    writes: Signal<Local, Bit>,
    recovery: Signal<Local, Cycles>,
    found: Signal<Local, Fault>,
    row_to_column: Constant<Cycles>,
    refresh_interval: Constant<Cycles>,
    /// What each of these leaves in `occupied`.
    after_activate: Constant<Cycles>,
    after_read: Constant<Cycles>,
    after_write: Constant<Cycles>,
    after_precharge: Constant<Cycles>,
    after_refresh: Constant<Cycles>,
    power_up: Constant<Cycles>,
    age: DFF<Cycles>,
}

impl SdramModel {
    pub fn new(timing: SdramTiming) -> Self {
        let cycles = |cycles: u32| Constant::new(cycles.to_bits());
        Self {
            clock: Default::default(),
            pins: Default::default(),
            data: Default::default(),
            drives: Default::default(),
            fault: Default::default(),
            cells: Default::default(),
            broken: Default::default(),
            banks: Default::default(),
            since_refresh: Default::default(),
            precharged: Default::default(),
            refreshes: Default::default(),
            has_mode: Default::default(),
            bank: Default::default(),
            is_addressed: Default::default(),
            is_for_all: Default::default(),
            is_column: Default::default(),
            next_cell: Default::default(),
            words_left: Default::default(),
            writing: Default::default(),
            was_read: Default::default(),
            word: Default::default(),
            has_word: Default::default(),
            address: Default::default(),
            place: Default::default(),
            bursts: Default::default(),
            writes: Default::default(),
            recovery: Default::default(),
            found: Default::default(),
            row_to_column: cycles(timing.row_to_column),
            refresh_interval: cycles(timing.refresh_interval),
            after_activate: cycles(timing.row_cycle.max(timing.row_open + timing.precharge) - 1),
            after_read: cycles(BURST + timing.precharge - 1),
            after_write: cycles(BURST + timing.write_recovery + timing.precharge - 2),
            after_precharge: cycles(timing.precharge - 1),
            after_refresh: cycles(timing.row_cycle - 1),
            power_up: cycles(timing.power_up),
            age: Default::default(),
        }
    }
}

impl Logic for SdramModel {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            broken,
            since_refresh,
            precharged,
            refreshes,
            has_mode
        );
        dff_setup!(self, clock, next_cell, words_left, writing, was_read, word);
        dff_setup!(self, clock, has_word, age);
        self.address.next = self.pins.val().address;
        self.found.next = Fault::Sound;

        // 1. Time passes.
        self.since_refresh.d.next = self.since_refresh.q.val() + 1;
        if self.age.q.val() < self.power_up.val() {
            self.age.d.next = self.age.q.val() + 1;
        }
        if self.has_mode.q.val() && self.since_refresh.q.val() > self.refresh_interval.val() {
            self.found.next = Fault::MissedRefresh;
        }

        // 2. A command on rows.
        self.is_for_all.next = self.pins.val().ras && (self.pins.val().cas || self.pins.val().we);
        self.recovery.next = self.after_activate.val();
        if self.pins.val().ras {
            if self.pins.val().cas && self.pins.val().we {
                self.has_mode.d.next = true;
                self.recovery.next = 1.into();
                if !self.refreshes.q.val().get_bit(1) {
                    self.found.next = Fault::NotSetUp;
                } else if self.address.val() != 0x22 || self.pins.val().bank.any() {
                    self.found.next = Fault::NotModelled;
                }
            } else if self.pins.val().cas {
                self.refreshes.d.next = (self.refreshes.q.val() << 1) | 1;
                self.since_refresh.d.next = 1.into();
                self.recovery.next = self.after_refresh.val();
                if !self.precharged.q.val() {
                    self.found.next = Fault::NotSetUp;
                }
            } else if self.pins.val().we {
                self.precharged.d.next = true;
                self.recovery.next = self.after_precharge.val();
                if !self.address.val().get_bit(10) {
                    self.found.next = Fault::NotModelled;
                }
            } else if !self.has_mode.q.val() {
                self.found.next = Fault::NotSetUp;
            }
            if self.age.q.val() < self.power_up.val() {
                self.found.next = Fault::TooSoon;
            }
        }

        // 3. A burst begins, or goes on.
        self.place.next = self.next_cell.q.val();
        self.bursts.next = self.words_left.q.val().any();
        self.writes.next = self.writing.q.val();
        if self.bursts.val() {
            self.words_left.d.next = self.words_left.q.val() - 1;
        }
        self.is_column.next = self.pins.val().cas && !self.pins.val().ras;
        if self.is_column.val() {
            if self.bursts.val()
                || !self.address.val().get_bit(10)
                || self.address.val().get_bits::<2>(0).any()
            {
                self.found.next = Fault::NotModelled;
            }
            self.bursts.next = true;
            self.writes.next = self.pins.val().we;
            self.words_left.d.next = 3.into();
            self.recovery.next = self.after_read.val();
            if self.pins.val().we {
                self.recovery.next = self.after_write.val();
            }
        } else if self.pins.val().we && !self.pins.val().ras {
            self.found.next = Fault::NotModelled;
        }

        // 4. What that does to each bank.
        for i in 0..4 {
            self.bank.next = self.banks[i].q.val();
            self.is_addressed.next = self.is_for_all.val() || self.pins.val().bank.index() == i;
            if self.is_addressed.val() && self.pins.val().ras {
                if self.bank.val().occupied.any() {
                    self.found.next = Fault::TooSoon;
                } else if self.bank.val().is_open {
                    self.found.next = Fault::WrongRow;
                }
                self.bank.next.is_open = !self.is_for_all.val();
                self.bank.next.row = self.address.val();
                self.bank.next.since_activate = 0.into();
            } else if self.is_addressed.val() && self.is_column.val() {
                if !self.bank.val().is_open {
                    self.found.next = Fault::WrongRow;
                } else if self.bank.val().since_activate < self.row_to_column.val() {
                    self.found.next = Fault::RowToColumn;
                }
                self.bank.next.is_open = false;
                self.place.next = (bit_cast::<24, 13>(self.bank.val().row) << 11)
                    | (bit_cast::<24, 2>(self.pins.val().bank) << 9)
                    | bit_cast::<24, 9>(self.address.val().get_bits::<9>(0));
            }
            self.bank.next.since_activate = self.bank.val().since_activate + 1;
            if self.bank.val().occupied.any() {
                self.bank.next.occupied = self.bank.val().occupied - 1;
            }
            if self.is_addressed.val()
                && (self.pins.val().ras || self.is_column.val())
                && self.recovery.val() > self.bank.val().occupied
            {
                self.bank.next.occupied = self.recovery.val();
            }
            self.banks[i].clock.next = self.clock.val();
            self.banks[i].d.next = self.bank.val();
        }
        self.next_cell.d.next = self.place.val() + 1;
        self.writing.d.next = self.writes.val();

        // 5. The burst's words.
        self.cells.write_clock.next = self.clock.val();
        self.cells.write_address.next = self.place.val();
        self.cells.write_data.next = self.pins.val().data;
        self.cells.write_enable.next =
            self.bursts.val() && self.writes.val() && self.pins.val().unmasked;
        self.cells.read_clock.next = self.clock.val();
        self.cells.read_address.next = self.place.val();
        self.was_read.d.next = self.bursts.val() && !self.writes.val() && self.pins.val().unmasked;
        self.has_word.d.next = self.was_read.q.val();
        self.word.d.next = 0.into();
        if self.was_read.q.val() {
            self.word.d.next = self.cells.read_data.val();
        }
        self.data.next = self.word.q.val();
        self.drives.next = self.has_word.q.val();
        if self.drives.val() && self.pins.val().drives
            || self.bursts.val() && self.writes.val() && !self.pins.val().drives
        {
            self.found.next = Fault::DataPins;
        }

        self.fault.next = self.broken.q.val();
        if self.broken.q.val() == Fault::Sound {
            self.broken.d.next = self.found.val();
        }
    }
}
