//! Which cell is wired to which.

use std::sync::LazyLock;

use cellchess_protocol::geometry::{HOPS, RAYS, neighbour};
use rust_hdl::prelude::ast::{VerilogExpression, VerilogOp};

/// The cells that one cell hears. At the edge of the board there are fewer.
pub(super) struct Neighbours {
    /// By ray: the cell that it comes from.
    pub behind: [Option<usize>; 8],
    /// By hop: the one or two cells from which it lands here.
    pub hopping_here: [Vec<usize>; 9],
}

pub(super) static NEIGHBOURS: LazyLock<[Neighbours; 64]> = LazyLock::new(|| {
    std::array::from_fn(|cell| {
        let mirrored = |files: i8, ranks| {
            let sides = [files, -files].into_iter();
            let mut cells = Vec::from_iter(sides.filter_map(|it| neighbour(cell, (it, ranks))));
            cells.dedup();
            cells
        };
        Neighbours {
            behind: RAYS.map(|(files, ranks)| neighbour(cell, (-files, -ranks))),
            hopping_here: HOPS.map(|(files, ranks)| mirrored(files, -ranks)),
        }
    })
});

/// A port of one of a block's `cells`, in its Verilog.
pub(super) fn cell_port(cell: usize, name: &str) -> VerilogExpression {
    VerilogExpression::Signal(format!("cells${cell}${name}"))
}

/// Their OR, which is low if there are none.
pub(super) fn any_of(wires: impl IntoIterator<Item = VerilogExpression>) -> VerilogExpression {
    let or = |a, b| VerilogExpression::Binary(Box::new(a), VerilogOp::BitOr, Box::new(b));
    let any = wires.into_iter().reduce(or);
    any.unwrap_or(VerilogExpression::Literal(false.into()))
}
