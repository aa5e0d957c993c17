//! A job as a waveform.

use std::io;

use cellchess_evaluation::Scorer;
use cellchess_protocol::job::{Job, Report, TableImage};
use cellchess_protocol::timing::Timing;
use cellchess_rules::{Position, Square};
use vcd::{IdCode, TimescaleUnit, Value, VarType, Writer};

use super::lone_core::LoneCore;
use super::steps::move_to_make;
use super::tap::Tap;
use crate::SimError;

/// Runs `job` on `position`, and gives its report and its waveform in the VCD format.
///
/// The waveform has the core's ports, each unit's outputs, the cells' sets, the leaves and the adders,
/// or else `everything`. `progress` is told of each cycle.
pub fn trace(
    position: &Position,
    scorer: &Scorer,
    job: &Job,
    everything: bool,
    mut progress: impl FnMut(u64),
) -> Result<(Report, Vec<u8>), SimError> {
    let mut core = LoneCore::new(scorer)?;
    core.load(TableImage::rules(position.game()).words().iter())?;
    core.load(scorer.tables().words().iter())?;
    let mut tap = core.tap(&|path, is_output| {
        !path.ends_with("clock") && (everything || is_telling(path, is_output))
    });

    let mut text = Vec::new();
    let mut waveform = Waveform::begin(&mut text, position, &tap).expect(IN_MEMORY);
    let mut captions = ["Load", "-"].map(String::from);
    let report = core.run(job, &mut tap, |tap| {
        update(&mut captions, tap)?;
        waveform.add_cycle(tap, captions.clone()).expect(IN_MEMORY);
        progress(waveform.cycles);
        Ok(false)
    })?;
    Ok((report, text))
}

const IN_MEMORY: &str = "writing to memory does not fail";

fn is_telling(path: &str, is_output: bool) -> bool {
    match Vec::from_iter(path.split('.'))[..] {
        [port] => ["job_", "report_", "idle"]
            .iter()
            .any(|it| port.starts_with(it)),
        ["array", "pass"] | ["array", "cells", "talkers" | "heard"] | ["maker", "request"] => true,
        ["control", "stack", "turn" | "thread"] => true,
        // These hold whole boards, for the units alone.
        ["array", "position" | "stored"] => false,
        [_, _] => is_output,
        ["evaluation", _, "tree", port] => port != "clock",
        ["evaluation", _, "tree", _, "sum" | "q"] => true,
        _ => false,
    }
}

/// The control's last step, and the last move that was made, in words.
fn update([step, made]: &mut [String; 2], tap: &Tap) -> Result<(), SimError> {
    if tap.is_high("control.stack.turn.valid")? {
        tap.state("control.stack.thread.step")?.clone_into(step);
    }
    if let Some(mv) = move_to_make(tap)? {
        *made = format!("{}{}", mv.from(), mv.to());
    } else if tap.is_high("maker.request.valid")?
        && tap.state("maker.request.making")? == "NullMove"
    {
        *made = "null".into();
    }
    Ok(())
}

struct Waveform<'a> {
    out: Writer<&'a mut Vec<u8>>,
    clock: IdCode,
    /// Each with what was last written for it.
    captions: [(IdCode, String); 2],
    wires: Vec<(IdCode, Option<u128>)>,
    cycles: u64,
}

impl<'a> Waveform<'a> {
    fn begin(text: &'a mut Vec<u8>, position: &Position, tap: &Tap) -> io::Result<Self> {
        let mut out = Writer::new(text);
        out.comment(&format!("One cellchess search core on {}", position.fen()))?;
        out.timescale(1, TimescaleUnit::PS)?;
        out.add_module("core")?;
        let clock = out.add_wire(1, "clock")?;
        let mut caption = |name| {
            Ok::<_, io::Error>((out.add_var(VarType::String, 1, name, None)?, String::new()))
        };
        let captions = [caption("step")?, caption("move")?];

        let (mut open, mut wires) = (Vec::new(), Vec::new());
        for wire in &tap.wires {
            let mut scopes = Vec::from_iter(wire.path.split('.').map(readable));
            let name = scopes.pop().unwrap_or_default();
            while !scopes.starts_with(&open) {
                open.pop();
                out.upscope()?;
            }
            scopes[open.len()..]
                .iter()
                .try_for_each(|scope| out.add_module(scope))?;
            open = scopes;
            let code = match wire.state() {
                Some(_) => out.add_var(VarType::String, 1, &name, None)?,
                None => out.add_wire(wire.bits as u32, &name)?,
            };
            wires.push((code, None));
        }
        (0..=open.len()).try_for_each(|_| out.upscope())?;
        out.enddefinitions()?;
        Ok(Self {
            out,
            clock,
            captions,
            wires,
            cycles: 0,
        })
    }

    fn add_cycle(&mut self, tap: &Tap, caption: [String; 2]) -> io::Result<()> {
        let period = 1_000_000_000_000 / u64::from(Timing::ULX3S.clock_hz);
        let out = &mut self.out;
        out.timestamp(self.cycles * period)?;
        out.change_scalar(self.clock, true)?;
        for ((code, last), text) in self.captions.iter_mut().zip(caption) {
            if *last != text {
                out.change_string(*code, &text)?;
                *last = text;
            }
        }
        for ((code, last), wire) in self.wires.iter_mut().zip(&tap.wires) {
            if last.replace(wire.value) == Some(wire.value) {
                continue;
            } else if let Some(state) = wire.state() {
                out.change_string(*code, state)?;
                continue;
            }
            // A reader fills in the leading zeros.
            let bits = (0..=wire.value.max(1).ilog2()).rev();
            match Vec::from_iter(bits.map(|bit| Value::from(wire.value >> bit & 1 == 1)))[..] {
                [level] if wire.bits == 1 => out.change_scalar(*code, level)?,
                ref levels => out.change_vector(*code, levels)?,
            }
        }
        out.timestamp(self.cycles * period + period / 2)?;
        self.cycles += 1;
        out.change_scalar(self.clock, false)
    }
}

/// `leaves$12` becomes `leaves_e2`, and `pairs$3` becomes `pairs_3`.
fn readable(name: &str) -> String {
    match name
        .split_once('$')
        .map(|(row, index)| (row, index.parse()))
    {
        Some((row @ ("leaves" | "cells" | "movements"), Ok(index @ ..64))) => {
            format!("{row}_{}", Square::from_index(index))
        }
        _ => name.replace('$', "_"),
    }
}
