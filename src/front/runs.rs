//! Where a run of an experiment file goes, and how to repeat it.

use crate::experiment::plan::Plan;
use std::path::{Path, PathBuf};

/// A folder named after the experiment, and never one of committed results.
pub fn default_folder(plan: &Plan) -> PathBuf {
    let name = plan.spec.name();
    if name == "results" || Path::new(&name).is_file() {
        format!("{name}-run").into()
    } else {
        name.into()
    }
}

/// A path as one word of a shell command.
pub fn quoted(path: &Path) -> String {
    shlex::try_quote(&path.to_string_lossy())
        .unwrap_or_default()
        .into()
}

/// The command that repeats a run of an experiment file.
pub fn command(plan: &Plan) -> String {
    let spec = &plan.spec;
    let file = quoted(Path::new(spec.path.file_name().unwrap_or_default()));
    format!(
        "graphgames run {file} --seed {} --solver {}{}{}",
        spec.seed,
        spec.solver.name(),
        if spec.full { " --profile full" } else { "" },
        if spec.verify { " --verify" } else { "" }
    )
}
