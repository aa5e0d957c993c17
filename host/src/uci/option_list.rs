//! The options that the engine announces, and their ranges.

use std::fmt::Display;
use std::path::Path;

use cellchess_protocol::job::Features;
use cellchess_protocol::wire::MAX_CORES;
use cellchess_rules::{Game, printable};

use super::options::Options;
use crate::device::{Evaluator, port_list};
use crate::engine::{Elo, Policy};

/// How UCI spells an empty string.
pub(super) const EMPTY: &str = "<empty>";

/// An option that is a number: its name, its least value and its greatest.
#[derive(Clone, Copy)]
pub(super) struct Spin<T = u32>(pub &'static str, pub T, pub T);

pub(super) const THREADS: Spin = Spin("Threads", 1, MAX_CORES as u32);
pub(super) const HASH: Spin = Spin("Hash", 1, 1024);
pub(super) const MULTI_PV: Spin = Spin("MultiPV", 1, 256);
pub(super) const MOVE_OVERHEAD: Spin = Spin("Move Overhead", 0, 5000);
pub(super) const SKILL_LEVEL: Spin = Spin("Skill Level", 0, 20);
pub(super) const UCI_ELO: Spin = Spin("UCI_Elo", Elo::LEAST as u32, Elo::MOST as u32);

impl Options {
    /// The lines that announce the options.
    pub fn announcement(&self) -> Vec<String> {
        let design = self.design();
        let evaluation = match design.evaluator {
            Evaluator::Terms => "terms",
            _ => "network",
        };
        let devices = ["auto", "twin", "rtl", "xem6010"].map(String::from);
        let mut lines = vec![
            combo(
                "Device",
                &self.device.to_string(),
                devices.into_iter().chain(port_list::ports()),
            ),
            path("Port", None),
            spin(THREADS, self.threads.unwrap_or(self.cores)),
            spin(HASH, self.hash_megabytes),
            "Clear Hash type button".into(),
            spin(MULTI_PV, self.lines),
            spin(MOVE_OVERHEAD, self.move_overhead.as_millis()),
            combo("Evaluation", evaluation, ["network", "terms"]),
            path("EvalFile", self.network_file.as_deref()),
            check("Ponder", false),
            spin(SKILL_LEVEL, self.skill_level),
            check("UCI_LimitStrength", self.limits_strength),
            spin(UCI_ELO, self.elo),
            check("UCI_ShowWDL", self.shows_wdl),
            check("UCI_Chess960", self.chess960),
            combo("UCI_Variant", self.variant(), Game::names()),
            check("OwnBook", self.owns_book),
            path("BookFile", self.book_file.as_deref()),
            path("SyzygyPath", self.syzygy.as_deref()),
        ];
        lines.extend(Features::NAMED.map(|(name, _)| check(&format!("Feature {name}"), true)));
        lines.push(path("Policy", None));
        for number in Policy::NUMBERS.iter().filter(|_| self.is_tunable) {
            let (min, max) = number.range.clone().into_inner();
            lines.push(spin(Spin(number.name, min, max), number.default));
        }
        lines
            .iter()
            .map(|line| printable(&format!("option name {line}")))
            .collect()
    }
}

fn spin(Spin(name, min, max): Spin<impl Display>, default: impl ToString) -> String {
    format!(
        "{name} type spin default {} min {min} max {max}",
        default.to_string()
    )
}

fn check(name: &str, default: bool) -> String {
    format!("{name} type check default {default}")
}

fn path(name: &str, default: Option<&Path>) -> String {
    format!(
        "{name} type string default {}",
        default.map_or(EMPTY.into(), Path::to_string_lossy)
    )
}

/// The list has its default, even if that is none of the usual `values`.
fn combo(name: &str, default: &str, values: impl IntoIterator<Item: ToString>) -> String {
    let mut values = Vec::from_iter(values.into_iter().map(|value| value.to_string()));
    if !values.iter().any(|value| value == default) {
        values.push(default.into());
    }
    format!(
        "{name} type combo default {default} var {}",
        values.join(" var ")
    )
}
