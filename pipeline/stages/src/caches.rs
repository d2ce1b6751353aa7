//! The local cache, with the remote one behind it. Neither can fail a build: each costs at most one warning.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use assetbuild_cache::{Cache, Digest, Key, Record, Remote, RemoteSettings, TRANSFERS};
use assetbuild_model::Diagnostic;

use crate::runner::{Done, Status, Step};

#[derive(Clone)]
pub struct CacheSettings {
    pub folder: PathBuf,
    pub remote: Option<RemoteSettings>,
}

impl CacheSettings {
    /// The default folder is `ASSETBUILD_CACHE_DIR`, or else one in the user's cache folder.
    pub fn local(folder: Option<PathBuf>) -> Self {
        let named = || std::env::var_os("ASSETBUILD_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || dirs::cache_dir().map_or(".assetbuild-cache".into(), |folder| folder.join("assetbuild"));
        Self { folder: folder.or_else(named).unwrap_or_else(usual), remote: None }
    }
}

pub(crate) struct Caches {
    pub local: Cache,
    remote: Option<Remote>,
    folder: PathBuf,
    write_failure: OnceLock<String>,
    /// Keys: those downloaded and not yet reported so, and those that the remote lacks.
    downloaded: Mutex<BTreeSet<Digest>>,
    absent: Mutex<BTreeSet<Digest>>,
    warned: BTreeSet<&'static str>,
}

fn locked(keys: &Mutex<BTreeSet<Digest>>) -> MutexGuard<'_, BTreeSet<Digest>> {
    keys.lock().unwrap_or_else(PoisonError::into_inner)
}

/// On threads of their own, since transfers wait and do not compute.
pub(crate) fn transfer_each<T: Sync>(items: &[T], transfer: impl Fn(&T) + Sync) {
    let next = AtomicUsize::new(0);
    let work = || std::iter::from_fn(|| items.get(next.fetch_add(1, Ordering::Relaxed))).for_each(&transfer);
    std::thread::scope(|scope| {
        (1..TRANSFERS.min(items.len())).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, work));
        work();
    });
}

impl Caches {
    pub fn open(settings: &CacheSettings) -> Self {
        let (local, remote) = (Cache::open(&settings.folder), settings.remote.as_ref().map(Remote::new));
        let (write_failure, downloaded, absent, warned) = Default::default();
        Self { local, remote, folder: settings.folder.clone(), write_failure, downloaded, absent, warned }
    }

    pub fn can_download(&self) -> bool {
        self.remote.as_ref().is_some_and(Remote::reads)
    }

    /// With its first `outputs` outputs, verified.
    pub fn find_local(&self, key: Digest, outputs: usize) -> Option<Done> {
        let record = self.local.record(key)?;
        let blobs = record.outputs.iter().take(outputs).map(|&(_, digest)| self.local.blob(digest));
        Some(Done { blobs: blobs.collect::<Option<_>>()?, key, record, status: Status::Cached })
    }

    /// A step whose outputs are the files in a folder, if they all are as it wrote them.
    pub fn find_in(&self, key: Digest, folder: &Path) -> Option<Done> {
        let record = self.local.record(key)?;
        let read = |(path, digest): &(String, Digest)| {
            std::fs::read(folder.join(path)).ok().filter(|bytes| Digest::of(bytes) == *digest)
        };
        Some(Done {
            blobs: record.outputs.iter().map(read).collect::<Option<_>>()?,
            key,
            record,
            status: Status::Cached,
        })
    }

    /// A geometry step with its first output, from either cache.
    pub fn find(&self, key: &Key) -> Option<Done> {
        let done = self.fetch(key)?;
        Some(if locked(&self.downloaded).remove(&done.key) {
            Done { status: Status::Downloaded, ..done }
        } else {
            done
        })
    }

    /// As `find`, ahead of it. That then says whether this downloaded the step.
    pub fn fetch(&self, key: &Key) -> Option<Done> {
        let digest = key.digest();
        self.find_local(digest, 1).or_else(|| {
            let remote = self.remote.as_ref().filter(|_| !locked(&self.absent).contains(&digest))?;
            let found = remote.step(key);
            locked(if found.is_some() { &self.downloaded } else { &self.absent }).insert(digest);
            let (record, first) = found?;
            let done = Done { key: digest, record, blobs: vec![first], status: Status::Cached };
            self.put(&done.record, &done.blobs);
            Some(done)
        })
    }

    pub fn blob(&self, digest: Digest) -> Option<Vec<u8>> {
        let download =
            || self.remote.as_ref()?.blob(digest).inspect(|bytes| self.mind(self.local.put_blob(digest, bytes)));
        self.local.blob(digest).or_else(download)
    }

    pub fn put(&self, record: &Record, blobs: &[Vec<u8>]) {
        self.mind(self.local.put(record, blobs));
    }

    fn mind(&self, written: std::io::Result<()>) {
        written.err().into_iter().for_each(|error| _ = self.write_failure.set(error.to_string()));
    }

    /// Uploads the geometry steps that the remote lacks, and returns its identity if it then has them all.
    /// `earlier` is what that came to last time, and for which steps. One of those is asked for, to stand for all.
    pub fn share(&self, steps: &[Step], earlier: Option<(Digest, &[Step])>) -> Option<Digest> {
        let remote = self.remote.as_ref().filter(|remote| remote.writes())?;
        let keys = |steps: &[Step], is_wanted: fn(Status) -> bool| -> BTreeSet<Digest> {
            let shared = steps.iter().filter(|step| step.stage.is_geometry() && is_wanted(step.status));
            shared.map(|step| step.key).collect()
        };
        let earlier = earlier.filter(|&(identity, _)| Some(identity) == remote.identity());
        let known = earlier.map(|(_, steps)| keys(steps, |_| true));
        let mut known =
            known.filter(|known| known.first().is_some_and(|&key| remote.has_step(key))).unwrap_or_default();
        known.append(&mut keys(steps, |status| status == Status::Downloaded));
        let ran = keys(steps, |status| status == Status::Ran);
        let pending: Vec<Digest> = (&(&keys(steps, |_| true) - &known) | &ran).into_iter().collect();
        transfer_each(&pending, |&key| {
            let is_needed = remote.writes() && (ran.contains(&key) || !remote.has_step(key));
            if let Some(done) = is_needed.then(|| self.find_local(key, usize::MAX)).flatten() {
                remote.put(&done.record, &done.blobs);
            }
        });
        remote.identity().filter(|_| remote.writes() && self.write_failure.get().is_none())
    }

    /// Those not given before.
    pub fn warnings(&mut self) -> Vec<Diagnostic> {
        let local = self.write_failure.get().map(|error| {
            let message = format!("cannot write to the cache in {}: {error}", self.folder.display());
            Diagnostic::doubt("cache", message, "free some space, or choose another folder with --cache-dir")
        });
        let remote = self.remote.as_ref().and_then(|remote| {
            let (fault, place) =
                (remote.fault()?, remote.origin().map_or(String::new(), |origin| format!(" at {origin}")));
            let message = format!("the build went on without some of the remote cache{place}: {}", fault.cause);
            Some(Diagnostic::doubt("remote-cache", message, &fault.remedy))
        });
        local.into_iter().chain(remote).filter(|each| each.code.is_some_and(|code| self.warned.insert(code))).collect()
    }
}
