//! Measures, verifies and shrinks a cache. Only a file with one of our names, in our own folders, is ever deleted,
//! and no link is followed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::store::{FORMAT, SCRATCH_PREFIX};
use crate::{Digest, Record};

#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub bytes: u64,
    modified: SystemTime,
}

/// What is in a cache, under its lock.
#[derive(Default)]
pub struct Contents {
    records: BTreeMap<Digest, Entry>,
    blobs: BTreeMap<Digest, Entry>,
    scratch: Vec<Entry>,
    _lock: Option<File>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub files: usize,
    pub bytes: u64,
}

impl Tally {
    fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let add = |sum: Self, entry: &Entry| Self { files: sum.files + 1, bytes: sum.bytes + entry.bytes };
        entries.into_iter().fold(Self::default(), add)
    }
}

fn children(folder: &Path) -> Vec<(String, PathBuf, Metadata)> {
    let entries = (!folder.is_symlink()).then(|| folder.read_dir().ok()).flatten().into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path(), entry.metadata().ok()?)))
        .collect()
}

fn files(folder: &Path) -> impl Iterator<Item = (String, Entry)> + use<> {
    children(folder).into_iter().filter(|(.., found)| found.is_file()).map(|(name, path, found)| {
        (name, Entry { path, bytes: found.len(), modified: found.modified().unwrap_or(SystemTime::UNIX_EPOCH) })
    })
}

fn stored(store: &Path) -> BTreeMap<Digest, Entry> {
    let buckets = children(store).into_iter().filter(|(name, ..)| name.len() == 2);
    let named =
        buckets.flat_map(|(start, path, _)| files(&path).map(move |(rest, entry)| (start.clone() + &rest, entry)));
    let digest = |hex: String| Digest::try_from(hex.clone()).ok().filter(|digest| digest.to_string() == hex);
    named.filter_map(|(hex, entry)| Some((digest(hex)?, entry))).collect()
}

/// Files that a build is writing, or that a killed one left.
pub(crate) fn scratch(folder: &Path) -> Vec<Entry> {
    files(&folder.join("tmp")).filter(|(name, _)| name.starts_with(SCRATCH_PREFIX)).map(|(_, entry)| entry).collect()
}

impl Contents {
    /// Creates nothing. To delete, it waits for every build to end, and calls `on_wait` first if it must.
    pub fn open(root: &Path, to_delete: bool, on_wait: impl FnOnce()) -> io::Result<Self> {
        let folder = root.join(FORMAT);
        let open = |to_write: bool| File::options().read(true).append(to_write).open(folder.join("lock"));
        // Some network file systems lock only what is open for writing.
        let lock = match open(to_delete).or_else(|_| open(false)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            opened => opened?,
        };
        if !to_delete {
            _ = lock.lock_shared();
        } else if lock.try_lock().is_err() {
            on_wait();
            lock.lock()?;
        }
        let [records, blobs] = ["steps", "blobs"].map(|store| stored(&folder.join(store)));
        Ok(Self { records, blobs, scratch: scratch(&folder), _lock: Some(lock) })
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.records.values().chain(self.blobs.values()).chain(&self.scratch)
    }

    pub fn total(&self) -> Tally {
        Tally::of(self.entries())
    }

    /// Those that are whole.
    fn read_records(&self) -> BTreeMap<Digest, Record> {
        let read = |(&digest, entry): (&Digest, &Entry)| {
            let record = Record::from_stored(&fs::read(&entry.path).ok()?)?;
            (record.key.digest() == digest).then_some((digest, record))
        };
        self.records.iter().filter_map(read).collect()
    }

    /// By the name of the step: its records, and their bytes with their outputs. A shared output counts once.
    pub fn by_step(&self) -> BTreeMap<String, Tally> {
        let (mut tallies, mut seen) = (BTreeMap::<String, Tally>::new(), BTreeSet::new());
        for (digest, record) in self.read_records() {
            let tally = tallies.entry(record.key.step().to_owned()).or_default();
            (tally.files, tally.bytes) = (tally.files + 1, tally.bytes + self.added_bytes(digest, &record, &seen));
            seen.extend(record.outputs.iter().map(|&(_, blob)| blob));
        }
        tallies
    }

    fn added_bytes(&self, digest: Digest, record: &Record, known: &BTreeSet<Digest>) -> u64 {
        let outputs: BTreeSet<Digest> = record.outputs.iter().map(|&(_, blob)| blob).collect();
        self.records[&digest].bytes + Tally::of(outputs.difference(known).filter_map(|blob| self.blobs.get(blob))).bytes
    }

    /// The files that do not hold what their names say.
    pub fn damaged(&self) -> Vec<Entry> {
        let whole = self.read_records();
        let records = self.records.iter().filter(|(digest, _)| !whole.contains_key(digest));
        let blobs = self.blobs.iter().filter(|&(&digest, entry)| Digest::of_file(&entry.path).ok() != Some(digest));
        records.chain(blobs).map(|(_, entry)| entry.clone()).collect()
    }

    /// What must go to leave at most so many bytes: whatever no record needs, and the least recently used steps.
    pub fn beyond(&self, most_bytes: u64) -> Vec<Entry> {
        let records = self.read_records();
        let mut last_uses: BTreeMap<Digest, SystemTime> = BTreeMap::new();
        for (digest, record) in &records {
            for used in record.uses.iter().chain([digest]) {
                let time = last_uses.entry(*used).or_insert(SystemTime::UNIX_EPOCH);
                *time = self.records[digest].modified.max(*time);
            }
        }
        // Of those used together, the smallest stay, and one that uses others stays only with all of them.
        let mut newest_first: Vec<_> = records.iter().collect();
        newest_first.sort_by_cached_key(|&(&digest, record)| {
            (Reverse(last_uses[&digest]), !record.uses.is_empty(), self.added_bytes(digest, record, &BTreeSet::new()))
        });
        let (mut kept_records, mut kept_blobs, mut bytes) = (BTreeSet::new(), BTreeSet::new(), 0);
        for (&digest, record) in newest_first {
            bytes += self.added_bytes(digest, record, &kept_blobs);
            if bytes > most_bytes {
                break;
            }
            kept_records.insert(digest);
            kept_blobs.extend(record.outputs.iter().map(|&(_, blob)| blob));
        }
        let records = self.records.iter().filter(|(digest, _)| !kept_records.contains(digest));
        let blobs = self.blobs.iter().filter(|(digest, _)| !kept_blobs.contains(digest));
        records.chain(blobs).map(|(_, entry)| entry).chain(&self.scratch).cloned().collect()
    }

    /// The contents must have been opened to delete.
    pub fn remove(&self, entries: &[Entry]) -> io::Result<Tally> {
        for entry in entries {
            fs::remove_file(&entry.path)?;
            // It fails unless the folder is empty.
            _ = entry.path.parent().map(fs::remove_dir);
        }
        Ok(Tally::of(entries))
    }
}
