//! Assigns block RAMs, or multipliers, to their few sites.

use crate::site::{Point, Site, distance};

/// A site for each block, near its target. Each target has a weight.
pub fn assign(sites: &[Site], targets: &[(Point, f32)]) -> Vec<Site> {
    let cost = |block: usize, site: Site| {
        targets.get(block).map_or(0.0, |&(point, weight)| {
            let gap = distance(point, site.point());
            weight * gap * gap
        })
    };
    // The sites past the last block are free. Swap any two while that helps.
    let mut sites = sites.to_vec();
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for a in 0..targets.len() {
            for b in a + 1..sites.len() {
                if cost(a, sites[b]) + cost(b, sites[a]) < cost(a, sites[a]) + cost(b, sites[b]) {
                    sites.swap(a, b);
                    improved = true;
                }
            }
        }
    }
    sites.truncate(targets.len());
    sites
}
