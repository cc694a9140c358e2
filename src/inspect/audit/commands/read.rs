//! Finds the compiler's command lines in a compilation database or a verbose build log.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::Regex;
use serde::Deserialize;

use crate::inspect::audit::error::Problem;

/// A gcc or clang driver, under any target prefix and version suffix.
const DRIVER: &str = r"(?:cc|[cg]\+\+|clang(?:\+\+)?|gfortran|f95|flang(?:-new)?)(?:-[\d.]+)?";
static DRIVER_WORD: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"(?:^|[/-])(?:g|hip|amd)?{DRIVER}$")));
static DRIVER_IN_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r#"{DRIVER}["']?\s"#)));
/// What CMake's generators print for a compile, in place of the command or before it.
static PROGRESS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\] Building (?:C|CXX|HIP|Fortran|ASM) object (\S+)"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a constant")
}

/// One run of a compiler.
pub struct CompilerCall {
    /// Its line in a log.
    pub line: Option<usize>,
    /// The compiler, then its arguments, with response files read in.
    pub words: Vec<String>,
}

impl CompilerCall {
    fn new(line: Option<usize>, folder: &Path, words: &[String]) -> Self {
        let expand = |word: &String| {
            let file = folder.join(word.strip_prefix('@')?);
            // A build tree may be gone by now. Then the flags in the file count as missing.
            let text = file.is_file().then(|| fs_err::read_to_string(file))?;
            shlex::split(&text.ok()?)
        };
        let words = (words.iter()).flat_map(|it| expand(it).unwrap_or_else(|| vec![it.clone()]));
        Self {
            line,
            words: words.collect(),
        }
    }

    pub fn value_of(&self, option: &str) -> Option<&str> {
        let place = self.words.iter().rposition(|word| word == option)?;
        self.words.get(place + 1).map(String::as_str)
    }

    pub fn has_any(&self, options: &[&str]) -> bool {
        (self.words.iter()).any(|word| options.contains(&word.as_str()))
    }
}

/// The commands in a file of either format.
pub fn commands(data: &[u8]) -> Result<Vec<CompilerCall>, Problem> {
    let data = data.strip_prefix(b"\xef\xbb\xbf").unwrap_or(data);
    // Ninja's log starts with a bracket too.
    let inside = data.trim_start().strip_prefix(b"[").map(<[u8]>::trim_start);
    match inside {
        Some([b'{', ..]) => database(data),
        _ => log(data),
    }
}

fn database(data: &[u8]) -> Result<Vec<CompilerCall>, Problem> {
    #[derive(Deserialize)]
    struct Entry {
        #[serde(default)]
        directory: PathBuf,
        file: String,
        arguments: Option<Vec<String>>,
        command: Option<String>,
    }
    let entries: Vec<Entry> = serde_json::from_slice(data).map_err(Problem::damaged)?;
    let command = |entry: Entry| {
        let words = (entry.arguments).or_else(|| shlex::split(&entry.command?));
        let words = words.filter(|words| !words.is_empty());
        let words =
            words.ok_or_else(|| Problem::damaged(format!("no command for {}", entry.file)))?;
        let start = driver_position(&words).unwrap_or(0);
        Ok(CompilerCall::new(None, &entry.directory, &words[start..]))
    };
    entries.into_iter().map(command).collect()
}

/// A driver may follow a counter, a log prefix, variables or a launcher such as ccache.
fn driver_position(words: &[String]) -> Option<usize> {
    let mut leading = words.iter().take_while(|word| !word.starts_with('-'));
    leading.position(|word| !word.contains('=') && DRIVER_WORD.is_match(word))
}

fn log(data: &[u8]) -> Result<Vec<CompilerCall>, Problem> {
    let mut commands = Vec::new();
    let mut announced = Vec::new();
    let mut lines = data.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let mut line = line.to_str_lossy();
        while line.ends_with('\\')
            && let Some((more, _)) = lines.next()
        {
            line.to_mut().pop();
            line.to_mut().push_str(&more.to_str_lossy());
        }
        if let Some(found) = PROGRESS.captures(&line) {
            announced.push((number, found[1].to_owned()));
        } else if DRIVER_IN_LINE.is_match(&line) {
            commands.extend(commands_in_line(number, &line));
        }
    }
    // A quiet part of the build would otherwise pass for a clean one.
    let file_name = |path: &str| Path::new(path).file_name().map(ToOwned::to_owned);
    let outputs = commands.iter().filter_map(|command| command.value_of("-o"));
    let outputs: HashSet<_> = outputs.map(file_name).collect();
    match (announced.iter()).find(|(_, object)| !outputs.contains(&file_name(object))) {
        Some((line, object)) => Err(Problem::Unsupported(format!(
            "line {line} does not show the command for {object}; build with `cmake --build --verbose`"
        ))),
        None => Ok(commands),
    }
}

fn commands_in_line(number: usize, line: &str) -> Vec<CompilerCall> {
    let words = shlex::split(line).unwrap_or_default();
    let mut folder = Path::new("");
    let mut commands = Vec::new();
    for part in words.split(|word| ["&&", "||", ";", "|"].contains(&word.as_str())) {
        if let Some(start) = driver_position(part) {
            commands.push(CompilerCall::new(Some(number), folder, &part[start..]));
        } else if let [.., change, target] = part
            && change == "cd"
        {
            folder = Path::new(target);
        }
    }
    commands
}
