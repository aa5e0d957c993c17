//! A placed and routed design as Verilog, wired by its switches and not by its nets.
//!
//! Each input is followed back from its pin on the chip, switch by switch, to the output that
//! drives it. Carries run by position, and the LUTs hold what the bitstream does. So a cell in a
//! wrong place, a short, or an exchange of inputs that matters all change what it computes.

use std::collections::HashMap;
use std::fmt::Write;

use cellchess_boards::Pin;
use serde_json::Value;

type Tile = (i32, i32);

struct Chip {
    /// Each wire that a switch drives, with the wire behind that.
    drivers: HashMap<(Tile, String), (Tile, String)>,
    tables: HashMap<(Tile, String), String>,
    declarations: String,
    body: String,
}

const PORTS: &str = "module top (input oscillator, rx, output tx, leds$0, leds$1, leds$2, leds$3,
    leds$4, high$0, high$1, high$2, low$0, sdram_clock, output [2:0] sdram_command,
    output [1:0] sdram_mask, sdram_bank, output [12:0] sdram_address, inout [15:0] sdram_data);\n";

/// A ULX3S's `routed.json`, with the `unpacked.config` of its bitstream and the board's pins.
pub fn verilog(routed: &[u8], unpacked: &str, pins: &[Pin]) -> String {
    let routed: Value = serde_json::from_slice(routed).unwrap();
    let part = |name: &str| routed["modules"]["top"][name].as_object().unwrap();
    let routes = part("netnames").values();
    let mut chip = Chip {
        drivers: drivers(routes.filter_map(|net| net["attributes"]["ROUTING"].as_str())),
        tables: tables(unpacked),
        declarations: String::new(),
        body: String::new(),
    };
    for cell in part("cells").values() {
        let (tile, site) = located(cell["attributes"]["NEXTPNR_BEL"].as_str().unwrap());
        match cell["type"].as_str().unwrap() {
            "TRELLIS_COMB" => chip.lut(tile, site, cell),
            "TRELLIS_FF" => chip.flip_flop(tile, site, cell),
            "TRELLIS_RAMW" => chip.write_port(tile),
            "DP16KD" => chip.block_ram(tile, cell),
            "MULT18X18D" => chip.multiplier(tile, cell),
            "IOLOGIC" => chip.io_register(tile, &site["IOLOGIC".len()..], cell),
            "TRELLIS_IO" => {
                let pin = pins
                    .iter()
                    .find(|pin| cell["attributes"]["LOC"] == pin.site);
                chip.pad(tile, &site["PIO".len()..], &pin.unwrap().port);
            }
            "EHXPLLL" => chip.pll(tile),
            "DCCA" => {
                let clock = chip.input((0, 0), &format!("G_CLKI_{site}")).unwrap();
                chip.assign((0, 0), &format!("G_CLKO_{site}"), &clock);
            }
            other => panic!("there is no model of {other}"),
        }
    }
    format!("{PORTS}{}{}endmodule\n", chip.declarations, chip.body)
}

/// From such as `X5/Y7/REST`.
fn located(name: &str) -> (Tile, &str) {
    let [x, y, rest] = Vec::from_iter(name.splitn(3, '/'))[..] else {
        panic!("{name}")
    };
    ((x[1..].parse().unwrap(), y[1..].parse().unwrap()), rest)
}

fn drivers<'a>(routes: impl Iterator<Item = &'a str>) -> HashMap<(Tile, String), (Tile, String)> {
    let mut drivers = HashMap::new();
    for switch in routes.flat_map(|route| route.split(';').filter(|it| it.contains("->"))) {
        let ((x, y), ends) = located(switch);
        let wire = |end: &str| {
            let parts = Vec::from_iter(end.splitn(3, '_'));
            let [east, south] = [0, 1].map(|it| parts[it].parse::<i32>().unwrap());
            ((x + east, y + south), parts[2].to_owned())
        };
        let (from, to) = ends.split_once("->").unwrap();
        assert_eq!(
            drivers.insert(wire(to), wire(from)),
            None,
            "a short: {switch}"
        );
    }
    drivers
}

