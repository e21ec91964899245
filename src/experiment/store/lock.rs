//! Locks, which keep runs from one another's files. A lock ends with its process, however that ends.

use anyhow::{Context, Result, bail};
use std::fs::{File, TryLockError};
use std::path::Path;

#[derive(Clone, Copy)]
pub(super) enum Access {
    Shared,
    Exclusive,
}

/// Locks `file`, which stands for `guarded`, until it is closed.
pub(super) fn take(file: &File, access: Access, guarded: &Path) -> Result<()> {
    let attempt = match access {
        Access::Shared => file.try_lock_shared(),
        Access::Exclusive => file.try_lock(),
    };
    match attempt {
        Err(TryLockError::WouldBlock) => bail!("another run is using {}", guarded.display()),
        // Some cluster file systems have no locks. Checksums still expose any interleaving.
        Err(TryLockError::Error(_)) | Ok(()) => Ok(()),
    }
}

/// Locks a run folder. Shards share it, and whatever writes its outputs has it alone.
pub(super) fn take_folder(folder: &Path, access: Access) -> Result<File> {
    let path = folder.join("journal").join(".lock");
    // NFS gives a shared lock only to a reader, and an exclusive one only to a writer.
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(&path)
        .with_context(|| format!("cannot open {}", path.display()))?;
    take(&file, access, folder)?;
    Ok(file)
}
