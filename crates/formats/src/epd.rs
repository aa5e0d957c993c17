//! One line of EPD, or a bare FEN.

use std::sync::Arc;

use cellchess_rules::{Game, Move, Position};

use crate::fault::Fault;
use crate::fen::read_fen;

/// A position, and what its file says about it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The position itself.
    pub position: Position,
    /// The positions that led to it, oldest first, if it ends a game.
    pub earlier: Vec<Position>,
    /// Where it starts in its file.
    pub line: u64,
    /// Its `id`, or its game's players.
    pub id: Option<String>,
    /// What was dropped or assumed in reading it.
    pub warnings: Vec<Fault>,
    /// Each is an opcode and its operands.
    operations: Vec<Vec<String>>,
}

impl Record {
    /// A position of which nothing more is said.
    pub fn new(position: Position, line: u64) -> Self {
        Self {
            position,
            earlier: Vec::new(),
            line,
            id: None,
            warnings: Vec::new(),
            operations: Vec::new(),
        }
    }

    /// Reads one line of EPD, or a FEN. The error is the cause alone.
    pub fn parse(game: &Arc<Game>, text: &str, line: u64) -> Result<Self, String> {
        let text = text.trim();
        let text = text
            .strip_prefix('"')
            .and_then(|it| it.strip_suffix('"'))
            .unwrap_or(text);
        let mut operations = split(text)?;
        let mut fields = std::mem::take(&mut operations[0]);
        let opcode = (0..fields.len()).find(|&index| is_opcode(&fields[index], index));
        operations[0] = fields.split_off(opcode.unwrap_or(fields.len()));
        operations.retain(|operation| !operation.is_empty());

        if fields.len() == 4 {
            for (opcode, default) in [("hmvc", "0"), ("fmvn", "1")] {
                let given = operands(&operations, opcode).and_then(<[_]>::first);
                fields.push(given.map_or(default, String::as_str).into());
            }
        }
        let (position, warnings) = read_fen(game, &fields.join(" "), line)?;
        let id = operands(&operations, "id").map(|words| words.join(" "));
        Ok(Self {
            id,
            warnings,
            operations,
            ..Self::new(position, line)
        })
    }

    /// The record of the position with which its game began.
    pub fn rewound(mut self) -> Self {
        let first = std::mem::take(&mut self.earlier).into_iter().next();
        Self {
            position: first.unwrap_or(self.position),
            ..self
        }
    }

    /// The moves of an operation such as `bm`, if the record names any.
    pub fn moves(&self, opcode: &str) -> Result<Option<Vec<Move>>, String> {
        let Some(words) = self.words(opcode) else {
            return Ok(None);
        };
        let (mates, moves): (Vec<_>, Vec<_>) =
            words.partition(|word| opcode == "bm" && word.starts_with('#'));
        let moves = moves.iter().map(|word| self.position.parse_move(word));
        match moves.collect::<Result<Vec<Move>, _>>() {
            Ok(moves) if !moves.is_empty() => Ok(Some(moves)),
            Ok(_) if mates.is_empty() => Err(format!("{opcode} names no move")),
            Ok(_) => Ok(None),
            Err(error) => Err(format!("in {opcode}, {error}")),
        }
    }

    /// The moves in a row of an operation such as `pv`, if the record has it.
    pub fn line_of(&self, opcode: &str) -> Result<Option<Vec<Move>>, String> {
        let mut position = self.position.clone();
        let mut play = |word: &str| {
            let mv = position
                .parse_move(word)
                .map_err(|error| format!("in {opcode}, {error}"))?;
            position = position.after(mv);
            Ok(mv)
        };
        self.words(opcode)
            .map(|words| words.map(&mut play).collect())
            .transpose()
    }

    /// The moves until the mate that `dm 2` or `bm #2` announces: negative if the mover is mated.
    pub fn mate(&self) -> Result<Option<i16>, String> {
        let direct = self.words("dm").map(|mut words| words.next());
        let in_best_moves = || self.words("bm")?.find(|word| word.starts_with('#'));
        let (opcode, word) = match (direct, in_best_moves()) {
            (Some(word), _) => ("dm", word.unwrap_or_default()),
            (None, Some(word)) => ("bm", word),
            (None, None) => return Ok(None),
        };
        let moves = word.trim_start_matches('#').replace(['–', '−'], "-");
        let moves = moves.parse().map(Some);
        moves.map_err(|_| format!("in {opcode}, {word:?} is not a number of moves until mate"))
    }

    /// The operands of an operation, less any check mark that stands apart from its move.
    fn words(&self, opcode: &str) -> Option<impl Iterator<Item = &str>> {
        let operands = operands(&self.operations, opcode)?.iter();
        let words = operands.flat_map(|word| word.split([',', ' ']));
        Some(words.filter(|word| word.contains(char::is_alphanumeric)))
    }

