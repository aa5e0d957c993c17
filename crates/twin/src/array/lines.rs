//! Ranks, files and diagonals, and how far a slide gets along them.

use cellchess_protocol::geometry::RAYS;

/// By square, then clockwise from north.
static RAY_SETS: [[u64; 8]; 64] = {
    let mut sets = [[0; 8]; 64];
    let mut index = 0;
    while index < 64 * 8 {
        sets[index / 8][index % 8] = ray((index / 8) as u8, RAYS[index % 8], 7);
        index += 1;
    }
    sets
};

/// The squares up to so many `steps` from `from`.
pub const fn ray(from: u8, (files, ranks): (i8, i8), steps: i8) -> u64 {
    let (mut set, mut step) = (0, 1);
    while step <= steps {
        let (file, rank) = (
            (from % 8) as i8 + step * files,
            (from / 8) as i8 + step * ranks,
        );
        if matches!((file, rank), (0..8, 0..8)) {
            set |= 1 << (8 * rank + file);
        }
        step += 1;
    }
    set
}

/// Those of the `wanted` squares that a slide from `from` gets to, if `solid` squares stop it.
#[inline(always)]
pub fn in_sight(from: u8, wanted: u64, solid: u64) -> u64 {
    let [n, ne, e, se, s, sw, w, nw] = RAY_SETS[usize::from(from & 63)];
    let mut seen = 0;
    if wanted & (n | e | s | w) != 0 {
        seen |= along(s, n, solid) | along(w, e, solid);
    }
    if wanted & (ne | se | sw | nw) != 0 {
        seen |= along(sw, ne, solid) | along(se, nw, solid);
    }
    seen & wanted
}

/// The obstruction difference: subtracting the nearest stop below from the stops above sets just
/// the bits between them.
#[inline(always)]
fn along(below: u64, above: u64, solid: u64) -> u64 {
    let nearest_below = 1 << (below & solid | 1).ilog2();
    let stops_above = above & solid;
    (stops_above ^ stops_above.wrapping_sub(nearest_below)) & (below | above)
}

/// The squares strictly between two on one line, or none.
#[inline]
pub fn between(from: u8, to: u8) -> u64 {
    let [ours, theirs] = [from, to].map(|it| &RAY_SETS[usize::from(it & 63)]);
    (0..8).fold(0, |set, way| set | ours[way] & theirs[(way + 4) % 8])
}
