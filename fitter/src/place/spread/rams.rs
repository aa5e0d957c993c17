//! Shares out the block RAM's few sites.

use crate::chip::{Point, Site, distance};

/// A site for each RAM, near where it would like to be. `wishes` has that and how much it minds.
pub fn allot(sites: &[Site], wishes: &[(Point, f32)]) -> Vec<Site> {
    let cost = |ram: usize, site: Site| {
        wishes.get(ram).map_or(0.0, |&(point, weight)| {
            let gap = distance(point, site.point());
            weight * gap * gap
        })
    };
    // The sites past the last RAM are free. Swap any two while that helps.
    let mut sites = sites.to_vec();
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for a in 0..wishes.len() {
            for b in a + 1..sites.len() {
                if cost(a, sites[b]) + cost(b, sites[a]) < cost(a, sites[a]) + cost(b, sites[b]) {
                    sites.swap(a, b);
                    improved = true;
                }
            }
        }
    }
    sites.truncate(wishes.len());
    sites
}
