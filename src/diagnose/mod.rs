//! Finds the cause of a failed build in its log.
