//! cozy-chess, a fast move generator that has no search.

use cozy_chess::Board;

use crate::row::{Row, Work};

/// Bulk counting takes the number of moves at the last ply, and does not make them.
pub fn measure(bulk: bool) -> anyhow::Result<Row> {
    let with = if bulk { "with" } else { "without" };
    Ok(Row {
        name: format!("cozy-chess, {with} bulk counting"),
        perft: Work::perft(6, |depth| Ok(perft(&Board::default(), depth, bulk)))?,
        ..Row::default()
    })
}

fn perft(board: &Board, depth: u8, bulk: bool) -> u64 {
    if depth == 0 {
        // Or the compiler would see that the last move need not be made.
        std::hint::black_box(board);
        return 1;
    }
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if bulk && depth == 1 {
            leaves += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                leaves += perft(&next, depth - 1, bulk);
            }
        }
        false
    });
    leaves
}
