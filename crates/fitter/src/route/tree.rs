//! One net's route.

use super::graph::{Edge, Graph, Wire};

#[derive(Clone, Copy)]
pub struct Branch {
    pub wire: Wire,
    /// The branch that drives it, and by which switch. The root is its own parent.
    pub parent: u32,
    pub edge: Edge,
    pub loads: u16,
    /// From the root.
    pub picoseconds: u32,
}

/// Each branch comes after its parent.
#[derive(Clone)]
pub struct Tree {
    pub branches: Vec<Branch>,
    /// For each pin of the net: its branch, once it is reached.
    pub tips: Vec<Option<u32>>,
}

impl Tree {
    pub fn new(root: Wire, pins: usize) -> Self {
        let root = Branch {
            wire: root,
            parent: 0,
            edge: Edge::default(),
            loads: 0,
            picoseconds: 0,
        };
        Self {
            branches: vec![root],
            tips: vec![None; pins],
        }
    }

    pub fn grow(&mut self, parent: u32, edge: Edge) -> u32 {
        let from = &mut self.branches[parent as usize];
        from.loads += 1;
        let branch = Branch {
            wire: edge.from(from.wire),
            parent,
            edge,
            loads: 0,
            picoseconds: from.after(edge),
        };
        self.branches.push(branch);
        self.branches.len() as u32 - 1
    }

    /// Rips up the pins that lie past a `bad` wire, and gives the wires that then serve no pin.
    pub fn prune(&mut self, bad: impl Fn(Wire) -> bool) -> Vec<Wire> {
        let mut is_cut = vec![false; self.branches.len()];
        for (index, branch) in self.branches.iter().enumerate().skip(1) {
            is_cut[index] = is_cut[branch.parent as usize] || bad(branch.wire);
        }
        let mut is_needed = vec![false; self.branches.len()];
        for tip in &mut self.tips {
            *tip = tip.filter(|&it| !is_cut[it as usize]);
            is_needed[tip.unwrap_or(0) as usize] = true;
        }
        for (index, branch) in self.branches.iter().enumerate().rev() {
            is_needed[branch.parent as usize] |= is_needed[index];
        }

        let (mut freed, mut places) = (Vec::new(), vec![0; self.branches.len()]);
        let old = self.branches.split_off(1);
        self.branches[0].loads = 0;
        for (index, branch) in (1..).zip(old) {
            match is_needed[index] {
                true => places[index] = self.grow(places[branch.parent as usize], branch.edge),
                false => freed.push(branch.wire),
            }
        }
        self.tips
            .iter_mut()
            .flatten()
            .for_each(|tip| *tip = places[*tip as usize]);
        freed
    }

    /// Works the delays out again, since a new branch loads the wire that it shares with older ones.
    pub fn retime(&mut self) {
        for index in 1..self.branches.len() {
            let Branch { parent, edge, .. } = self.branches[index];
            self.branches[index].picoseconds = self.branches[parent as usize].after(edge);
        }
    }

    /// As nextpnr's `ROUTING` attribute: each wire, its switch, and that it is locked. Else nextpnr
    /// would rip up good routes to make way for the few that it adds.
    pub fn describe(&self, graph: &Graph) -> Option<String> {
        let describe = |(index, Branch { wire, parent, .. }): (usize, &Branch)| {
            let switch = match index {
                0 => String::new(),
                _ => graph.switch_name(self.branches[*parent as usize].wire, *wire)?,
            };
            Some(format!(
                "X{}/Y{}/{};{switch};5",
                wire.x,
                wire.y,
                graph.name(*wire)
            ))
        };
        let parts: Option<Vec<String>> = self.branches.iter().enumerate().map(describe).collect();
        Some(parts?.join(";"))
    }
}

impl Branch {
    fn after(&self, edge: Edge) -> u32 {
        self.picoseconds
            + u32::from(edge.delay)
            + u32::from(self.loads) * u32::from(edge.delay_per_load)
    }
}