fn tables(unpacked: &str) -> HashMap<(Tile, String), String> {
    let mut tables = HashMap::new();
    for (place, settings) in (unpacked.split(".tile R")).filter_map(|it| it.split_once(":PLC2")) {
        let (y, x) = place.split_once('C').unwrap();
        let words = settings
            .lines()
            .filter_map(|it| it.strip_prefix("word: ")?.split_once(".INIT "));
        let tile = (x.parse().unwrap(), y.parse().unwrap());
        tables.extend(words.map(|(site, bits)| ((tile, site.to_owned()), bits.to_owned())));
    }
    tables
}

fn identifier((x, y): Tile, wire: &str) -> String {
    format!("x{x}y{y}_{wire}")
}

fn parameter<'a>(cell: &'a Value, name: &str) -> &'a str {
    cell["parameters"][name].as_str().unwrap_or("").trim()
}

/// The slice and the slot of such as `SLICEB.K1`.
fn slice_and_slot(site: &str) -> (u8, u8) {
    let (slice, half) = (site.as_bytes()[5] - b'A', site.ends_with('1'));
    (slice, 2 * slice + u8::from(half))
}

impl Chip {
    /// The output that the switches lead back to, unless none reaches `wire`.
    fn input(&self, tile: Tile, wire: &str) -> Option<String> {
        let first = self.drivers.get(&(tile, wire.to_owned()));
        let (tile, root) = std::iter::successors(first, |it| self.drivers.get(it)).last()?;
        match root.strip_prefix("G_HPBX") {
            // A clock network's branches hang on its trunk with no switch that nextpnr lists.
            Some(number) => self.input(
                (0, 0),
                &format!("G_ULPCLK{}", number.parse::<u16>().ok()? / 100),
            ),
            None => Some(identifier(*tile, root)),
        }
    }

    /// The chip ties an open input high.
    fn level(&self, tile: Tile, wire: &str) -> String {
        self.input(tile, wire).unwrap_or("1'b1".into())
    }

    /// A hard block's input, which its `setting` may tie low or invert.
    fn pin(&self, tile: Tile, wire: &str, setting: &str) -> String {
        match setting {
            "0" => "1'b0".into(),
            "INV" => format!("!{}", self.level(tile, wire)),
            _ => self.level(tile, wire),
        }
    }

    fn output(&mut self, tile: Tile, wire: &str) -> String {
        let name = identifier(tile, wire);
        writeln!(self.declarations, "wire {name};").unwrap();
        name
    }

    fn assign(&mut self, tile: Tile, wire: &str, value: &str) {
        let name = self.output(tile, wire);
        writeln!(self.body, "assign {name} = {value};").unwrap();
    }

    /// `update` gives its statement from its name.
    fn register(
        &mut self,
        name: String,
        is_set: bool,
        clock: &str,
        update: impl Fn(&str) -> String,
    ) {
        writeln!(self.declarations, "reg {name} = {};", u8::from(is_set)).unwrap();
        writeln!(self.body, "always @(posedge {clock}) {};", update(&name)).unwrap();
    }

