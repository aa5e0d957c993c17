//! Board files. docs/board-files.md describes the format.

mod fields;
mod pins;
mod source;
#[cfg(test)]
mod tests;
mod values;

use std::fmt::Display;

use cellchess_hdl::board::ecp5::{self, Surroundings};
use cellchess_hdl::board::{ConfigurationError, xem6010};
use cellchess_rules::printable;
use serde::de::DeserializeOwned;

use crate::built_in::FILES;
use crate::{Board, Ecp5, Family};
use fields::{Build, Chip, File, Held, Leds, Loader, Oscillator, Sdram, Serial, Version};
use pins::Pins;
use source::{Section, Source};

const VERSION: i64 = 1;
const XEM6010_PART: &str = "XC6SLX45";

/// Why a board file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BoardFileError {
    line: usize,
    cause: String,
}

impl BoardFileError {
    fn new(line: usize, cause: impl Display) -> Self {
        let cause = printable(&cause.to_string());
        Self { line, cause }
    }
}

#[derive(Default)]
struct Sections<'a> {
    chip: Section<'a, Chip>,
    oscillator: Section<'a, Oscillator>,
    serial: Section<'a, Serial>,
    leds: Section<'a, Leds>,
    held: Section<'a, Held>,
    sdram: Section<'a, Sdram>,
    loader: Section<'a, toml::Spanned<Loader>>,
    builds: Section<'a, Vec<Build>>,
}

impl Board {
    /// Reads the text of a board file.
    pub fn from_file(text: &str) -> Result<Self, BoardFileError> {
        let source = Source::Text(text);
        let Version { version } = parse(text)?;
        if *version.get_ref() != VERSION {
            let cause = format!("this cellchess reads board files of version {VERSION} only");
            return Err(source.refuse(&version, cause));
        }
        let file: File = parse(text)?;
        let name = values::word(&file.name, source)?;
        let sections = Sections::of(file, source)?;
        let family = sections.family()?;
        let check_clock = |clock_hz| match &family {
            Family::Ecp5(chip) => ecp5::check_clock(chip.surroundings.oscillator_hz, clock_hz),
            Family::OpalKelly => xem6010::check_clock(clock_hz),
        };
        let builds = sections.builds.filter(|(builds, _)| !builds.is_empty());
        let (builds, source) = required(&builds, "[[build]]")?;
        let builds = values::builds(builds, source, family.tables(), check_clock)?;
        Ok(Self {
            name,
            family,
            builds,
        })
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, BoardFileError> {
    toml::from_str(text).map_err(|error| {
        let line = Source::Text(text).line_at(error.span().map_or(0, |span| span.start));
        let mut cause = error
            .message()
            .trim()
            .replace("expected f64", "expected a number");
        for kind in ["u8", "u32", "i64"] {
            cause = cause.replace(
                &format!("expected {kind}"),
                "expected a whole number in range",
            );
        }
        BoardFileError::new(line, cause)
    })
}

fn required<'s, 'a, T>(
    section: &'s Section<'a, T>,
    name: &str,
) -> Result<(&'s T, Source<'a>), BoardFileError> {
    let found = section.as_ref().map(|(value, source)| (value, *source));
    found.ok_or_else(|| BoardFileError::new(1, format!("the file has no {name}")))
}

impl<'a> Sections<'a> {
    /// The file's own, and for the rest those of the board that it is based on.
    fn of(file: File, source: Source<'a>) -> Result<Self, BoardFileError> {
        let base = match &file.based_on {
            None => Self::default(),
            Some(name) => {
                let known = FILES.iter().find(|it| it.0 == name.get_ref().trim());
                let names = FILES.map(|it| it.0).join(", ");
                let unknown = || source.refuse(name, format!("based_on takes one of {names}"));
                let (_, text) = known.ok_or_else(unknown)?;
                Self::of(parse(text)?, Source::BasedOn(source.line(name)))?
            }
        };
        Ok(Self {
            chip: file.chip.zip(Some(source)).or(base.chip),
            oscillator: file.oscillator.zip(Some(source)).or(base.oscillator),
            serial: file.serial.zip(Some(source)).or(base.serial),
            leds: file.leds.zip(Some(source)).or(base.leds),
            held: file.held.zip(Some(source)).or(base.held),
            sdram: file.sdram.zip(Some(source)).or(base.sdram),
            loader: file.loader.zip(Some(source)).or(base.loader),
            builds: file.build.zip(Some(source)).or(base.builds),
        })
    }

    fn family(&self) -> Result<Family, BoardFileError> {
        let (chip, source) = required(&self.chip, "[chip]")?;
        if !chip
            .part
            .get_ref()
            .trim()
            .eq_ignore_ascii_case(XEM6010_PART)
        {
            return Ok(Family::Ecp5(self.ecp5(chip, source)?.into()));
        }
        let is_bare = self.oscillator.is_none() && self.serial.is_none() && self.leds.is_none();
        let is_bare =
            is_bare && self.held.is_none() && self.sdram.is_none() && self.loader.is_none();
        let is_xem6010 = chip.package.get_ref().trim().eq_ignore_ascii_case("FGG484")
            && *chip.speed.get_ref() == 2;
        if !(is_bare && is_xem6010) {
            let cause = "the only board with this part is the XEM6010, whose chip, pins and link \
                         are fixed: give based_on = \"xem6010\" and [[build]] alone";
            return Err(source.refuse(&chip.part, cause));
        }
        Ok(Family::OpalKelly)
    }

    fn ecp5(&self, chip: &Chip, source: Source) -> Result<Ecp5, BoardFileError> {
        let (part, package, speed) = values::chip(chip, source)?;
        let mut pins = Pins::default();

        let (oscillator, source) = required(&self.oscillator, "[oscillator]")?;
        pins.add("oscillator", &oscillator.pin, source)?;
        let oscillator_hz = values::hertz(&oscillator.mhz, source)?;
        if let Err(cause @ ConfigurationError::Oscillator) = ecp5::check_clock(oscillator_hz, 0) {
            return Err(source.refuse(&oscillator.mhz, cause));
        }

        let (serial, source) = required(&self.serial, "[serial]")?;
        pins.add("rx", &serial.rx, source)?;
        pins.add("tx", &serial.tx, source)?;
        let baud = values::baud(&serial.baud, source)?;
        let usb_id = serial.usb_id.as_ref().map(|it| values::usb_id(it, source));
        let usb_product = serial
            .usb_product
            .as_ref()
            .map(|it| values::usb_product(it, source));

        if let Some((leds, source)) = &self.leds {
            pins.add_leds(leds, *source)?;
        }
        if let Some((held, source)) = &self.held {
            pins.add_held(held, *source)?;
        }
        if let Some((sdram, source)) = &self.sdram {
            pins.add_sdram(sdram, *source)?;
        }
        let (loader, source) = required(&self.loader, "[loader]")?;
        Ok(Ecp5 {
            part,
            package,
            speed,
            surroundings: Surroundings {
                oscillator_hz,
                baud,
                leds: pins.count("leds"),
                leds_active_low: self.leds.as_ref().is_some_and(|it| it.0.active_low),
                held_high: pins.count("high"),
                held_low: pins.count("low"),
                has_sdram: self.sdram.is_some(),
            },
            pins: pins.0,
            usb_id: usb_id.transpose()?,
            usb_product: usb_product.transpose()?,
            loading: values::loading(loader, source)?,
        })
    }
}
