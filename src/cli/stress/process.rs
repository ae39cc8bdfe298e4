//! Runs someone else's program under a judge's limits, and leaves nothing of it running.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::cli::terminal::interrupted;

/// An answer is a few bytes. A program that prints more than this is flooding.
const MOST_OUTPUT: usize = 1 << 16;
const MEMORY_POLL: Duration = Duration::from_millis(20);
/// The unit of `ru_maxrss`.
const RSS_UNIT: usize = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub struct Program<'a> {
    pub command: &'a [OsString],
    pub time_limit: Duration,
    pub memory_limit: usize,
}

pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    Flooded,
    Interrupted,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

/// One of the program's output streams, read without ever blocking.
struct Capture {
    pipe: io::PipeReader,
    kept: Vec<u8>,
}

impl Capture {
    fn new() -> io::Result<(Self, Stdio)> {
        let (reader, writer) = io::pipe()?;
        // The standard library offers this switch only on sockets, but it works on any descriptor.
        let reader = UnixStream::from(OwnedFd::from(reader));
        reader.set_nonblocking(true)?;
        Ok((Self { pipe: OwnedFd::from(reader).into(), kept: Vec::new() }, writer.into()))
    }

    fn drain(&mut self) {
        // Reading ends with "would block", and keeps what came before.
        (&self.pipe).take(2 * MOST_OUTPUT as u64).read_to_end(&mut self.kept).ok();
        self.kept.truncate(MOST_OUTPUT + 1);
    }
}

impl Program<'_> {
    /// This process must have no other children.
    pub fn run(&self, input: &[u8]) -> io::Result<Run> {
        // Orphans become our children, so even one that leaves the process group can be found.
        #[cfg(target_os = "linux")]
        // SAFETY: this option takes one integer and touches no memory.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong)
        };
        // A file, unlike a pipe, cannot block on a program that ignores it.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let ((mut output, stdout), (mut errors, stderr)) = (Capture::new()?, Capture::new()?);
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr)
            .process_group(0);
        let pid = command.spawn()?.id() as libc::pid_t;
        let (started, mut next_poll) = (Instant::now(), MEMORY_POLL);
        let ending = loop {
            let (elapsed, finished) = (started.elapsed(), reap(pid));
            output.drain();
            errors.drain();
            match finished {
                _ if interrupted() => break Ending::Interrupted,
                _ if output.kept.len() > MOST_OUTPUT => break Ending::Flooded,
                // A child starts with our own peak on its record, so only a higher one is its own.
                Reaped::Child(_, peak) if peak > self.memory_limit.max(own_peak()) => {
                    break Ending::OutOfMemory;
                }
                Reaped::Child(status, _) => break Ending::Exited(status),
                _ if elapsed > self.time_limit => break Ending::OutOfTime,
                _ if elapsed > next_poll => {
                    let mut memory = 0;
                    for_each_descendant(|process| memory += process.memory());
                    if memory > self.memory_limit as u64 {
                        break Ending::OutOfMemory;
                    }
                    next_poll = started.elapsed() + MEMORY_POLL;
                }
                _ => std::thread::sleep(
                    (elapsed / 16).clamp(Duration::from_micros(50), Duration::from_millis(2)),
                ),
            }
        };
        kill_all(pid);
        Ok(Run { ending, output: output.kept, errors: errors.kept })
    }
}

enum Reaped {
    /// With its peak resident bytes.
    Child(ExitStatus, usize),
    StillRunning,
    NoChildren,
}

fn empty_usage() -> libc::rusage {
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    unsafe { std::mem::zeroed() }
}

/// Collects the child `pid`, or any child for -1, if it has ended.
fn reap(pid: libc::pid_t) -> Reaped {
    let (mut status, mut usage) = (0, empty_usage());
    // SAFETY: both pointers are to live values of the right types.
    match unsafe { libc::wait4(pid, &raw mut status, libc::WNOHANG, &raw mut usage) } {
        0 => Reaped::StillRunning,
        1.. => Reaped::Child(ExitStatus::from_raw(status), usage.ru_maxrss as usize * RSS_UNIT),
        _ => Reaped::NoChildren,
    }
}

fn own_peak() -> usize {
    let mut usage = empty_usage();
    // SAFETY: the pointer is to a live value of the right type.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &raw mut usage) };
    usage.ru_maxrss as usize * RSS_UNIT
}

fn for_each_descendant(mut each: impl FnMut(&Process)) {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let us = Pid::from_u32(std::process::id());
    for process in system.processes().values() {
        let ancestors =
            std::iter::successors(process.parent(), |&pid| system.process(pid)?.parent());
        if ancestors.take(system.processes().len()).any(|ancestor| ancestor == us) {
            each(process);
        }
    }
}

/// Kills the program's process group, then whatever left the group, until we have no children.
fn kill_all(group: libc::pid_t) {
    // SAFETY: sending a signal touches no memory.
    unsafe { libc::killpg(group, libc::SIGKILL) };
    // A child that has changed its user cannot be killed, and must not make us wait for ever.
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(5) {
        match reap(-1) {
            Reaped::Child(..) => {}
            Reaped::StillRunning => for_each_descendant(|process| _ = process.kill()),
            Reaped::NoChildren => break,
        }
    }
}
