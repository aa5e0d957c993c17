//! Which jobs are out, and which reports wait to be taken.

use std::collections::VecDeque;

use cellchess_protocol::job::Report;

/// Names a job. Unlike the few tags on the wire it is never used again, so a late
/// abort cannot hit another job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(u64);

pub(super) struct Jobs {
    begun: u64,
    /// By wire tag: the job, and whether it was told to abort.
    out: Vec<Option<(Tag, bool)>>,
    finished: VecDeque<(Tag, Report)>,
}

impl Jobs {
    /// With room for so many to be out.
    pub fn new(capacity: usize) -> Self {
        Self {
            begun: 0,
            out: vec![None; capacity],
            finished: VecDeque::new(),
        }
    }

    /// A new job's tag and its wire tag, if one is free.
    pub fn begin(&mut self) -> Option<(Tag, u8)> {
        let (wire_tag, slot) = (0..).zip(&mut self.out).find(|(_, slot)| slot.is_none())?;
        self.begun += 1;
        *slot = Some((Tag(self.begun), false));
        Some((Tag(self.begun), wire_tag))
    }

    pub fn any_out(&self) -> bool {
        self.out.iter().any(Option::is_some)
    }

    /// The wire tag to abort, unless the job has ended or was aborted before.
    pub fn abort(&mut self, tag: Tag) -> Option<u8> {
        let mut slots = (0..).zip(&mut self.out);
        let (wire_tag, slot) = slots.find(|(_, slot)| **slot == Some((tag, false)))?;
        *slot = Some((tag, true));
        Some(wire_tag)
    }

    /// Files a report, and says whether there was such a job.
    pub fn finish(&mut self, wire_tag: u8, report: Report) -> bool {
        let job = self
            .out
            .get_mut(usize::from(wire_tag))
            .and_then(Option::take);
        self.finished.extend(job.map(|(tag, _)| (tag, report)));
        job.is_some()
    }

    pub fn take_oldest(&mut self) -> Option<(Tag, Report)> {
        self.finished.pop_front()
    }

    pub fn take(&mut self, tag: Tag) -> Option<Report> {
        let place = self
            .finished
            .iter()
            .position(|(finished, _)| *finished == tag)?;
        self.finished.remove(place).map(|(_, report)| report)
    }
}
