use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::{Digest, Key};

/// The version of the layout and of the records. Another version's folder is never opened.
pub(crate) const FORMAT: &str = "v1";
/// The start of the name of a file that is still being written.
pub(crate) const SCRATCH_PREFIX: &str = "assetbuild-";
/// Tells backup programs to pass the folder over: <https://bford.info/cachedir/>.
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";
/// The length of a stored record's first line: a digest in hexadecimal, and a line feed.
const CHECKSUM_LINE_BYTES: usize = 65;

/// The result of a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub key: Key,
    /// The name and the digest of each output.
    pub outputs: Vec<(String, Digest)>,
    pub warnings: Vec<String>,
    /// The digests of other keys, which count as used whenever this record is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<Digest>,
}

impl Record {
    /// Returns the bytes of a record's file: a line with the checksum, and then JSON.
    pub(crate) fn to_stored(&self) -> Vec<u8> {
        let body = serde_json::to_vec(self).expect("JSON values can be written");
        [format!("{}\n", Digest::of(&body)).as_bytes(), &body].concat()
    }

    /// Reads a record's file. Returns `None` if it is damaged.
    pub(crate) fn from_stored(stored: &[u8]) -> Option<Self> {
        let (checksum, body) = stored.split_at_checked(CHECKSUM_LINE_BYTES)?;
        if checksum != format!("{}\n", Digest::of(body)).as_bytes() {
            return None;
        }
        serde_json::from_slice(body).ok()
    }
}

/// The local cache, open for a build.
pub struct Cache {
    folder: PathBuf,
    /// Held shared for as long as the cache is open. Whatever deletes from the cache must hold it exclusively.
    _lock: Option<File>,
}

/// Creates a cache's folder with its marker files, and opens its lock file.
fn prepare(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    for (name, content) in [("CACHEDIR.TAG", TAG), (".gitignore", "*\n")] {
        if !folder.join(name).exists() {
            fs::write(folder.join(name), content)?;
        }
    }
    File::options().create(true).append(true).read(true).open(folder.join("lock"))
}

/// Takes a cache's lock, shared with other builds.
fn lock_for_build(folder: &Path) -> io::Result<File> {
    let lock = prepare(folder).or_else(|_| File::open(folder.join("lock")))?;
    // With no other build about, whatever is half written was left by one that was killed.
    if lock.try_lock().is_ok() {
        for left_over in crate::upkeep::scratch(folder) {
            _ = fs::remove_file(left_over.path);
        }
        _ = lock.unlock();
    }
    lock.lock_shared()?;
    Ok(lock)
}

/// Opens a file for reading, through a handle that can set its date where the user may.
fn open_to_date(path: &Path) -> io::Result<File> {
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;

        const GENERIC_READ: u32 = 0x8000_0000;
        const FILE_WRITE_ATTRIBUTES: u32 = 0x100;
        if let Ok(file) = File::options().access_mode(GENERIC_READ | FILE_WRITE_ATTRIBUTES).open(path) {
            return Ok(file);
        }
    }
    File::open(path)
}

impl Cache {
    /// Opens the cache in `root`. A folder that cannot be written is still read, and fails at the first [`Cache::put`].
    pub fn open(root: &Path) -> Self {
        let folder = root.join(FORMAT);
        Self { _lock: lock_for_build(&folder).ok(), folder }
    }

    /// Finds a record by the digest of its key. Its file gets the date of this use, which garbage collection goes by.
    pub fn record(&self, key: Digest) -> Option<Record> {
        let mut file = open_to_date(&self.path("steps", key)).ok()?;
        let mut stored = Vec::new();
        file.read_to_end(&mut stored).ok()?;
        _ = file.set_modified(SystemTime::now());
        Record::from_stored(&stored).filter(|record| record.key.digest() == key)
    }

    /// Returns the bytes that have this digest, if they are stored and whole.
    pub fn blob(&self, digest: Digest) -> Option<Vec<u8>> {
        fs::read(self.path("blobs", digest)).ok().filter(|bytes| Digest::of(bytes) == digest)
    }

    /// Stores a record with `blobs`, its first outputs. They go in first, so that a killed build leaves no record alone.
    pub fn put(&self, record: &Record, blobs: &[Vec<u8>]) -> io::Result<()> {
        for (&(_, digest), bytes) in record.outputs.iter().zip(blobs) {
            self.put_blob(digest, bytes)?;
        }
        self.write(&self.path("steps", record.key.digest()), &record.to_stored())
    }

    /// Stores bytes under their digest, unless a whole copy is there already.
    pub fn put_blob(&self, digest: Digest, bytes: &[u8]) -> io::Result<()> {
        let path = self.path("blobs", digest);
        if Digest::of_file(&path).is_ok_and(|found| found == digest) {
            return Ok(());
        }
        self.write(&path, bytes)
    }

    fn path(&self, store: &str, digest: Digest) -> PathBuf {
        let hex = digest.to_string();
        self.folder.join(store).join(&hex[..2]).join(&hex[2..])
    }

    /// Writes a file under a temporary name and then renames it, so that no reader sees half of it.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let scratch = self.folder.join("tmp");
        fs::create_dir_all(&scratch)?;
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent)?;
        }
        // Opened as any other file is, so that the umask decides who shares the cache.
        let mut file =
            tempfile::Builder::new().prefix(SCRATCH_PREFIX).make_in(scratch, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        // The system dates a write by a coarser clock, which would put it before earlier uses.
        _ = file.as_file().set_modified(SystemTime::now());
        // On Windows, unlike the crate's `persist`, this replaces a file that another build is reading.
        fs::rename(file.path(), path)?;
        file.disable_cleanup(true);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(cache: &Cache) -> Record {
        let key = Key::new("step", 1).with("tolerance", 0.1);
        let record = Record {
            key,
            outputs: vec![("out".into(), Digest::of(b"bytes"))],
            warnings: vec!["mind".into()],
            uses: Vec::new(),
        };
        cache.put(&record, &[b"bytes".to_vec()]).unwrap();
        record
    }

    #[test]
    fn only_the_same_key_finds_a_record() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path());
        let record = stored(&cache);
        assert_eq!(cache.record(record.key.digest()).as_ref(), Some(&record));
        assert_eq!(cache.record(Key::new("step", 2).with("tolerance", 0.1).digest()), None);
        assert_eq!(cache.record(Key::new("step", 1).with("tolerance", 0.1 + f64::EPSILON).digest()), None);
    }

    #[test]
    fn a_change_to_any_byte_makes_a_miss_that_the_next_put_mends() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path());
        let record = stored(&cache);
        let is_whole = || cache.record(record.key.digest()).is_some() && cache.blob(record.outputs[0].1).is_some();
        for path in [cache.path("steps", record.key.digest()), cache.path("blobs", record.outputs[0].1)] {
            for place in 0..fs::read(&path).unwrap().len() {
                let mut bytes = fs::read(&path).unwrap();
                bytes[place] ^= 1;
                fs::write(&path, bytes).unwrap();
                assert!(!is_whole());
                stored(&cache);
                assert!(is_whole());
            }
        }
    }

    #[test]
    fn an_open_cache_keeps_a_cleaner_out_and_lets_another_build_in() {
        let folder = tempfile::tempdir().unwrap();
        let caches = [Cache::open(folder.path()), Cache::open(folder.path())];
        let cleaner = File::open(folder.path().join(FORMAT).join("lock")).unwrap();
        assert!(cleaner.try_lock().is_err());
        drop(caches);
        assert!(cleaner.try_lock().is_ok());
    }
}
