//! A position as the fit sees it: how often it counts each weight.

use cellchess_protocol::search::TEMPO;
use cellchess_rules::{Parameter, Situation, Square, Weights};

use crate::sample::Sample;

/// Centipawns that multiply the odds of winning by e. This fixes the scale of all the weights,
/// and so what the margins of the search are worth.
const SCALE: f32 = 190.0;
/// The game's result is unbiased but noisy, and the search's score is the reverse.
const SHARE_OF_RESULT: f32 = 0.4;
/// Smaller endings are won or drawn for reasons that no sum of squares can hold, and fitting them
/// bends the worth of every piece.
const FEWEST_MEN: u32 = 10;

pub struct Example {
    /// Each weight's index, and its count for White less that for Black.
    pub counts: Box<[(u16, i16)]>,
    /// The shares of the middlegame and the endgame value.
    pub shares: [f32; 2],
    tempo: f32,
    /// The points that White should expect.
    pub target: f32,
}

impl Example {
    /// `None` if the position would mislead the fit.
    pub fn of(sample: &Sample) -> Option<Self> {
        (sample.position.occupied().count_ones() >= FEWEST_MEN).then(|| Self::new(sample))
    }

    pub fn new(sample: &Sample) -> Self {
        let position = &sample.position;
        let mut used = Vec::new();
        for (square, situation) in Square::all().zip(Situation::of_every_square(position)) {
            let piece = position.piece_at(square);
            used.extend(piece.map(Parameter::material));
            used.extend(piece.map(|piece| Parameter::placement(piece, square)));
            used.extend(situation.map(|found| Parameter::bonus(piece, square.rank(), found)));
        }
        used.sort_unstable_by_key(|parameter| parameter.index);
        let counts = used.chunk_by(|a, b| a.index == b.index).map(|same| {
            let count = same.iter().map(|parameter| parameter.sign).sum();
            (same[0].index as u16, count)
        });
        let middlegame = Weights::phase(position) as f32 / Weights::MIDDLEGAME as f32;
        Self {
            counts: counts.filter(|&(_, count)| count != 0).collect(),
            shares: [middlegame, 1.0 - middlegame],
            tempo: f32::from(TEMPO) * [1.0, -1.0][position.side_to_move().index()],
            target: SHARE_OF_RESULT * sample.result
                + (1.0 - SHARE_OF_RESULT) * points(sample.score.into()),
        }
    }

    /// The points that White can expect, by these weights.
    pub fn expectation(&self, values: &[[f32; 2]]) -> f32 {
        points(self.evaluation(values) + self.tempo)
    }

    /// The fabric's evaluation, but for its rounding.
    pub fn evaluation(&self, values: &[[f32; 2]]) -> f32 {
        let mut sums = [0.0; 2];
        for &(index, count) in &self.counts {
            let value = values[usize::from(index)];
            sums = [0, 1].map(|phase| sums[phase] + value[phase] * f32::from(count));
        }
        sums[0] * self.shares[0] + sums[1] * self.shares[1]
    }
}

fn points(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}
