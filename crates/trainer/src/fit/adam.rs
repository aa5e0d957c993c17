//! Kingma and Ba's optimiser: each value moves by its mean gradient over that gradient's spread.

use multiversion::multiversion;

use super::layout::Values;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.995;

#[derive(Default)]
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    /// Turns each slope into the step to take down it.
    pub fn steps(&mut self, mut slopes: Values, rate: f32) -> Values {
        self.means.resize(slopes.0.len(), 0.0);
        self.squares.resize(slopes.0.len(), 0.0);
        self.steps += 1;
        // Both averages start from zero, and this makes up for that.
        let correction =
            (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt() / (1.0 - MEAN_DECAY.powi(self.steps));
        update(
            &mut slopes.0,
            &mut self.means,
            &mut self.squares,
            rate * correction,
        );
        slopes
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn update(slopes: &mut [f32], means: &mut [f32], squares: &mut [f32], rate: f32) {
    // It also keeps the averages of unused rows from fading into numbers that are slow to work with.
    const TINY: f32 = 1e-12;
    for (slope, (mean, square)) in slopes.iter_mut().zip(means.iter_mut().zip(squares)) {
        *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * (*slope + TINY);
        *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * (*slope * *slope + TINY);
        *slope = rate * *mean / square.sqrt();
    }
}
