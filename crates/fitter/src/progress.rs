/// Hears a few words now and then.
pub type Progress<'a> = &'a dyn Fn(&str);
