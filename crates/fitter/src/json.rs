//! nextpnr's JSON. What the fitter has no use for passes through unread.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::site::Site;

#[derive(Serialize, Deserialize)]
pub struct Design {
    modules: Modules,
}

#[derive(Serialize, Deserialize)]
struct Modules {
    top: Module,
}

#[derive(Serialize, Deserialize)]
struct Module {
    settings: BTreeMap<String, String>,
    attributes: Box<RawValue>,
    ports: Box<RawValue>,
    cells: BTreeMap<String, Cell>,
    netnames: BTreeMap<String, NetName>,
}

#[derive(Serialize, Deserialize)]
struct NetName {
    bits: Vec<u32>,
    attributes: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub struct Cell {
    #[serde(rename = "type")]
    pub primitive: String,
    parameters: BTreeMap<String, String>,
    attributes: BTreeMap<String, String>,
    port_directions: BTreeMap<String, String>,
    connections: BTreeMap<String, Vec<Bit>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
enum Bit {
    Net(u32),
    Constant(char),
}

impl Design {
    /// By name, which is the order of the netlist's cells too.
    pub fn cells(&self) -> &BTreeMap<String, Cell> {
        &self.modules.top.cells
    }

    pub fn cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.modules.top.cells.values_mut()
    }

    pub fn set_parameter(&mut self, cell: &str, name: &str, value: &str) {
        if let Some(cell) = self.modules.top.cells.get_mut(cell) {
            cell.parameters.insert(name.into(), value.into());
        }
    }

    /// Removes a flip-flop, and has the output of another cell drive what that drove.
    pub fn absorb(&mut self, (cell, output): (&str, &str), flip_flop: &str) {
        let cells = &mut self.modules.top.cells;
        let driven = cells
            .remove(flip_flop)
            .and_then(|mut it| it.connections.remove("Q"));
        if let Some((cell, driven)) = cells.get_mut(cell).zip(driven) {
            cell.connections.insert(output.into(), driven);
        }
    }

    /// Drops the settings of the run that packed, which would overrule the next one's command line.
    pub fn forget_settings(&mut self) {
        let settings = &mut self.modules.top.settings;
        settings.retain(|name, _| name.starts_with("arch.") || name == "pack" || name == "synth");
    }

    /// Takes each net's route by its number, as nextpnr writes one.
    pub fn set_routes(&mut self, mut routes: BTreeMap<u32, String>) {
        for net in self.modules.top.netnames.values_mut() {
            if let [bit] = net.bits[..]
                && let Some(route) = routes.remove(&bit)
            {
                net.attributes.insert("ROUTING".into(), route);
            }
        }
    }
}

impl Cell {
    pub fn parameter(&self, name: &str) -> &str {
        self.parameters.get(name).map_or("", |value| value.trim())
    }

    pub fn is_pinned(&self) -> bool {
        ["BEL", "NEXTPNR_BEL"]
            .iter()
            .any(|&name| self.attributes.contains_key(name))
    }

    /// From a name such as `X126/Y53/IOLOGICC` or `X67/Y0/SIOLOGICB`.
    pub fn io_site(&self) -> Option<Site> {
        let (x, rest) = self
            .attributes
            .get("BEL")?
            .strip_prefix('X')?
            .split_once("/Y")?;
        let (y, name) = rest.split_once('/')?;
        let (_, letter) = name.split_once("IOLOGIC")?;
        Some(Site {
            x: x.parse().ok()?,
            y: y.parse().ok()?,
            slot: letter.bytes().next()?.checked_sub(b'A')?,
        })
    }

    /// `BEL` and not `NEXTPNR_BEL`, which nextpnr would obey without checking that it is legal.
    pub fn set_site(&mut self, name: String) {
        self.attributes.insert("BEL".into(), name);
    }

    pub fn net(&self, port: &str) -> Option<u32> {
        match self.connections.get(port)?.first()? {
            Bit::Net(net) => Some(*net),
            Bit::Constant(_) => None,
        }
    }

    /// The ports of one direction that are wired, each with its net.
    pub fn wired(&self, direction: &'static str) -> impl Iterator<Item = (&str, u32)> {
        let ports = self
            .port_directions
            .iter()
            .filter(move |(_, it)| *it == direction);
        ports.filter_map(|(port, _)| Some((port.as_str(), self.net(port)?)))
    }

    /// nextpnr writes an open port as empty, but reads that as no port at all. It would then leave
    /// a block RAM's unused inputs floating, where it should tie them off.
    pub fn keep_open_ports(&mut self) {
        let is_logic = matches!(self.primitive.as_str(), "TRELLIS_COMB" | "TRELLIS_FF");
        for bits in self.connections.values_mut() {
            if bits.is_empty() && !is_logic {
                bits.push(Bit::Constant('x'));
            }
        }
    }

    /// A flip-flop takes `DI` from the LUT in its own slot, and `M` from anywhere.
    pub fn feed_directly(&mut self, directly: bool) {
        let (old, new, select) = if directly {
            ("M", "DI", "1 ")
        } else {
            ("DI", "M", "0 ")
        };
        if let Some(net) = self.net(old) {
            self.connections.remove(old);
            self.port_directions.remove(old);
            self.connections.insert(new.into(), vec![Bit::Net(net)]);
            self.port_directions.insert(new.into(), "input".into());
            self.parameters.insert("SD".into(), select.into());
        }
    }
}
