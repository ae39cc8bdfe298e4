//! Two jobs side by side, with the same result on one thread as on two.

use std::mem::ManuallyDrop;

use super::Meter;

/// The work that each job is given before the two are brought together again. A short stretch lets
/// a thread that comes free join in soon.
const STRETCH: u64 = 1_000_000;

impl Meter<'_> {
    /// Runs `job` on both `parts`, at once if the solve has a thread to spare.
    ///
    /// Each has a turn of its own and may take half of the allowance that is left, so neither
    /// depends on how far the other has got, unless the whole solve runs short of memory.
    pub(crate) fn join<P: Send, T: Send>(
        &mut self,
        [first, second]: [P; 2],
        job: impl Fn(P, &mut Meter) -> T + Sync,
    ) -> [T; 2] {
        let stretch = self.pause_at.saturating_sub(self.work).div_ceil(2).min(STRETCH);
        // What they hold goes back on this account, so they must not release it.
        let [mut one, mut other] = [(); 2].map(|()| {
            ManuallyDrop::new(Self {
                pause_at: self.work + stretch,
                allowance: self.held + (self.allowance - self.held) / 2,
                ..*self
            })
        });
        let jobs = (|| job(first, &mut one), || job(second, &mut other));
        let results = self.budget.join(jobs.0, jobs.1);
        self.nodes = one.nodes + other.nodes - self.nodes;
        self.work = one.work + other.work - self.work;
        self.held = one.held + other.held - self.held;
        self.fragments = one.fragments + other.fragments - self.fragments;
        results.into()
    }
}

#[cfg(test)]
mod tests {
    use crate::meter::unlimited;
    use crate::outcome::Reason;

    #[test]
    fn each_job_has_half_of_what_is_left_and_both_go_on_the_one_account() {
        unlimited(|trunk| {
            let meter = &mut trunk.branch(1000);
            meter.hold(200)?;
            let asked =
                meter.join([400, 401], |bytes, meter| meter.spend(1, 7).and(meter.hold(bytes)));
            assert_eq!(asked, [Ok(()), Err(Reason::Memory)]);
            assert_eq!((meter.held(), meter.work()), (600, 14));
            meter.join([100, 300], |bytes, meter| meter.release(bytes));
            assert_eq!(meter.held(), 200);
            Ok(())
        });
    }
}
