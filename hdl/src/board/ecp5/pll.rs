//! The ECP5's PLL. Its first output closes the loop and its second is the clock,
//! which gives far more frequencies than one output can. Its third is that clock a little early,
//! for the SDRAM.
//!
//! ```text
//! oscillator ─► ÷ input ─► compare ─► VCO ─┬─► ÷ output ─► clock
//!                             ▲            │
//!                             └ ÷ feedback ◄ ÷ primary
//! ```

use std::ops::RangeInclusive;

use cellchess_protocol::timing::BAUD_RATES;
use rust_hdl::prelude::*;

use crate::board::ConfigurationError;

// The limits of the ECP5's data sheet. Project Trellis's ecppll lets the first go down to 3.125 MHz.
const COMPARED_HZ: RangeInclusive<u64> = 10_000_000..=400_000_000;
const VCO_HZ: RangeInclusive<u64> = 400_000_000..=800_000_000;
const PRIMARY_HZ: RangeInclusive<u64> = 10_000_000..=400_000_000;
const MAX_FEEDBACK: u64 = 80;

/// The SDRAM's clock leads by so much, to an eighth of the VCO's cycle. The last test has the margins.
const LEAD_PS: u64 = 3_500;

/// Slower than this, the UART has too few cycles a bit.
const LEAST_CLOCK_HZ: u64 = 8 * BAUD_RATES[0] as u64;

#[derive(Clone, Copy, Debug)]
struct Dividers {
    input: u64,
    feedback: u64,
    primary: u64,
    output: u64,
}

#[derive(LogicBlock)]
pub(super) struct Ecp5Pll {
    pub oscillator: Signal<In, Clock>,
    pub clock: Signal<Out, Clock>,
    pub early_clock: Signal<Out, Clock>,
    /// Not in step with `clock`.
    pub locked: Signal<Out, Bit>,
    _dividers: Dividers,
    /// In eighths of the VCO's cycle.
    _lead: u64,
}

impl Ecp5Pll {
    /// A PLL that gives exactly `clock_hz`.
    pub fn new(oscillator_hz: u32, clock_hz: u32) -> Result<Self, ConfigurationError> {
        let dividers = dividers(oscillator_hz, clock_hz)?;
        let vco_hz = u64::from(clock_hz) * dividers.output;
        Ok(Self {
            oscillator: Default::default(),
            clock: Default::default(),
            early_clock: Default::default(),
            locked: Default::default(),
            _dividers: dividers,
            _lead: (8 * vco_hz * LEAD_PS + 500_000_000_000) / 1_000_000_000_000,
        })
    }
}

/// Refuses a clock that the PLL cannot give exactly.
pub fn check_clock(oscillator_hz: u32, clock_hz: u32) -> Result<(), ConfigurationError> {
    dividers(oscillator_hz, clock_hz).map(|_| ())
}

/// The fastest clock up to `limit_hz` that the PLL can give in whole half megahertz.
pub fn clock_at_most(oscillator_hz: u32, limit_hz: u32) -> Option<u32> {
    let clocks = settings(oscillator_hz.into(), 0..=limit_hz.into()).map(|(hz, _)| hz as u32);
    clocks.filter(|hz| hz.is_multiple_of(500_000)).max()
}

fn dividers(oscillator_hz: u32, clock_hz: u32) -> Result<Dividers, ConfigurationError> {
    // A small input divider compares more often, and so jitters less.
    let middle_hz = (VCO_HZ.start() + VCO_HZ.end()) / 2;
    let nearest_of = |clocks_hz: RangeInclusive<u64>| {
        settings(oscillator_hz.into(), clocks_hz).min_by_key(|&(hz, dividers)| {
            let off_centre = (hz * dividers.output).abs_diff(middle_hz);
            (hz.abs_diff(clock_hz.into()), dividers.input, off_centre)
        })
    };
    // Every start of the program checks the boards' clocks, and all settings take long to list.
    let (nearest_hz, dividers) = nearest_of(clock_hz.into()..=clock_hz.into())
        .or_else(|| nearest_of(0..=u64::MAX))
        .ok_or(ConfigurationError::Oscillator)?;
    if nearest_hz != u64::from(clock_hz) {
        return Err(ConfigurationError::Clock {
            asked_hz: clock_hz,
            nearest_hz: nearest_hz as u32,
        });
    }
    Ok(dividers)
}

/// Every whole number of hertz among `clocks_hz` that is within the limits, with dividers that give it.
fn settings(
    oscillator_hz: u64,
    clocks_hz: RangeInclusive<u64>,
) -> impl Iterator<Item = (u64, Dividers)> {
    let [least_hz, most_hz] = [
        (*clocks_hz.start()).max(LEAST_CLOCK_HZ),
        (*clocks_hz.end()).max(1),
    ];
    let loops = (1..=oscillator_hz / COMPARED_HZ.start())
        .filter(move |_| COMPARED_HZ.contains(&oscillator_hz))
        .filter(move |&input| oscillator_hz.is_multiple_of(input))
        .flat_map(|input| (1..=MAX_FEEDBACK).map(move |feedback| (input, feedback)))
        .map(move |(input, feedback)| (input, feedback, oscillator_hz / input * feedback))
        .filter(|(.., primary_hz)| PRIMARY_HZ.contains(primary_hz))
        .flat_map(|(input, feedback, primary_hz)| {
            let dividers = VCO_HZ.start().div_ceil(primary_hz)..=VCO_HZ.end() / primary_hz;
            dividers.map(move |primary| (input, feedback, primary, primary_hz * primary))
        });
    loops.flat_map(move |(input, feedback, primary, vco_hz)| {
        (vco_hz.div_ceil(most_hz).max(2)..=vco_hz / least_hz)
            .filter(move |&output| vco_hz.is_multiple_of(output))
            .map(move |output| {
                let dividers = Dividers {
                    input,
                    feedback,
                    primary,
                    output,
                };
                (vco_hz / output, dividers)
            })
    })
}

