//! Has nextpnr pack the design's ports alone, so that a wrong option or pin fails in seconds and
//! not after synthesis.

use anyhow::Result;
use serde_json::{Map, json};

use super::{CONSTRAINTS, Flow};

const PORTS: &str = "ports.json";
const LOG: &str = "nextpnr-ports.log";

impl Flow<'_> {
    pub(super) fn rehearse(&self) -> Result<()> {
        // Nets 0 and 1 are yosys's constants.
        let ports = self.board.pins.iter().zip(2..).map(|(pin, net)| {
            let port = json!({"direction": pin.direction(), "bits": [net]});
            (pin.port.clone(), port)
        });
        let top = json!({"attributes": {"top": 1}, "ports": Map::from_iter(ports), "cells": {}, "netnames": {}});
        let netlist = json!({"modules": {"top": top}});
        self.folder.write(PORTS, netlist.to_string())?;

        self.progress.step("checking the chip's options and pins");
        let task = format!("--json {PORTS} --lpf {CONSTRAINTS} --pack-only");
        self.nextpnr(&task, LOG).map_err(|error| {
            let said = self.folder.read(LOG).unwrap_or_default();
            let mut pins = self.board.pins.iter();
            let unknown = pins.find(|it| said.contains(&format!("'{}', which does not", it.site)));
            error.context(match unknown {
                Some(pin) => format!(
                    "line {} of the board file: the {} has no I/O pin {}",
                    pin.line, self.board.package, pin.site
                ),
                None => "nextpnr refuses the chip's options or pins".to_owned(),
            })
        })
    }
}
