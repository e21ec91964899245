use graphgames::families::Selection;
use graphgames::graph::Graph;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_graphgames");

pub const SOLVERS: [&str; 4] = ["fast", "no-symmetry", "plain", "textbook"];

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn graphs(selection: &str) -> Vec<Graph> {
    selection
        .parse::<Selection>()
        .unwrap()
        .graphs(0)
        .map(Result::unwrap)
        .collect()
}

pub type Row = BTreeMap<String, String>;

pub fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

pub fn column(text: &str, name: &str) -> Vec<String> {
    rows(text)
        .into_iter()
        .map(|row| row[name].clone())
        .collect()
}

/// What a run of the program gave.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The standard output, given that the exit status is `code`.
    #[track_caller]
    pub fn exits(self, code: i32) -> String {
        assert_eq!(self.code, code, "{self:?}");
        self.out
    }

    /// Checks for exit status 2 and a message with all of `parts`.
    #[track_caller]
    pub fn refuses(self, parts: &[&str]) {
        assert!(
            self.code == 2 && parts.iter().all(|part| self.err.contains(part)),
            "wanted {parts:?}: {self:?}"
        );
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self {
            code: output.status.code().unwrap_or(-1),
            out,
            err,
        }
    }
}

/// An empty folder in which to run the program.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with `arguments`, split as a shell would.
    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(PROGRAM);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path());
        command
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Ran {
        assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input.as_ref())
            .output()
            .unwrap()
            .into()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    /// Runs a shell script in which `graphgames` is the program. On Windows this needs Git's Bash.
    pub fn shell(&self, script: &str) -> Ran {
        let mut folders = vec![Path::new(PROGRAM).with_file_name("")];
        folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
        let path = std::env::join_paths(folders).unwrap();
        let mut shell = std::process::Command::new("bash");
        shell
            .args(["-c", script])
            .env("PATH", path)
            .current_dir(self.0.path())
            .output()
            .unwrap()
            .into()
    }

    /// The three tables of a run folder.
    pub fn tables(&self, folder: &str) -> [String; 3] {
        ["results", "summary", "claims"].map(|name| self.read(&format!("{folder}/{name}.csv")))
    }
}
