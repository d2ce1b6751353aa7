use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Digest, Key};

/// The version of the layout and of the records. Another version's folder is never opened.
const FORMAT: &str = "v1";
/// Tells backup programs to pass the folder over: <https://bford.info/cachedir/>.
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// What a step gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub key: Key,
    /// The name and the digest of each output.
    pub outputs: Vec<(String, Digest)>,
    pub warnings: Vec<String>,
}

pub struct Cache {
    folder: PathBuf,
    /// Held shared for as long as the cache is open. Whatever deletes from the cache must hold it exclusively.
    _lock: Option<File>,
}

impl Cache {
    /// A folder that cannot be written is still read, and says so at the first [`Cache::put`].
    pub fn open(root: &Path) -> Self {
        let folder = root.join(FORMAT);
        let prepare = || {
            fs::create_dir_all(&folder)?;
            for (name, content) in [("CACHEDIR.TAG", TAG), (".gitignore", "*\n")] {
                if !folder.join(name).exists() {
                    fs::write(folder.join(name), content)?;
                }
            }
            File::options().create(true).append(true).read(true).open(folder.join("lock"))
        };
        let lock = prepare().or_else(|_| File::open(folder.join("lock"))).ok();
        Self { _lock: lock.filter(|lock| lock.lock_shared().is_ok()), folder }
    }

    pub fn record(&self, key: &Key) -> Option<Record> {
        let stored = fs::read(self.path("steps", key.digest())).ok()?;
        let (checksum, body) = stored.split_at_checked(65)?;
        let record: Record = serde_json::from_slice(body).ok()?;
        (checksum == format!("{}\n", Digest::of(body)).as_bytes() && record.key == *key).then_some(record)
    }

    pub fn blob(&self, digest: Digest) -> Option<Vec<u8>> {
        fs::read(self.path("blobs", digest)).ok().filter(|bytes| Digest::of(bytes) == digest)
    }

    /// `blobs` are the record's outputs, in order. They go in first, so no record names a blob that never existed.
    pub fn put(&self, record: &Record, blobs: &[Vec<u8>]) -> io::Result<()> {
        for (&(_, digest), bytes) in record.outputs.iter().zip(blobs) {
            if self.blob(digest).is_none() {
                self.write(&self.path("blobs", digest), bytes)?;
            }
        }
        let body = serde_json::to_vec(record)?;
        let checksum = format!("{}\n", Digest::of(&body));
        self.write(&self.path("steps", record.key.digest()), &[checksum.as_bytes(), &body].concat())
    }

    fn path(&self, store: &str, digest: Digest) -> PathBuf {
        let hex = digest.to_string();
        self.folder.join(store).join(&hex[..2]).join(&hex[2..])
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let scratch = self.folder.join("tmp");
        fs::create_dir_all(&scratch)?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // Opened as any other file is, so that the umask decides who shares the cache.
        let mut file = tempfile::Builder::new().make_in(scratch, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(cache: &Cache) -> Record {
        let key = Key::new("step", 1).with("tolerance", 0.1);
        let record = Record { key, outputs: vec![("out".into(), Digest::of(b"bytes"))], warnings: vec!["mind".into()] };
        cache.put(&record, &[b"bytes".to_vec()]).unwrap();
        record
    }

    #[test]
    fn only_the_same_key_finds_a_record() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path());
        let record = stored(&cache);
        assert_eq!(cache.record(&record.key).as_ref(), Some(&record));
        assert_eq!(cache.record(&Key::new("step", 2).with("tolerance", 0.1)), None);
        assert_eq!(cache.record(&Key::new("step", 1).with("tolerance", 0.1 + f64::EPSILON)), None);
    }

    #[test]
    fn a_change_to_any_byte_makes_a_miss_that_the_next_put_mends() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path());
        let record = stored(&cache);
        let is_whole = || cache.record(&record.key).is_some() && cache.blob(record.outputs[0].1).is_some();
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
