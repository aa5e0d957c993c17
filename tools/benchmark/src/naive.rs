//! The textbook program: a 64 x 64 scan for moves, 64 squares summed afresh, and plain alpha-beta.

use std::cmp::Reverse;

use cellchess::device::Evaluator;
use cellchess_evaluation::Scorer;
use cellchess_rules::{Colour, Position, Score, naive::legal_moves};

use crate::row::{Row, SHALLOW, Work};

pub fn measure(positions: &[Position], start: &Position) -> anyhow::Result<Row> {
    let search = |position: &Position| {
        let (scorer, edge) = (
            Scorer::new(Evaluator::Terms, None, position),
            Score::INFINITE.get(),
        );
        let mut search = Search { scorer, nodes: 0 };
        search.node(position, SHALLOW, -edge, edge);
        search.nodes
    };
    Ok(Row {
        name: "Naive 64x64 scan".into(),
        shallow: Some(Work::timed(|| Ok(positions.iter().map(search).sum()))?),
        deep: None,
        perft: Work::perft(4, |depth| Ok(perft(start, depth)))?,
    })
}

fn perft(position: &Position, depth: u8) -> u64 {
    if depth == 0 {
        return 1;
    }
    let moves = legal_moves(position).into_iter();
    moves.map(|mv| perft(&position.after(mv), depth - 1)).sum()
}

struct Search {
    scorer: Scorer<'static>,
    nodes: u64,
}

impl Search {
    /// Past depth 0 it tries only captures.
    fn node(&mut self, position: &Position, depth: u8, mut alpha: i16, beta: i16) -> i16 {
        if depth == 0 {
            let for_white: i16 = self.scorer.break_down(position).cells.iter().sum();
            alpha = alpha.max(match position.side_to_move() {
                Colour::White => for_white,
                Colour::Black => -for_white,
            });
            if alpha >= beta {
                return beta;
            }
        }
        let mut moves = legal_moves(position);
        if moves.is_empty() {
            return position.score_without_moves().get().clamp(alpha, beta);
        }
        moves.retain(|&mv| depth > 0 || position.is_capture(mv));
        let kind = |square| position.piece_at(square).map(|piece| piece.kind.number());
        moves.sort_by_key(|mv| (Reverse(kind(mv.to())), kind(mv.from())));
        for mv in moves {
            self.nodes += 1;
            let reply = self.node(&position.after(mv), depth.saturating_sub(1), -beta, -alpha);
            alpha = alpha.max(-reply);
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}