    fn lut(&mut self, tile @ (x, y): Tile, site: &str, cell: &Value) {
        let (slice, slot) = slice_and_slot(site);
        let [a, b, c, d] =
            ['A', 'B', 'C', 'D'].map(|pin| self.level(tile, &format!("{pin}{slot}")));
        let table = self.tables.get(&(tile, site.to_owned()));
        let table = table.map_or("16'hffff".into(), |bits| format!("16'b{bits}"));
        let looked_up = format!("1'({table} >> {{{d}, {c}, {b}, {a}}})");
        let sum = format!("F{slot}_SLICE");
        match parameter(cell, "MODE") {
            "" | "LOGIC" => self.assign(tile, &sum, &looked_up),
            "CCU2" => {
                let below = if slot == 0 {
                    ((x - 1, y), 7)
                } else {
                    (tile, slot - 1)
                };
                let carry = match cell["connections"]["FCI"][0].is_number() {
                    true => identifier(below.0, &format!("carry{}", below.1)),
                    false => "1'b0".into(),
                };
                let (added, generated) = match parameter(cell, "CCU2_INJECT1") {
                    "YES" => ("1'b0".into(), "1'b0".into()),
                    _ => (carry.clone(), format!("1'({table} >> {{{b}, {a}}})")),
                };
                self.assign(tile, &sum, &format!("{looked_up} ^ {added}"));
                let onward = format!("{looked_up} ? {carry} : {generated}");
                self.assign(tile, &format!("carry{slot}"), &onward);
            }
            "DPRAM" => {
                let (letter, half) = (&site[5..6], slot % 2);
                let pin = |name: String| self.input(tile, &format!("{name}_SLICE")).unwrap();
                let address = [3, 2, 1, 0]
                    .map(|bit| pin(format!("WAD{bit}{letter}")))
                    .join(", ");
                let [clock, enable] = ["WCK", "WRE"].map(|it| pin(format!("{it}{slice}")));
                let (data, ram) = (
                    pin(format!("WD{half}{letter}")),
                    identifier(tile, &format!("ram{slot}")),
                );
                assert_eq!(
                    ["WCKMUX", "WREMUX"].map(|it| parameter(cell, it)),
                    ["WCK", "WRE"]
                );
                assert!(!table[4..].contains('1'), "it powers up clear");
                writeln!(self.declarations, "reg [15:0] {ram} = 0;").unwrap();
                writeln!(
                    self.body,
                    "always @(posedge {clock}) if ({enable}) {ram}[{{{address}}}] <= {data};"
                )
                .unwrap();
                self.assign(tile, &sum, &format!("{ram}[{{{a}, {c}, {b}, {d}}}]"));
            }
            mode => assert_eq!(mode, "RAMW_BLOCK"),
        }
    }

    /// The third slice passes its inputs to the LUT RAMs in the first two.
    fn write_port(&mut self, tile: Tile) {
        for (bus, pins) in [
            ("WADO", ["D4", "B4", "C4", "A4"]),
            ("WDO", ["C5", "A5", "D5", "B5"]),
        ] {
            for (bit, pin) in pins.into_iter().enumerate() {
                self.assign(tile, &format!("{bus}{bit}C_SLICE"), &self.level(tile, pin));
            }
        }
    }

    fn flip_flop(&mut self, tile: Tile, site: &str, cell: &Value) {
        let (slice, slot) = slice_and_slot(site);
        let shared = |name: &str| self.input(tile, &format!("{name}{slice}_SLICE"));
        let source = if parameter(cell, "SD") == "1" {
            "DI"
        } else {
            "M"
        };
        let data = self.level(tile, &format!("{source}{slot}_SLICE"));
        let enable = match parameter(cell, "CEMUX") {
            "1" => "1'b1".into(),
            "INV" => format!("!{}", shared("CE").unwrap()),
            _ => shared("CE").unwrap(),
        };
        assert_eq!(
            ["CLKMUX", "LSRMUX"].map(|it| parameter(cell, it)),
            ["CLK", "LSR"]
        );
        assert_ne!(parameter(cell, "SRMODE"), "ASYNC");
        let (clock, reset) = (
            shared("CLK").unwrap(),
            shared("LSR").unwrap_or("1'b0".into()),
        );
        let is_set = parameter(cell, "REGSET") == "SET";
        self.register(
            identifier(tile, &format!("Q{slot}_SLICE")),
            is_set,
            &clock,
            |q| {
                format!(
                    "if ({reset}) {q} <= {}; else if ({enable}) {q} <= {data}",
                    u8::from(is_set)
                )
            },
        );
    }

    fn block_ram(&mut self, tile: Tile, cell: &Value) {
        let settings = cell["parameters"]
            .as_object()
            .unwrap()
            .keys()
            .filter_map(|name| {
                let value = parameter(cell, name);
                match name.split('_').next().unwrap() {
                    "DATA" => Some(format!(
                        ".{name}({})",
                        u32::from_str_radix(value, 2).unwrap()
                    )),
                    "INITVAL" => value
                        .contains('1')
                        .then(|| format!(".{name}(320'b{value})")),
                    "REGMODE" | "WRITEMODE" | "RESETMODE" => Some(format!(".{name}(\"{value}\")")),
                    _ => None,
                }
            });
        let (settings, mut ports) = (Vec::from_iter(settings).join(", "), Vec::new());
        for (port, direction) in cell["port_directions"].as_object().unwrap() {
            let wire = format!("J{port}_EBR");
            let level = match direction == "output" {
                true => self.output(tile, &wire),
                false => self.pin(tile, &wire, parameter(cell, &format!("{port}MUX"))),
            };
            ports.push(format!(".{port}({level})"));
        }
        let (name, ports) = (identifier(tile, "ebr"), ports.join(", "));
        writeln!(self.body, "DP16KD #({settings}) {name} ({ports});").unwrap();
    }