    /// The depths and counts of operations such as `D1 20`. Published counts go beyond 64 bits.
    pub fn perft_counts(&self) -> Result<Vec<(u16, u128)>, String> {
        let mut counts = Vec::new();
        for operation in &self.operations {
            // Some files have no semicolon between the counts.
            let mut words = operation.iter().peekable();
            while let Some(depth) = words.next().and_then(|word| depth_of(word)) {
                let digits = std::iter::from_fn(|| words.next_if(|word| depth_of(word).is_none()));
                let count: String = digits.map(String::as_str).collect();
                let too_deep = |_| format!("D{depth} is over the limit of {} plies", u16::MAX);
                let count = count.replace([',', '_'], "").parse();
                counts.push((
                    depth.parse().map_err(too_deep)?,
                    count.map_err(|_| format!("D{depth} needs a whole number"))?,
                ));
            }
        }
        Ok(counts)
    }
}

/// The digits of a word such as `D12`.
fn depth_of(word: &str) -> Option<&str> {
    let digits = word.strip_prefix(['D', 'd'])?;
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

fn operands<'a>(operations: &'a [Vec<String>], opcode: &str) -> Option<&'a [String]> {
    let found = operations
        .iter()
        .find(|words| words[0].eq_ignore_ascii_case(opcode));
    found.map(|words| &words[1..])
}

/// Whether the word at `index` ends the FEN, whose third and fourth fields may be letters too.
fn is_opcode(word: &str, index: usize) -> bool {
    match index {
        0 | 1 => false,
        2 | 3 => matches!(word, "bm" | "am" | "dm" | "id"),
        _ => word.starts_with(char::is_alphabetic),
    }
}

/// Cuts at semicolons and then at spaces, except within quotes.
fn split(text: &str) -> Result<Vec<Vec<String>>, String> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let (mut operations, mut words) = (Vec::new(), Vec::new());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some(after) = rest.strip_prefix(';') {
            operations.push(std::mem::take(&mut words));
            rest = after;
        } else if let Some(quoted) = rest.strip_prefix(QUOTES) {
            let (word, after) = quoted
                .split_once(QUOTES)
                .ok_or("a quotation is not closed")?;
            words.push(word.into());
            rest = after;
        } else if first == '#' && !words.is_empty() && operations.is_empty() && !has_opcode(&words)
        {
            break;
        } else {
            let end = rest.find(|letter: char| letter == ';' || letter.is_whitespace());
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            words.push(word.into());
            rest = after;
        }
        rest = rest.trim_start();
    }
    operations.push(words);
    Ok(operations)
}

/// After a bare FEN, `#` starts a remark. Among operations it is the mark of mate.
fn has_opcode(words: &[String]) -> bool {
    words
        .iter()
        .enumerate()
        .any(|(index, word)| is_opcode(word, index))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "6k1/8/6K1/8/8/8/8/R7 w";

    fn record(rest: &str) -> Record {
        Record::parse(&Arc::new(Game::chess()), &format!("{BOARD} {rest}"), 1).unwrap()
    }

    #[test]
    fn strict_and_loose_operations_read_alike() {
        for rest in [
            "- - bm Ra8# Kf6; id \"a b\";",
            "- - ; bm Ra8 # Kf6 ; id a b",
            "- - 0 1 bm Ra8, Kf6;id “a b”",
            "bm a1a8\tg6f6; c0 \"x; bm Ra2\"; id \"a b\"",
        ] {
            let record = record(rest);
            assert_eq!(
                format!("{:?}", record.moves("bm")),
                "Ok(Some([a1a8, g6f6]))"
            );
            assert_eq!(record.id.unwrap(), "a b");
        }
    }

    #[test]
    fn a_mate_is_announced_in_every_spelling() {
        for (rest, moves) in [
            ("- - bm #2;", 2),
            ("- - 0 1 bm #+2; id \"x\"", 2),
            ("bm #-12", -12),
            ("– – bm #–1", -1),
            ("dm 3", 3),
            ("- - dm #3;", 3),
        ] {
            assert_eq!(record(rest).mate(), Ok(Some(moves)), "{rest}");
            assert_eq!(record(rest).moves("bm"), Ok(None), "{rest}");
        }
        let both = record("- - bm Ra8 #1;");
        assert_eq!(both.mate(), Ok(Some(1)));
        assert_eq!(both.moves("bm").unwrap().unwrap().len(), 1);
        assert_eq!(record("- - bm Ra8 #;").mate(), Ok(None));
        for rest in ["- - dm;", "- - dm two;", "- - bm #2x;"] {
            assert!(record(rest).mate().is_err(), "{rest}");
        }
    }

    #[test]
    fn counters_come_from_fields_or_operations() {
        for rest in ["- - 7 30", "- - hmvc 7; fmvn 30;", "- - 7 30 # a remark"] {
            assert_eq!(record(rest).position.fen(), format!("{BOARD} - - 7 30"));
        }
    }

    #[test]
    fn perft_counts_read_in_every_spelling() {
        for rest in [
            "- - ;D1 20 ;D2 1400",
            "- - 0 1; D1 20; D2 1,400;",
            "- - D1 20 D2 1400",
        ] {
            assert_eq!(record(rest).perft_counts(), Ok(vec![(1, 20), (2, 1400)]));
        }
        let vast = record("- - ;D300 2015099950053364471960").perft_counts();
        assert_eq!(vast, Ok(vec![(300, 2_015_099_950_053_364_471_960)]));
        assert!(record("- - ;D1 many").perft_counts().is_err());
        assert!(record("- - ;D70000 0").perft_counts().is_err());
    }
}
