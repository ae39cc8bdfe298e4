//! A state of the sweep.

use crate::problem::Instance;

/// A word and its cursor: `target[..matched] + waiting`, the cursor, `pushed + start[consumed..]`.
///
/// Only the part that differs from both ends is spelt out, so the size of a state does not grow
/// with the length of the words. `matched` is as large, and `consumed` as small, as can be.
#[derive(Default)]
pub(super) struct Cut {
    pub matched: usize,
    pub waiting: Vec<u8>,
    /// Last letter first.
    pub pushed: Vec<u8>,
    pub consumed: usize,
}

impl Cut {
    pub fn load(&mut self, key: &[u8]) {
        let (header, letters) = key.split_at(12);
        let field = |i: usize| u32::from_le_bytes(header.as_chunks().0[i]) as usize;
        let (waiting, pushed) = letters.split_at(field(2));
        (self.matched, self.consumed) = (field(0), field(1));
        waiting.clone_into(&mut self.waiting);
        pushed.clone_into(&mut self.pushed);
    }

    pub fn cursor(&self) -> usize {
        self.matched + self.waiting.len()
    }

    /// Writes the key of the cut that has `right` in place of the `removed` letters before the
    /// cursor, with the cursor in front of `right`.
    pub fn write_key(&self, removed: usize, right: &[u8], start: &[u8], key: &mut Vec<u8>) {
        let cursor = self.cursor() - removed;
        let waiting = &self.waiting[..cursor.saturating_sub(self.matched)];
        let same_as_start = if self.pushed.is_empty() {
            let before = start[..self.consumed].iter().rev();
            right.iter().rev().zip(before).take_while(|(a, b)| a == b).count()
        } else {
            0
        };
        let header = [self.matched.min(cursor), self.consumed - same_as_start, waiting.len()];
        key.clear();
        key.extend_from_slice(header.map(|field| (field as u32).to_le_bytes()).as_flattened());
        key.extend_from_slice(waiting);
        key.extend_from_slice(&self.pushed);
        key.extend(right.iter().rev().skip(same_as_start));
    }

    /// Moves the cursor over one letter and returns it.
    pub fn advance(&mut self, instance: &Instance) -> Option<u8> {
        let letter = self.pushed.pop().or_else(|| {
            instance.start.get(self.consumed).copied().inspect(|_| self.consumed += 1)
        })?;
        if self.waiting.is_empty() && instance.target.get(self.matched) == Some(&letter) {
            self.matched += 1;
        } else {
            self.waiting.push(letter);
        }
        Some(letter)
    }
}
