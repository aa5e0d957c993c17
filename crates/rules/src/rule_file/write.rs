use super::special_moves;
use crate::{Game, Kind};

impl Game {
    /// A rule file that loads as this game, with every name and value written out.
    pub fn rule_file(&self) -> String {
        let (keys, pieces) = (self.keys().join("\n"), self.piece_entries().join("\n"));
        format!("{keys}\n\n[pieces]\n{pieces}\n")
    }

    /// The same as one inline table, for a PGN tag.
    pub(crate) fn rules_on_one_line(&self) -> String {
        let (keys, pieces) = (self.keys().join(", "), self.piece_entries().join(", "));
        format!("{{ {keys}, pieces = {{ {pieces} }} }}")
    }

    fn keys(&self) -> Vec<String> {
        let definition = self.definition();
        let mut keys = vec![
            format!("name = {}", string(self.name())),
            format!("size = {}", self.size()),
            format!("start = \"{}\"", definition.start.write(&definition.pieces)),
            format!("win = \"{}\"", self.win().name()),
            format!("sandwich = {}", self.sandwich()),
        ];
        let special = special_moves::write(definition.special_moves);
        keys.extend(special.map(|value| format!("special_moves = {value}")));
        keys.extend(self.has_buildings().then(|| "buildings = true".into()));
        keys
    }

    fn piece_entries(&self) -> Vec<String> {
        let entry = |kind: Kind| {
            let piece = self.piece(kind);
            let mut fields = vec![
                format!("name = {}", string(piece.name())),
                format!("moves = \"{}\"", piece.betza),
                if piece.royal() {
                    "royal = true".into()
                } else {
                    format!("value = {}", piece.value())
                },
            ];
            let promotes = piece.promotes().iter().map(|&new| self.piece(new).letter());
            let promotes = String::from_iter(promotes);
            fields.extend((!promotes.is_empty()).then(|| format!("promotes = \"{promotes}\"")));
            format!("{} = {{ {} }}", piece.letter(), fields.join(", "))
        };
        self.kinds().rev().map(entry).collect()
    }
}

/// Names hold no control characters, so only these two need escaping.
fn string(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}
