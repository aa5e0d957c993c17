//! The tables of some folders.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cellchess_rules::Position;

use crate::TableError;
use crate::material::Material;
use crate::table::{Metric, Table};

/// Open tables. One that turns out to be bad is set aside, and the others go on answering.
#[derive(Default)]
pub struct Tables {
    /// Each with whether it has failed.
    tables: BTreeMap<(Material, Metric), (Table, AtomicBool)>,
    passed_over: Vec<TableError>,
    faults: Mutex<Vec<TableError>>,
}

impl Tables {
    /// Checks the tables in one folder, or in several that are joined as in `PATH`. A folder that
    /// is missing or has none is passed over, if another has some.
    pub fn open(folders: &Path) -> Result<Self, TableError> {
        let mut tables = Self::default();
        for folder in std::env::split_paths(folders).filter(|it| !it.as_os_str().is_empty()) {
            tables.add(&folder)?;
        }
        if tables.tables.is_empty() {
            let first = tables.passed_over.into_iter().next();
            return Err(first.unwrap_or_else(|| TableError {
                path: folders.into(),
                cause: io::Error::other("it names no folder"),
            }));
        }
        Ok(tables)
    }

    fn add(&mut self, folder: &Path) -> Result<(), TableError> {
        let listed = folder.read_dir().and_then(|entries| {
            let paths = entries.map(|entry| Ok(entry?.path()));
            let paths = io::Result::<Vec<_>>::from_iter(paths)?.into_iter();
            match Vec::from_iter(paths.filter_map(|path| Some((named(&path)?, path)))) {
                none if none.is_empty() => Err(io::Error::other(
                    "it holds no Syzygy table, such as KQvK.rtbw",
                )),
                some => Ok(some),
            }
        });
        let path = folder.into();
        let listed = listed.map_err(|cause| self.passed_over.push(TableError { path, cause }));
        for ((material, metric), path) in listed.unwrap_or_default() {
            let table = Table::open(&path, metric, material)?;
            self.tables
                .insert((material, metric), (table, false.into()));
        }
        Ok(())
    }

    /// The men of the largest table.
    pub fn most_men(&self) -> u32 {
        let men = self
            .tables
            .keys()
            .map(|(material, _)| material.men() as u32);
        men.max().unwrap_or(0)
    }

    /// The folders that were passed over, and one file that the others need, if any is missing.
    pub fn warnings(&self) -> Vec<String> {
        let endings = self.tables.keys().map(|&(material, _)| material);
        let needed = endings.flat_map(|it| std::iter::once(it).chain(it.after_captures()));
        let missing = (needed.flat_map(|material| Metric::ALL.map(|metric| (material, metric))))
            .filter(|name| !self.tables.contains_key(name))
            .min_by_key(|&(_, metric)| metric);
        let missing = missing.map(|(material, metric)| {
            let loss = match metric {
                Metric::Wdl => "some positions are left to the search",
                Metric::Dtz => "the search must find the way to some wins",
            };
            let extension = metric.extension();
            format!("the endgame tables lack {material}.{extension}, so {loss}")
        });
        let folders = self.passed_over.iter().map(TableError::to_string);
        folders.chain(missing).collect()
    }

    /// What is wrong with each table that has been set aside since the last call.
    pub fn take_faults(&self) -> Vec<TableError> {
        let faults = self.faults.lock();
        faults.map_or(Vec::new(), |mut faults| std::mem::take(&mut faults))
    }

    /// Puts a question to the table of `position`, if there is a sound one.
    pub(crate) fn ask<T>(
        &self,
        position: &Position,
        metric: Metric,
        question: impl FnOnce(&Table) -> Result<T, TableError>,
    ) -> Option<T> {
        let name = (Material::of(position).stronger_first(), metric);
        let (table, has_failed) = self.tables.get(&name).filter(|it| !it.1.load(Relaxed))?;
        let answer = question(table).map_err(|fault| {
            has_failed.store(true, Relaxed);
            self.faults.lock().map(|mut faults| faults.push(fault)).ok()
        });
        answer.ok()
    }
}

fn named(path: &Path) -> Option<(Material, Metric)> {
    let extension = path.extension()?;
    let metric = Metric::ALL
        .into_iter()
        .find(|it| extension == it.extension())?;
    let material = Material::named(path.file_stem()?.to_str()?)?;
    Some((material.stronger_first(), metric))
}
