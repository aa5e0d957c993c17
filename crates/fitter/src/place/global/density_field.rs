//! The electric field of the cells' charges, which pushes them from full tiles to empty ones.

use std::f64::consts::PI;

use crate::chip::Region;
use crate::site::Point;

pub struct DensityField {
    first: Point,
    size: [usize; 2],
    /// For columns and for rows. Poisson's equation is solved by a discrete cosine transform.
    bases: [CosineBasis; 2],
    density: Vec<f32>,
    force: Vec<Point>,
}

struct CosineBasis {
    by_wave: Vec<f32>,
    by_place: Vec<f32>,
    /// The squares of their frequencies.
    eigenvalues: Vec<f32>,
}

impl CosineBasis {
    fn new(count: usize) -> Self {
        let frequency = |wave: usize| PI * wave as f64 / count as f64;
        let height = |wave: usize, place: usize| {
            let scale = (if wave == 0 { 1.0 } else { 2.0 } / count as f64).sqrt();
            // Rounded, so that the last bits of a library's cosine do not matter.
            let cosine =
                ((frequency(wave) * (place as f64 + 0.5)).cos() * 65536.0).round() / 65536.0;
            (scale * cosine) as f32
        };
        let all = 0..count * count;
        Self {
            by_wave: all
                .clone()
                .map(|it| height(it / count, it % count))
                .collect(),
            by_place: all.map(|it| height(it % count, it / count)).collect(),
            eigenvalues: (0..count)
                .map(|wave| (frequency(wave) * frequency(wave)) as f32)
                .collect(),
        }
    }
}

impl DensityField {
    pub fn new(region: &Region) -> Self {
        let size = region.size();
        Self {
            first: region.first(),
            size,
            bases: size.map(CosineBasis::new),
            density: vec![0.0; size[0] * size[1]],
            force: vec![[0.0; 2]; size[0] * size[1]],
        }
    }

    /// Finds the field of these charges. A charge of 1 fills a tile.
    pub fn charge(&mut self, points: &[Point], charges: &[f32]) {
        self.density.fill(0.0);
        for (&point, charge) in points.iter().zip(charges) {
            for (tile, share) in self.around(point) {
                self.density[tile] += share * charge;
            }
        }

        let ([width, height], [across, down]) = (self.size, &self.bases);
        let mut spectrum = product(
            &down.by_wave,
            &product(&self.density, &across.by_place, width),
            width,
        );
        spectrum[0] = 0.0;
        for (index, amplitude) in spectrum.iter_mut().enumerate().skip(1) {
            *amplitude /= across.eigenvalues[index % width] + down.eigenvalues[index / width];
        }
        let potential = product(
            &down.by_place,
            &product(&spectrum, &across.by_wave, width),
            width,
        );

        let at = |x: usize, y: usize| potential[y.min(height - 1) * width + x.min(width - 1)];
        for (index, force) in self.force.iter_mut().enumerate() {
            let (x, y) = (index % width, index / width);
            *force = [
                (at(x.saturating_sub(1), y) - at(x + 1, y)) / 2.0,
                (at(x, y.saturating_sub(1)) - at(x, y + 1)) / 2.0,
            ];
        }
    }

    /// The force on a unit of charge, and the density there.
    pub fn at(&self, point: Point) -> (Point, f32) {
        let add = |([x, y], density): (Point, f32), (tile, share): (usize, f32)| {
            let force = self.force[tile];
            (
                [x + share * force[0], y + share * force[1]],
                density + share * self.density[tile],
            )
        };
        self.around(point).into_iter().fold(([0.0; 2], 0.0), add)
    }

    /// The share of all charge that is more than its tile holds.
    pub fn overflow(&self) -> f32 {
        let excess: f32 = self.density.iter().map(|it| (it - 1.0).max(0.0)).sum();
        excess / self.density.len() as f32
    }

    /// The four tiles that share a point.
    #[inline]
    fn around(&self, point: Point) -> [(usize, f32); 4] {
        let [(x, right), (y, down)] = [0, 1].map(|axis| {
            let place = (point[axis] - self.first[axis]).clamp(0.0, self.size[axis] as f32 - 1.001);
            (place as usize, place - (place as usize) as f32)
        });
        let (tile, width) = (y * self.size[0] + x, self.size[0]);
        [
            (tile, (1.0 - right) * (1.0 - down)),
            (tile + 1, right * (1.0 - down)),
            (tile + width, (1.0 - right) * down),
            (tile + width + 1, right * down),
        ]
    }
}

/// The product of two matrices that are stored row by row. `right` and the result have `columns` columns.
fn product(left: &[f32], right: &[f32], columns: usize) -> Vec<f32> {
    let inner = right.len() / columns;
    let mut result = vec![0.0; left.len() / inner * columns];
    for (sums, factors) in result.chunks_mut(columns).zip(left.chunks(inner)) {
        for (factor, row) in factors.iter().zip(right.chunks(columns)) {
            sums.iter_mut()
                .zip(row)
                .for_each(|(sum, value)| *sum += factor * value);
        }
    }
    result
}
