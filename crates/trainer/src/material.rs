//! What each kind is worth in an exchange.

use cellchess_evaluation::Parameters;
use cellchess_rules::{Game, Kind, PieceRules};

use crate::sample::Sample;

/// The positions from which men are taken off.
const POSITIONS: usize = 300;

/// By the rules. A royal has 0.
pub fn stated(game: &Game) -> [i16; 6] {
    Kind::ALL.map(|kind| game.piece(kind).value() as i16)
}

/// What the network loses on average, in open positions, when such a man is taken off.
pub fn measured(game: &Game, network: &Parameters, samples: &[Sample]) -> [i16; 6] {
    // Its value in the rules counts as one sight of it, in case there is no other.
    let mut losses = stated(game).map(|value| (i32::from(value), 1));
    let open = samples
        .iter()
        .filter(|it| (0.1..0.9).contains(&it.target()));
    for sample in open.step_by(1 + samples.len() / POSITIONS) {
        let (men, mover) = (sample.men(&mut [(0, 0); 64]).to_vec(), sample.mover());
        let whole = network.score(&men, mover);
        for (place, &(code, _)) in men.iter().enumerate() {
            let loss = whole - network.score(&[&men[..place], &men[place + 1..]].concat(), mover);
            let (sum, count) = &mut losses[usize::from(code % 8 - 1)];
            (*sum, *count) = (*sum + if code < 8 { loss } else { -loss }, *count + 1);
        }
    }
    std::array::from_fn(|slot| match game.piece(Kind::ALL[slot]).royal() {
        true => 0,
        false => (losses[slot].0 / losses[slot].1).clamp(1, PieceRules::MAX_VALUE.into()) as i16,
    })
}
