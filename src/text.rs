//! Text files in, and finished files out.

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;
use std::fs::File;
use std::io::{BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

/// Buffered UTF-8.
pub type Input = BufReader<Box<dyn Read + Send>>;

/// UTF-8 from `input`, which may start with a byte-order mark that names another encoding.
pub fn decoded(input: impl Read + Send + 'static) -> Input {
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input);
    BufReader::with_capacity(1 << 16, Box::new(text))
}

/// The name and the text of a file, or of standard input if the path is `-`.
pub fn open(path: &Path) -> Result<(String, Input)> {
    if path == Path::new("-") {
        return Ok(("standard input".into(), decoded(std::io::stdin())));
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok((path.display().to_string(), decoded(file)))
}

/// The text of a file.
pub fn read(path: &Path) -> Result<String> {
    let text = File::open(path).and_then(|file| std::io::read_to_string(decoded(file)));
    text.with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces the file at `path` with what `write` writes, all at once or not at all, even if the
/// power fails.
pub fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
) -> Result<T> {
    let draft = path.with_file_name(format!(
        ".{}.part",
        path.file_name().unwrap_or_default().display()
    ));
    let failure = || format!("cannot write {}", path.display());
    let attempt = || {
        let mut out =
            BufWriter::with_capacity(1 << 16, File::create(&draft).with_context(failure)?);
        let result = write(&mut out).map_err(|error| {
            match error.root_cause().is::<std::io::Error>() || error.is::<csv::Error>() {
                true => error.context(failure()),
                false => error,
            }
        })?;
        out.flush()
            .and_then(|()| sync(out.get_ref()))
            .and_then(|()| std::fs::rename(&draft, path))
            .with_context(failure)?;
        Ok(result)
    };
    attempt().inspect_err(|_| _ = std::fs::remove_file(&draft))
}

/// Replaces the file at `path` with `contents`.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, |out| Ok(out.write_all(contents.as_ref())?))
}

/// Removes the file at `path`, if there is one.
///
/// # Errors
/// If it is there and cannot be removed.
pub fn remove(path: &Path) -> Result<()> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}

/// The codes by which a file system, such as a network share, says that it cannot sync, and which
/// Rust gives no kind.
const CANNOT_SYNC: &[i32] = if cfg!(target_os = "macos") {
    // ENOTTY and ENOTSUP.
    &[25, 45]
} else if cfg!(windows) {
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    &[1, 50]
} else {
    &[]
};

/// Waits until `file` is on the disk, if its file system can promise that.
pub(crate) fn sync(file: &File) -> std::io::Result<()> {
    let cannot_sync = |error: &std::io::Error| {
        matches!(
            error.kind(),
            ErrorKind::Unsupported | ErrorKind::InvalidInput
        ) || error
            .raw_os_error()
            .is_some_and(|code| CANNOT_SYNC.contains(&code))
    };
    match file.sync_data() {
        Err(error) if cannot_sync(&error) => Ok(()),
        synced => synced,
    }
}

/// Waits until the disk knows which files `folder` holds. One call serves for many replacements.
pub(crate) fn sync_folder(folder: &Path) -> Result<()> {
    // Windows does not open a folder as a file.
    let Ok(opened) = File::open(folder) else {
        return Ok(());
    };
    sync(&opened).with_context(|| format!("cannot write {}", folder.display()))
}

/// Checks that writing to `output` would destroy none of `inputs`, among which `-` is standard input.
///
/// # Errors
/// If `output` is one of them, under any name.
pub fn spare_inputs(output: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    // Opening anything but a plain file could wait for ever, or use up a pipe.
    let identify = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let Some(written) = identify(output) else {
        return Ok(());
    };
    for input in inputs.iter().map(AsRef::as_ref) {
        let read = if input == Path::new("-") {
            Handle::stdin().ok()
        } else {
            identify(input)
        };
        ensure!(
            read.as_ref() != Some(&written),
            "{} is an input, and would be overwritten: choose another name for the output",
            output.display()
        );
    }
    Ok(())
}

/// A user's text as a CSV cell that a spreadsheet will not take for a formula.
pub fn inert(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.into()
    }
}
