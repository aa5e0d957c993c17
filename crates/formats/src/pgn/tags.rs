/// A game's tags, in their order. Names match whatever their case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// A tag's value as it was written.
    pub fn get(&self, name: &str) -> Option<&str> {
        let tag = self.0.iter().find(|tag| tag.0.eq_ignore_ascii_case(name));
        tag.map(|tag| tag.1.as_str())
    }

    /// A tag's value, unless it is one of the ways to say "unknown".
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name)
            .map(str::trim)
            .filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    /// Changes a tag in its place, or adds it at the end.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self
            .0
            .iter_mut()
            .find(|tag| tag.0.eq_ignore_ascii_case(name))
        {
            Some(tag) => tag.1 = value.into(),
            None => self.0.push((name.into(), value.into())),
        }
    }

    /// Drops a tag.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|tag| !tag.0.eq_ignore_ascii_case(name));
    }

    /// Each name and value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Such as `Morphy - Anderssen`.
    pub fn players(&self) -> Option<String> {
        match ["White", "Black"].map(|side| self.known(side)) {
            [None, None] => None,
            names => Some(names.map(|name| name.unwrap_or("?")).join(" - ")),
        }
    }
}