    /// yosys uses none of its registers.
    fn multiplier(&mut self, tile: Tile, cell: &Value) {
        let settings = cell["parameters"].as_object().unwrap();
        assert!(
            settings.keys().all(|it| it.ends_with("MUX")),
            "{settings:?}"
        );
        let pin = |port: String| {
            self.pin(
                tile,
                &format!("J{port}_MULT18"),
                parameter(cell, &format!("{port}MUX")),
            )
        };
        let [a, b] = ["A", "B"].map(|factor| {
            let bits = Vec::from_iter((0..18).rev().map(|bit| pin(format!("{factor}{bit}"))));
            let [is_signed, is_chained] =
                ["SIGNED", "SOURCE"].map(|it| pin(format!("{it}{factor}")));
            let (sign, bits) = (&bits[0], bits.join(", "));
            format!("({is_chained} ? 36'd0 : {{{{18{{{is_signed} & {sign}}}}}, {bits}}})")
        });
        let product = Vec::from_iter(
            (0..36)
                .rev()
                .map(|bit| self.output(tile, &format!("JP{bit}_MULT18"))),
        );
        writeln!(self.body, "assign {{{}}} = {a} * {b};", product.join(", ")).unwrap();
    }

    fn io_register(&mut self, tile: Tile, letter: &str, cell: &Value) {
        let wire = |name: &str| format!("{name}{letter}_IOLOGIC");
        let [clock, enable, reset] = ["JCLK", "JCE", "JLSR"].map(|it| self.level(tile, &wire(it)));
        if parameter(cell, "MODE") == "IDDRX1_ODDRX1" {
            let [high, low] = ["JTXDATA0", "JTXDATA1"].map(|it| self.level(tile, &wire(it)));
            return self.assign(tile, &wire("IOLDO"), &format!("{clock} ? {high} : {low}"));
        }
        for (from, to, setting) in [
            ("JTXDATA0", "IOLDO", "OUTREG.REGSET"),
            ("JTSDATA0", "IOLTO", "TSREG.REGSET"),
            ("PADDI", "JINFF", "FF.REGSET"),
        ] {
            if let Some(data) = self.input(tile, &wire(from)) {
                let is_set = parameter(cell, setting) == "SET";
                self.register(identifier(tile, &wire(to)), is_set, &clock, |q| {
                    format!(
                        "if ({reset}) {q} <= {}; else if ({enable}) {q} <= {data}",
                        u8::from(is_set)
                    )
                });
            }
        }
    }

    fn pad(&mut self, tile: Tile, letter: &str, port: &str) {
        let pin = |name: &str| self.input(tile, &format!("{name}{letter}_PIO"));
        match (pin("IOLDO").or(pin("PADDO")), pin("IOLTO")) {
            (Some(level), None) => return writeln!(self.body, "assign {port} = {level};").unwrap(),
            (Some(level), Some(floats)) => {
                writeln!(self.body, "assign {port} = {floats} ? 1'bz : {level};").unwrap();
                if port.ends_with("[0]") {
                    writeln!(self.body, "`define DATA_FLOATS fpga.{floats}").unwrap();
                }
            }
            (None, _) => {}
        }
        self.assign(tile, &format!("JPADDI{letter}_PIO"), port);
    }

    fn pll(&mut self, tile: Tile) {
        let outputs = ["CLKOP", "CLKOS", "CLKOS2", "LOCK"];
        let outputs =
            outputs.map(|it| format!(".{it}({})", self.output(tile, &format!("J{it}_PLL"))));
        let (outputs, oscillator) = (outputs.join(", "), self.level(tile, "CLKI_PLL"));
        writeln!(self.body, "EHXPLLL pll (.CLKI({oscillator}), {outputs});").unwrap();
    }
}
