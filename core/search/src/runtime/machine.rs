//! What the machine offers: cores and memory, within the limits of the container and the process.

use std::num::NonZero;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::SeqCst};

/// The cores that this process may use.
pub fn cores() -> usize {
    // The full answer reads files, so it is kept until the affinity changes.
    static CORES: AtomicUsize = AtomicUsize::new(1);
    static AFFINITY: AtomicU32 = AtomicU32::new(u32::MAX);
    let affinity = affinity();
    if AFFINITY.load(SeqCst) != affinity {
        CORES.store(std::thread::available_parallelism().map_or(1, NonZero::get), SeqCst);
        AFFINITY.store(affinity, SeqCst);
    }
    CORES.load(SeqCst)
}

/// How many cores this thread is bound to, or 0 if that is unknown.
fn affinity() -> u32 {
    cfg_select! {
        target_os = "linux" => {
            rustix::thread::sched_getaffinity(None).map_or(0, |cores| cores.count())
        }
        _ => 0,
    }
}

/// Half of the memory that the machine, the container and the process's own limits allow.
pub(crate) fn default_budget() -> u64 {
    usable_memory().min(free_address_space().unwrap_or(u64::MAX)) / 2
}

/// What `ulimit -v` and `ulimit -d` still allow, if either is set.
pub(super) fn free_address_space() -> Option<u64> {
    cfg_select! {
        target_os = "linux" => {
            use rustix::process::{Resource, getrlimit};

            let mapped_limit = getrlimit(Resource::As).current;
            let data_limit = getrlimit(Resource::Data).current;
            let free_to_map = mapped_limit.map(|limit| limit.saturating_sub(mapped_bytes()));
            let free_for_data = data_limit.map(|limit| limit.saturating_sub(resident_bytes()));
            [free_to_map, free_for_data].into_iter().flatten().min()
        }
        _ => None,
    }
}

/// The machine's memory, or the container's limit if that is less.
fn usable_memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let limit = container_limit(&groups, Path::new("/sys/fs/cgroup"));
        installed_memory().min(limit.unwrap_or(u64::MAX))
    });
    *BYTES
}

fn installed_memory() -> u64 {
    const IF_UNKNOWN: u64 = 4 << 30;
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    match system.total_memory() {
        0 => IF_UNKNOWN,
        bytes => bytes,
    }
}

/// The tightest memory limit of Linux's control `groups`, and of the groups above them.
///
/// Each line of `groups` is `id:controllers:path`, and the path starts at the folder `root`.
fn container_limit(groups: &str, root: &Path) -> Option<u64> {
    let mut limits = Vec::new();
    for line in groups.lines() {
        let Some(path) = line.splitn(3, ':').nth(2) else { continue };
        for group in Path::new(path.trim_start_matches('/')).ancestors() {
            let version_1 = root.join("memory").join(group).join("memory.limit_in_bytes");
            let version_2 = root.join(group).join("memory.max");
            limits.push(read_limit(&version_1));
            limits.push(read_limit(&version_2));
        }
    }
    limits.into_iter().flatten().min()
}

/// `None` if the file is missing, or says `max`.
fn read_limit(file: &Path) -> Option<u64> {
    let text = std::fs::read_to_string(file).ok()?;
    text.trim().parse().ok()
}

/// The physical memory that this process holds now, or 0 if that is unknown.
pub(super) fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem as u64)
}

/// The address space that this process holds now, or 0 if that is unknown.
#[cfg(target_os = "linux")]
fn mapped_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |usage| usage.virtual_mem as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_enclosing_group_sets_the_limit() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(root.path().join("jobs/ours")).unwrap();
        for (group, limit) in [("", "max\n"), ("jobs", "5000\n"), ("jobs/ours", "9000\n")] {
            std::fs::write(root.path().join(group).join("memory.max"), limit).unwrap();
        }
        assert_eq!(container_limit("0::/jobs/ours\n", root.path()), Some(5000));
        assert_eq!(container_limit("0::/\n", root.path()), None);
    }
}
