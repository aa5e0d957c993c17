//! Estimates the demand for wires in each tile before routing, in the manner of RUDY.

use crate::chip::Region;
use crate::place::spanning_tree::Wire;
use crate::site::Point;

/// Leaving a tile and entering another takes wires too, as many as this much distance.
pub const TILES_TO_CONNECT: f32 = 2.0;

/// A number for each tile of the region.
pub struct TileMap {
    first: Point,
    size: [usize; 2],
    pub values: Vec<f32>,
}

impl TileMap {
    pub fn new(region: &Region) -> Self {
        let size = region.size();
        Self {
            first: region.first(),
            size,
            values: vec![0.0; size[0] * size[1]],
        }
    }

    /// Tiles of wire in each tile. Each wire is smeared over the rectangle between its ends.
    pub fn of_demand(region: &Region, wires: &[Wire], points: &[Point]) -> Self {
        let mut map = Self::new(region);
        let [width, height] = map.size;
        // Marking a rectangle's corners and taking prefix sums is quicker than filling it.
        let mut corners = vec![0.0_f64; (width + 1) * (height + 1)];
        let mut smear = |[ax, ay]: [usize; 2], [bx, by]: [usize; 2], amount: f32| {
            let (left, right, top, bottom) =
                (ax.min(bx), ax.max(bx) + 1, ay.min(by), ay.max(by) + 1);
            let each = f64::from(amount) / ((right - left) * (bottom - top)) as f64;
            for (x, y, sign) in [
                (left, top, 1.0),
                (right, top, -1.0),
                (left, bottom, -1.0),
                (right, bottom, 1.0),
            ] {
                corners[y * (width + 1) + x] += sign * each;
            }
        };
        for wire in wires {
            let [a, b] = wire.map(|cell| map.tile(points[cell as usize]));
            if a != b {
                smear(a, b, (a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])) as f32);
                smear(b, b, TILES_TO_CONNECT);
            }
        }
        let mut above = vec![0.0; width];
        for y in 0..height {
            let mut beside = 0.0;
            for x in 0..width {
                beside += corners[y * (width + 1) + x];
                above[x] += beside;
                map.values[y * width + x] = above[x] as f32;
            }
        }
        // Short detours cost little, so demand spills into the tiles nearby.
        (0..3).for_each(|_| map.blur());
        map
    }

    pub fn at(&self, point: Point) -> f32 {
        let [x, y] = self.tile(point);
        self.values[y * self.size[0] + x]
    }

    fn tile(&self, point: Point) -> [usize; 2] {
        [0, 1]
            .map(|axis| ((point[axis] - self.first[axis] + 0.5) as usize).min(self.size[axis] - 1))
    }

    fn blur(&mut self) {
        let [width, height] = self.size;
        for (step, count) in [(1, width), (width, height)] {
            let old = self.values.clone();
            for (index, value) in self.values.iter_mut().enumerate() {
                let place = index / step % count;
                let before = if place > 0 { index - step } else { index };
                let after = if place + 1 < count {
                    index + step
                } else {
                    index
                };
                *value = (old[before] + old[index] + old[after]) / 3.0;
            }
        }
    }
}
