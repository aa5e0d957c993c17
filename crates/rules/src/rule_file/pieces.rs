//! The `[pieces]` table of a rule file.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{Fault, checked_name};
use crate::game::{SpecialMoves, chess, kind_of_letter, measure, numbered, special_moves};
use crate::{Kind, PieceRules, Win, printable::quoted};

pub(super) type PieceTable = BTreeMap<Spanned<String>, Entry>;

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a piece such as { moves = \"N\" }; other keys go above [pieces]"
)]
pub(super) struct Entry {
    moves: Spanned<String>,
    name: Option<Spanned<String>>,
    value: Option<Spanned<i64>>,
    #[serde(default)]
    royal: bool,
    promotes: Option<Spanned<String>>,
}

/// The pieces by kind, with missing values measured on `squares`.
pub(super) fn read(
    table: &Spanned<PieceTable>,
    win: Win,
    squares: u64,
    wanted: SpecialMoves,
) -> Result<[PieceRules; 6], Fault> {
    // In the file's order, so that the line blamed for a clash is the later one.
    let mut entries = Vec::from_iter(table.get_ref());
    entries.sort_by_key(|(key, _)| key.span().start);
    if entries.is_empty() {
        return Err(Fault::new(table.span(), "[pieces] names no piece"));
    }
    let mut pieces: Vec<PieceRules> = Vec::new();
    for &(key, entry) in &entries {
        let piece = entry.piece(letter(key)?, win, squares)?;
        let clash = if pieces.iter().any(|other| other.letter == piece.letter) {
            "its letter is taken: upper and lower case are one piece"
        } else if piece.royal && pieces.iter().any(|other| other.royal) {
            "only one kind of piece may be royal"
        } else if pieces.len() == Kind::ALL.len() {
            "a game may have 6 kinds of piece at most"
        } else {
            pieces.push(piece);
            continue;
        };
        return Err(Fault::new(key.span(), format!("{}: {clash}", piece.letter)));
    }

    let mut pieces = numbered(pieces);
    if wanted.any() {
        special_moves::renumber(&mut pieces, wanted);
    }
    for (key, entry) in entries {
        let kind = kind_of_letter(&pieces, letter(key)?).expect("every entry was numbered");
        if let Some(promotes) = &entry.promotes {
            pieces[kind.slot()].promotes = promotions(promotes.get_ref(), kind, &pieces)
                .map_err(|cause| Fault::new(promotes.span(), cause))?;
        }
    }
    Ok(pieces)
}

fn letter(key: &Spanned<String>) -> Result<char, Fault> {
    match *key.get_ref().as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Ok(letter.to_ascii_lowercase().into()),
        _ => Err(Fault::new(
            key.span(),
            format!(
                "a piece's key is one letter from a to z, not {}; other keys go above [pieces]",
                quoted(key.get_ref())
            ),
        )),
    }
}

impl Entry {
    fn piece(&self, letter: char, win: Win, squares: u64) -> Result<PieceRules, Fault> {
        let betza = self.moves.get_ref().trim();
        let mut piece = PieceRules::new(letter, "", betza).map_err(|error| {
            Fault::new(
                self.moves.span(),
                format!("moves {}: {error}", quoted(betza)),
            )
        })?;
        if self.royal && win.needs_royal() {
            piece.crown();
        }
        piece.name = match &self.name {
            Some(name) => checked_name(name)?.into(),
            None => usual_name(&piece),
        };
        piece.value = match &self.value {
            // Losing a royal loses the game, whatever number its author put on that.
            _ if piece.royal => 0,
            None => measure(&piece, squares),
            Some(value) => u16::try_from(*value.get_ref())
                .ok()
                .filter(|&value| value <= PieceRules::MAX_VALUE)
                .ok_or_else(|| {
                    let (given, most) = (value.get_ref(), PieceRules::MAX_VALUE);
                    let cause = format!("the value is {given}, not 0 to {most} centipawns");
                    Fault::new(value.span(), cause)
                })?,
        };
        Ok(piece)
    }
}

/// A piece with the letter and movement of a chess piece has its name too.
fn usual_name(piece: &PieceRules) -> String {
    let traits = |piece: &PieceRules| (piece.letter, piece.moves, piece.captures);
    let mut usual = chess::pieces().into_iter();
    match usual.find(|usual| traits(usual) == traits(piece)) {
        Some(usual) => usual.name,
        None => format!("piece {}", piece.letter.to_ascii_uppercase()),
    }
}

fn promotions(letters: &str, from: Kind, pieces: &[PieceRules; 6]) -> Result<Vec<Kind>, String> {
    let mut kinds = Vec::new();
    for letter in letters.chars().filter(|letter| !", ".contains(*letter)) {
        let kind = kind_of_letter(pieces, letter)
            .ok_or_else(|| format!("promotes: {letter:?} is not in [pieces]"))?;
        if pieces[from.slot()].royal || pieces[kind.slot()].royal {
            return Err("promotes: a royal piece can neither promote nor be promoted to".into());
        }
        kinds.push(kind);
    }
    kinds.sort_by(|a, b| b.cmp(a));
    kinds.dedup();
    Ok(kinds)
}
