//! The positions that the searches of one game meet.

use std::collections::HashSet;
use std::sync::Arc;

use cellchess_protocol::job::layout::BLACK;
use cellchess_rules::{Colour, Game, Kind, Piece, Position, Square};
use cellchess_twin::Evaluated;

/// Those of one search are much alike, so only one in so many is taken.
const ONE_IN: u64 = 4;

#[derive(Default)]
pub struct Met {
    keys: HashSet<u64>,
}

impl Met {
    /// A share of `boards`, none of which has been given before.
    pub fn fresh(&mut self, game: &Arc<Game>, boards: &[Evaluated]) -> Vec<Position> {
        let fresh = (boards.iter()).filter(|it| it.key % ONE_IN == 0 && self.keys.insert(it.key));
        fresh.filter_map(|board| position(game, board)).collect()
    }
}

fn position(game: &Arc<Game>, board: &Evaluated) -> Option<Position> {
    let pieces = (board.codes.into_iter().zip(Square::all())).filter_map(|(code, square)| {
        let kind = Kind::new(code % BLACK)?;
        let colour = Colour::ALL[usize::from(code / BLACK)];
        Some((Piece { colour, kind }, square))
    });
    Position::of_pieces(game, pieces, Colour::ALL[board.side]).ok()
}

#[cfg(test)]
mod tests {
    use cellchess_rules::History;

    use super::*;
    use crate::games::self_play::Side;

    #[test]
    fn a_search_gives_the_positions_below_its_root_and_each_only_once() {
        let chess = Arc::new(Game::chess());
        let root = Position::from_fen(&chess, "4k3/1p4p1/2n5/8/8/5N2/1P4P1/4K3 b").unwrap();
        let mut side = Side::new(&chess, None);
        assert!(side.player.evaluated().is_empty());
        side.search(&History::new(root.clone()), 500).unwrap();
        let boards = side.player.evaluated();

        let placement = |it: &Position| it.fen().split(" -").next().unwrap().to_owned();
        let all = HashSet::<_>::from_iter(
            (boards.iter()).map(|it| placement(&position(&chess, it).unwrap())),
        );
        for mv in root.legal_moves() {
            assert!(all.contains(&placement(&root.after(mv))), "{mv:?}");
        }

        let mut met = Met::default();
        let share = met.fresh(&chess, &boards).len() as f64 / all.len() as f64;
        assert!((0.1..0.4).contains(&share), "{share}");
        assert!(met.fresh(&chess, &boards).is_empty());
    }
}
