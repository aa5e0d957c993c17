//! Opening books in Polyglot's format: entries of 16 bytes, in the order of their keys.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Mutex;

use cellchess_platform::input;
use cellchess_rules::{Kind, Move, Position, Square};
use polyglot_book_rs::polyglot_hash_from_fen;

use super::EngineError;

const ENTRY_BYTES: u64 = 16;
const MAX_BYTES: u64 = 1 << 30;

/// An opening book. It stays in its file.
pub struct Book {
    file: Mutex<File>,
    entries: u64,
}

struct Entry {
    key: u64,
    mv: u16,
    weight: u16,
}

impl Book {
    /// Checks a whole book.
    pub fn open(path: &Path) -> Result<Self, EngineError> {
        let open = || {
            let file = seekable(path)?;
            let bytes = file.metadata()?.len();
            if bytes > MAX_BYTES {
                return Err(io::Error::other("a book has 1 GiB at most"));
            }
            check(&mut BufReader::new(&file), bytes)?;
            let (file, entries) = (file.into(), bytes / ENTRY_BYTES);
            Ok(Self { file, entries })
        };
        open().map_err(|cause| EngineError::file(path, cause))
    }

    /// The legal moves that it has for `position`, each with a weight above zero. A book that can
    /// no longer be read has none.
    pub(super) fn moves(&self, position: &Position) -> Vec<(Move, u16)> {
        let found = keys(position).map(|key| self.entries_of(key).unwrap_or_default());
        let entries = found.into_iter().find(|it| !it.is_empty());
        let legal = position.legal_moves();
        let weighted =
            |entry: Entry| Some((*legal.iter().find(|&&mv| entry.is(mv))?, entry.weight));
        let entries = entries.into_iter().flatten().filter(|it| it.weight > 0);
        entries.filter_map(weighted).collect()
    }

    fn entries_of(&self, key: u64) -> io::Result<Vec<Entry>> {
        let mut file = self.file.lock().unwrap_or_else(|it| it.into_inner());
        let mut entry = |index: u64| {
            file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
            Entry::read(&mut *file)
        };
        let (mut first, mut beyond) = (0, self.entries);
        while first < beyond {
            let middle = first.midpoint(beyond);
            match entry(middle)?.key < key {
                true => first = middle + 1,
                false => beyond = middle,
            }
        }
        let rest = (first..self.entries).map(entry);
        rest.take_while(|it| it.as_ref().is_ok_and(|it| it.key == key))
            .collect()
    }
}

/// The book's file. One that is packed or piped is first unpacked into a temporary one.
fn seekable(path: &Path) -> io::Result<File> {
    if input::is_plain_file(path)? {
        return File::open(path);
    }
    let mut file = tempfile::tempfile()?;
    io::copy(&mut input::open(path)?.take(MAX_BYTES + 1), &mut file)?;
    file.rewind().map(|()| file)
}

/// The keys under which a book may have `position`. Polyglot counts en passant even if the capture
/// is not legal. We do not, so each such square that the last move may have passed is tried too.
fn keys(position: &Position) -> impl Iterator<Item = u64> {
    let fen = position.fen();
    let rank = (!position.side_to_move()).rank(2);
    let with_square = |file: u8| {
        let mut fields = Vec::from_iter(fen.split(' ').map(String::from));
        fields[3] = Square::new(file, rank).to_string();
        let is_the_same = |it: &String| {
            let read = Position::from_fen_with_notices(position.game(), it);
            read.is_ok_and(|(read, notices)| read == *position && notices.is_empty())
        };
        Some(fields.join(" ")).filter(is_the_same)
    };
    let fens = Vec::from_iter(
        [fen.clone()]
            .into_iter()
            .chain((0..8).filter_map(with_square)),
    );
    let fens = fens.into_iter().filter(|_| position.game().is_chess());
    fens.filter_map(|fen| polyglot_hash_from_fen(&fen).ok())
}

fn check(book: &mut impl Read, bytes: u64) -> io::Result<()> {
    let refused = |cause: &str| Err(io::Error::other(cause));
    let (mut last, mut keys) = (0, 0);
    for _ in 0..bytes / ENTRY_BYTES {
        let key = Entry::read(book)?.key;
        if key < last {
            return refused(
                "it is not a Polyglot book, or is damaged: its entries are out of order",
            );
        }
        (last, keys) = (key, keys + u64::from(key > last));
    }
    if bytes == 0 {
        refused("the book is empty")
    } else if !bytes.is_multiple_of(ENTRY_BYTES) {
        refused("it is not a Polyglot book, or is cut short within an entry")
    } else if (u64::MAX - last) / 30 > u64::MAX / keys.max(1) {
        // Keys are spread evenly, so a gap of 30 times the mean after the last is no accident.
        refused("the book is cut short: its last keys are missing")
    } else {
        Ok(())
    }
}

impl Entry {
    fn read(book: &mut impl Read) -> io::Result<Self> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        book.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Self {
            key: (bits >> 64) as u64,
            mv: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }

    /// Like ours, a book's castling is the king taking its own rook.
    fn is(&self, mv: Move) -> bool {
        let square = |shift: u16| Square::from_index((self.mv >> shift & 63) as u8);
        let promotion = Kind::new((self.mv >> 12 & 7) as u8 + 1).filter(|&kind| kind != Kind::PAWN);
        (square(6), square(0), promotion) == (mv.from(), mv.to(), mv.promotion())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::position;

    fn opened(bytes: &[u8]) -> Result<Book, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Book::open(file.path()).map_err(|it| it.to_string())
    }

    fn entry(key: u64, mv: u16, weight: u16) -> [u8; 16] {
        (u128::from(key) << 64 | u128::from(mv) << 48 | u128::from(weight) << 32).to_be_bytes()
    }

    /// The keys are those that the format's description gives.
    #[test]
    fn it_finds_the_published_keys_and_only_legal_moves_with_a_weight() {
        let (start, passed) = (0x463b_9618_1691_fc9c, 0x22a4_8b5a_8e47_ff78);
        let entries = [
            entry(passed, 36 << 6 | 45, 1),
            entry(start, 12 << 6 | 28, 7),
            entry(start, 11 << 6 | 27, 0),
            entry(start, 63, 9),
        ];
        let book = opened(entries.as_flattened()).unwrap();
        for (fen, expected) in [
            (
                "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
                ("e4", 7),
            ),
            (
                "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6",
                ("exf6", 1),
            ),
        ] {
            let position = position(fen);
            assert_eq!(
                book.moves(&position),
                [(position.parse_move(expected.0).unwrap(), expected.1)]
            );
        }
    }

    #[test]
    fn a_book_that_is_cut_or_is_something_else_is_refused() {
        let entries = Vec::from_iter((1..=1000).map(|n| entry(u64::MAX / 1000 * n, 0, 1)));
        let whole = entries.as_flattened();
        assert!(opened(whole).is_ok());
        for (bytes, cause) in [
            (&whole[..0], "empty"),
            (&whole[..15_999], "within an entry"),
            (&whole[..8_000], "last keys"),
            (
                b"[Event \"A game\"]\n\n1. e4 e5 2. Nf3 Nc6 *",
                "out of order",
            ),
        ] {
            assert!(opened(bytes).is_err_and(|it| it.contains(cause)), "{cause}");
        }
    }
}
