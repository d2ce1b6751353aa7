//! STEP files that are compressed. Programs write `.stpZ` as gzip, or as a ZIP archive of one file.

use std::fmt::Display;
use std::io::{Cursor, Read};

use assetbuild_model::Diagnostic;
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

pub const GZIP_MARK: &[u8] = b"\x1F\x8B\x08";
pub const ZIP_MARK: &[u8] = b"PK\x03\x04";
const MOST_UNPACKED: u64 = 2 << 30;

/// What the bytes unpack to, or the bytes themselves if they are not compressed.
pub fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>, Diagnostic> {
    if bytes.starts_with(GZIP_MARK) {
        return read_within(MultiGzDecoder::new(&bytes[..]), MOST_UNPACKED);
    }
    if !bytes.starts_with(ZIP_MARK) {
        return Ok(bytes);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let is_step = |&index: &usize| {
        let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
        // macOS adds a file of attributes for each real one.
        assetbuild_step::is_step_name(&name) && !name.starts_with("__MACOSX/")
    };
    let found: Vec<usize> = (0..archive.len()).filter(is_step).collect();
    let index = match found[..] {
        [only] => only,
        [] if archive.len() == 1 => 0,
        _ => {
            let message = format!("this is a ZIP archive of {} STEP files, and not of one", found.len());
            return Err(Diagnostic::error(message, "unpack it first"));
        }
    };
    read_within(archive.by_index(index).map_err(damaged)?, MOST_UNPACKED)
}

fn read_within(stream: impl Read, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    stream.take(limit).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() as u64 == limit {
        let message = format!("the file exceeds the limit of {} GiB when unpacked", limit >> 30);
        return Err(Diagnostic::error(message, "unpack it first, or split it into smaller files"));
    }
    Ok(bytes)
}

fn damaged(error: impl Display) -> Diagnostic {
    Diagnostic::error(format!("the file cannot be unpacked: {error}"), "copy, download or export the file again")
}

#[cfg(test)]
mod tests {
    use super::read_within;

    #[test]
    fn a_stream_with_no_end_stops_at_the_limit() {
        assert!(read_within(std::io::repeat(b' '), 1000).is_err());
        assert_eq!(read_within(&[b' '; 999][..], 1000).ok().map(|bytes| bytes.len()), Some(999));
    }
}
