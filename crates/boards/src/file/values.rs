//! What each value of a board file may be.

use cellchess_hdl::board::{Configuration, ConfigurationError};
use cellchess_protocol::search::SEARCHES;
use cellchess_protocol::timing::BAUD_RATES;
use cellchess_protocol::wire::MAX_CORES;
use cellchess_protocol::{Evaluator, Size, Tables};
use toml::Spanned;

use super::BoardFileError;
use super::fields::{Build, Chip, Loader, Text};
use super::source::Source;
use crate::{KnownBuild, Loading, Part};

/// Flash memory is erased in blocks of this size.
const FLASH_BLOCK_BYTES: u32 = 0x1_0000;

/// A name that is safe as a folder and as a tool's argument.
pub fn word(text: &Text, source: Source) -> Result<String, BoardFileError> {
    let word = text.get_ref().trim();
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_.+".contains(it);
    if word.len() > 60 || !word.starts_with(char::is_alphanumeric) || !word.chars().all(is_plain) {
        let cause =
            "a name is up to 60 of a-z, A-Z, 0-9 and - _ . +, and starts with a letter or digit";
        return Err(source.refuse(text, cause));
    }
    Ok(word.to_owned())
}

pub fn chip(chip: &Chip, source: Source) -> Result<(Part, &'static str, u8), BoardFileError> {
    let is_named = |name: &str, text: &Text| name.eq_ignore_ascii_case(text.get_ref().trim());
    let part = Part::ALL
        .into_iter()
        .find(|it| is_named(&it.to_string(), &chip.part));
    let part = part.ok_or_else(|| {
        let names = Part::ALL.map(|it| it.to_string()).join(", ");
        source.refuse(&chip.part, format!("the part must be one of {names}"))
    })?;
    let package = part.packages.iter().find(|it| is_named(it, &chip.package));
    let package = package.ok_or_else(|| {
        let names = part.packages.join(", ");
        source.refuse(&chip.package, format!("the {part}'s packages are {names}"))
    })?;
    match *chip.speed.get_ref() {
        speed @ 6..=8 => Ok((part, package, speed)),
        _ => Err(source.refuse(&chip.speed, "the speed grade is 6, 7 or 8")),
    }
}

pub fn hertz(megahertz: &Spanned<f64>, source: Source) -> Result<u32, BoardFileError> {
    match *megahertz.get_ref() {
        value @ 1.0..=1000.0 => Ok((value * 1e6).round() as u32),
        _ => Err(source.refuse(megahertz, "mhz is a number of megahertz, such as 25")),
    }
}

pub fn baud(baud: &Spanned<u32>, source: Source) -> Result<u32, BoardFileError> {
    if !BAUD_RATES.contains(baud.get_ref()) {
        let rates = BAUD_RATES.map(|it| it.to_string()).join(", ");
        return Err(source.refuse(baud, format!("the host tries only the baud rates {rates}")));
    }
    Ok(*baud.get_ref())
}

pub fn usb_id(text: &Text, source: Source) -> Result<(u16, u16), BoardFileError> {
    let number = |digits| u16::from_str_radix(digits, 16).ok();
    let halves = text.get_ref().trim().split_once(':');
    let id = halves.and_then(|(vendor, product)| number(vendor).zip(number(product)));
    id.ok_or_else(|| {
        source.refuse(
            text,
            "a USB id is written as lsusb does, such as \"0403:6015\"",
        )
    })
}

pub fn usb_product(text: &Text, source: Source) -> Result<String, BoardFileError> {
    match text.get_ref().trim() {
        "" => Err(source.refuse(text, "an empty usb_product would match every device")),
        product => Ok(product.to_owned()),
    }
}

pub fn loading(table: &Spanned<Loader>, source: Source) -> Result<Loading, BoardFileError> {
    let loader = table.get_ref();
    let (option, name) = match (&loader.board, &loader.cable) {
        (Some(name), None) => ("--board", name),
        (None, Some(name)) => ("--cable", name),
        _ => {
            let cause = "[loader] takes either a board or a cable, as openFPGALoader names it";
            return Err(source.refuse(table, cause));
        }
    };
    let bytes = loader.bootloader_bytes.as_ref();
    if let Some(odd) = bytes.filter(|it| !it.get_ref().is_multiple_of(FLASH_BLOCK_BYTES)) {
        let cause = format!("flash memory is erased in multiples of {FLASH_BLOCK_BYTES:#x} bytes");
        return Err(source.refuse(odd, cause));
    }
    Ok(Loading {
        target: [option.to_owned(), word(name, source)?],
        fujprog: loader.fujprog,
        bootloader_bytes: bytes.map_or(0, |it| *it.get_ref()),
        may_unprotect: bytes.is_some(),
    })
}

pub fn builds(
    tables: &[Build],
    source: Source,
    chip_tables: Tables,
    check_clock: impl Fn(u32) -> Result<(), ConfigurationError>,
) -> Result<Vec<KnownBuild>, BoardFileError> {
    let mut builds: Vec<KnownBuild> = Vec::new();
    for Build {
        neurons,
        cores,
        mhz,
        seed,
    } in tables
    {
        let evaluator = Evaluator::with_neurons(*neurons.get_ref() as usize).ok_or_else(|| {
            source.refuse(
                neurons,
                "neurons is a multiple of 32 up to 512, or 0 for terms",
            )
        })?;
        if builds
            .iter()
            .any(|it| it.fabric.size.evaluator == evaluator)
        {
            return Err(source.refuse(neurons, "an earlier [[build]] has as many neurons"));
        }
        let count = *cores.get_ref() as usize;
        if !(1..=MAX_CORES).contains(&count) {
            return Err(source.refuse(cores, ConfigurationError::Cores(count)));
        }
        let clock_hz = hertz(mhz, source)?;
        check_clock(clock_hz).map_err(|cause| source.refuse(mhz, cause))?;
        builds.push(KnownBuild {
            fabric: Configuration {
                size: Size {
                    // The format allows as many as a link serves, which never fitted any chip.
                    searches: count.min(SEARCHES),
                    evaluator,
                    tables: chip_tables,
                },
                clock_hz,
            },
            seed: seed.unwrap_or(1),
        });
    }
    Ok(builds)
}
