//! Writes the placement into nextpnr's JSON.

use crate::json::Design;
use crate::netlist::Kind;
use crate::place::Placement;

pub fn write_sites(design: &mut Design, placement: &Placement) {
    design.forget_settings();
    for (id, cell) in (0..).zip(design.cells_mut()) {
        cell.keep_open_ports();
        let site = placement.site(id);
        let (slice, half) = (char::from(b'A' + site.slot / 2), site.slot % 2);
        let name = match placement.netlist.cell(id).kind {
            Kind::Lut => format!("SLICE{slice}.K{half}"),
            Kind::FlipFlop => {
                cell.feed_directly(placement.is_fed_directly(id));
                format!("SLICE{slice}.FF{half}")
            }
            Kind::WritePort => format!("SLICE{slice}.RAMW"),
            Kind::BlockRam => format!("EBR{}", site.slot),
            Kind::Multiplier => format!("MULT18_{}", site.slot),
            Kind::IoRegister(_) | Kind::Pinned => continue,
        };
        cell.set_site(format!("X{}/Y{}/{name}", site.x, site.y));
    }
}
