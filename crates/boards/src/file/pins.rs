//! From a file's pins to the ports of the design.

use cellchess_hdl::board::LIGHTS;

use super::BoardFileError;
use super::fields::{Held, Leds, Sdram, Text, Texts};
use super::source::Source;
use crate::Pin;

#[derive(Default)]
pub struct Pins(pub Vec<Pin>);

impl Pins {
    pub fn add(&mut self, port: &str, site: &Text, source: Source) -> Result<(), BoardFileError> {
        let (line, site) = (
            source.line(site),
            site.get_ref().trim().to_ascii_uppercase(),
        );
        let number = site.trim_start_matches(|it: char| it.is_ascii_uppercase());
        if site.len() > 5 || number.is_empty() || !number.bytes().all(|it| it.is_ascii_digit()) {
            let cause = format!("{site:?} is not the name of a pin, such as \"G2\"");
            return Err(BoardFileError::new(line, cause));
        }
        if let Some(other) = self.0.iter().find(|pin| pin.site == site) {
            let (first, last) = (line.min(other.line), line.max(other.line));
            let cause = format!("pin {site} is already used, by line {first}");
            return Err(BoardFileError::new(last, cause));
        }
        let port = port.to_owned();
        self.0.push(Pin { port, site, line });
        Ok(())
    }

    /// How many ports are named `row$0` and on.
    pub fn count(&self, row: &str) -> usize {
        let is_of_row = |pin: &&Pin| pin.port.split('$').next() == Some(row);
        self.0.iter().filter(is_of_row).count()
    }

    pub fn add_leds(&mut self, leds: &Leds, source: Source) -> Result<(), BoardFileError> {
        if leds.pins.get_ref().len() > LIGHTS.len() {
            let cause = format!("the design drives {} LEDs at most", LIGHTS.len());
            return Err(source.refuse(&leds.pins, cause));
        }
        self.extend_row("leds", leds.pins.get_ref(), source)
    }

    pub fn add_held(&mut self, held: &Held, source: Source) -> Result<(), BoardFileError> {
        self.extend_row("high", &held.high, source)?;
        self.extend_row("low", &held.low, source)
    }

    pub fn add_sdram(&mut self, sdram: &Sdram, source: Source) -> Result<(), BoardFileError> {
        self.add("sdram_clock", &sdram.clock, source)?;
        // The chip always listens.
        self.extend_row("high", sdram.cke.as_slice(), source)?;
        self.extend_row("low", sdram.cs_n.as_slice(), source)?;
        for (bit, site) in [&sdram.we_n, &sdram.cas_n, &sdram.ras_n].iter().enumerate() {
            self.add(&format!("sdram_command[{bit}]"), site, source)?;
        }
        self.add_bus("sdram_mask", 2, &sdram.dqm, source)?;
        self.add_bus("sdram_bank", 2, &sdram.bank, source)?;
        self.add_bus("sdram_address", 13, &sdram.address, source)?;
        self.add_bus("sdram_data", 16, &sdram.data, source)
    }

    fn extend_row(
        &mut self,
        row: &str,
        sites: &[Text],
        source: Source,
    ) -> Result<(), BoardFileError> {
        let mut sites = sites.iter();
        sites.try_for_each(|site| self.add(&format!("{row}${}", self.count(row)), site, source))
    }

    fn add_bus(
        &mut self,
        bus: &str,
        width: usize,
        sites: &Texts,
        source: Source,
    ) -> Result<(), BoardFileError> {
        let found = sites.get_ref().len();
        if found != width {
            let cause = format!(
                "this takes {width} pins, not {found}: the SDRAM must be 16 bits wide, with 4 banks \
                 of 8,192 rows. For another, leave [sdram] out"
            );
            return Err(source.refuse(sites, cause));
        }
        let mut bits = sites.get_ref().iter().enumerate();
        bits.try_for_each(|(bit, site)| self.add(&format!("{bus}[{bit}]"), site, source))
    }
}
