//! A value that two threads use strictly in turn.

use std::sync::mpsc::{Receiver, Sender, channel};

/// One thread's side of it.
pub struct Turn<'a, T> {
    from_other: Receiver<&'a mut T>,
    to_other: Sender<&'a mut T>,
}

impl<'a, T> Turn<'a, T> {
    /// The first side has the first turn.
    pub fn pair(value: &'a mut T) -> [Self; 2] {
        let ((to_first, first), (to_second, second)) = (channel(), channel());
        to_first.send(value).expect("the receiver is at hand");
        [(first, to_second), (second, to_first)].map(|(from_other, to_other)| Self {
            from_other,
            to_other,
        })
    }

    /// Waits for this side's turn. None if the other side left without taking its own.
    pub fn take<R>(&self, act: impl FnOnce(&mut T) -> R) -> Option<R> {
        let value = self.from_other.recv().ok()?;
        let result = act(value);
        // The other side may have finished.
        self.to_other.send(value).ok();
        Some(result)
    }
}