impl Logic for Ecp5Pll {
    fn update(&mut self) {}

    fn connect(&mut self) {
        self.clock.connect();
        self.early_clock.connect();
        self.locked.connect();
    }

    fn hdl(&self) -> Verilog {
        let Dividers {
            input,
            feedback,
            primary,
            output,
        } = self._dividers;
        let early = (8 * (output - 1)).saturating_sub(self._lead);
        // The loop filter's attributes are ecppll's. A phase of one less than the divider is no shift.
        let code = format!(
            r#"
wire primary;
(* ICP_CURRENT="12", LPF_RESISTOR="8", MFG_ENABLE_FILTEROPAMP="1", MFG_GMCREF_SEL="2" *)
EHXPLLL #(
    .CLKI_DIV({input}), .CLKFB_DIV({feedback}), .FEEDBK_PATH("CLKOP"),
    .CLKOP_ENABLE("ENABLED"), .CLKOP_DIV({primary}), .CLKOP_CPHASE({primary_phase}),
    .CLKOS_ENABLE("ENABLED"), .CLKOS_DIV({output}), .CLKOS_CPHASE({output_phase}),
    .CLKOS2_ENABLE("ENABLED"), .CLKOS2_DIV({output}), .CLKOS2_CPHASE({early_phase}),
    .CLKOS2_FPHASE({early_eighths})
) pll (
    .CLKI(oscillator), .CLKOP(primary), .CLKFB(primary), .CLKOS(clock), .CLKOS2(early_clock),
    .LOCK(locked),
    .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0),
    .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1)
);
"#,
            primary_phase = primary - 1,
            output_phase = output - 1,
            early_phase = early / 8,
            early_eighths = early % 8,
        );
        Verilog::Wrapper(Wrapper {
            code,
            cores: String::new(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_clock_is_exact_and_within_the_data_sheet_or_names_a_neighbour() {
        for oscillator_hz in [12_000_000, 25_000_000, 50_000_000] {
            for clock_hz in (50_000_000..=75_000_000).step_by(500_000) {
                match dividers(oscillator_hz, clock_hz) {
                    Ok(it) => {
                        let compared_hz = u64::from(oscillator_hz) / it.input;
                        let vco_hz = compared_hz * it.feedback * it.primary;
                        assert!(compared_hz >= 10_000_000);
                        assert!((400_000_000..=800_000_000).contains(&vco_hz));
                        assert_eq!(vco_hz, u64::from(clock_hz) * it.output);
                    }
                    Err(ConfigurationError::Clock { nearest_hz, .. }) => {
                        assert!(nearest_hz.abs_diff(clock_hz) <= 1_000_000);
                        assert_eq!(check_clock(oscillator_hz, nearest_hz), Ok(()));
                    }
                    Err(other) => panic!("{other}"),
                }
            }
        }
    }

    #[test]
    fn a_clock_that_needs_a_slow_phase_detector_is_refused() {
        // 25 MHz / 5 * 61 * 2 / 10
        assert!(check_clock(25_000_000, 61_000_000).is_err());
        assert_eq!(clock_at_most(25_000_000, 61_000_000), Some(60_000_000));
        let too_slow = check_clock(8_000_000, 60_000_000);
        assert_eq!(too_slow, Err(ConfigurationError::Oscillator));
    }

    /// `ecppll -i 25 -o 57.5 --highres`
    #[test]
    fn the_dividers_are_those_of_ecppll() {
        let it = Ecp5Pll::new(25_000_000, 57_500_000).unwrap()._dividers;
        assert_eq!(
            [it.input, it.feedback, it.primary, it.output],
            [1, 1, 23, 10]
        );
    }

    /// The chips need 1.5 ns of setup and 0.8 of hold, and give data from 6 ns after one edge to 2.5
    /// after the next. The way out through our pins and back is taken to be 3 to 6 ns.
    #[test]
    fn the_sdram_has_over_a_nanosecond_of_margin_up_to_100_mhz() {
        for mhz in [50, 60, 75, 80, 90, 100] {
            let pll = Ecp5Pll::new(25_000_000, mhz * 1_000_000).unwrap();
            let period = 1e3 / f64::from(mhz);
            let lead = period * pll._lead as f64 / (8 * pll._dividers.output) as f64;
            let [setup, hold] = [period - lead - 1.5, lead - 0.8];
            let [read_setup, read_hold] = [period + lead - 6.0 - 6.0, 3.0 + 2.5 - lead];
            let least = setup.min(hold).min(read_setup).min(read_hold);
            assert!(
                least > if mhz <= 90 { 1.8 } else { 1.3 },
                "{mhz} MHz: {least}"
            );
        }
    }
}
