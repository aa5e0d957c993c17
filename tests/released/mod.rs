//! What was released keeps working.
