//! Finds the files to audit in what the user named, and tells their formats apart.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use itertools::Itertools;
use memmap2::Mmap;
use object::read::archive::ArchiveFile;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::commands::CommandReport;
use super::error::{AuditError, Problem};
use super::gpu::{AuditOptions, GpuCode};
use super::report::{BinaryKind, FileReport};
use super::{bundle, elf, package};

/// Enough of a file's start to tell its format.
const SNIFF_BYTES: u64 = 32;
/// The largest file that is unpacked from a package.
const MAX_MEMBER_BYTES: u64 = 16 << 30;

/// The audit of several inputs. One that cannot be read does not stop the others.
#[derive(Debug, Default)]
pub struct Audit {
    /// The files that were read, in the order given, with folders in name order.
    pub files: Vec<FileReport>,
    /// The compilation databases and build logs, which only a plan can judge.
    pub commands: Vec<CommandReport>,
    /// The files that could not be read.
    pub errors: Vec<AuditError>,
}

/// Audits one ELF file or offload bundle.
pub fn audit_file(path: &Path, options: AuditOptions) -> Result<FileReport, AuditError> {
    let name = path.display().to_string();
    let report = open(path).and_then(|data| audit_code(&name, &data, options));
    report.map_err(|problem| problem.at(&name))
}

/// Audits ELF files, offload bundles, static archives, packages, and folders of them.
///
/// A file of another format is an error if it is named, and passed over inside a folder or package.
/// A folder without built code is an error, and so is a package without any if all inputs are such.
pub fn audit_paths(paths: &[PathBuf], options: AuditOptions) -> Audit {
    let results: Vec<_> = paths
        .par_iter()
        .map(|root| audit_root(root, options))
        .collect();
    let is_all_empty = results.iter().all(Vec::is_empty);
    let mut audit = Audit::default();
    for (root, results) in paths.iter().zip(results) {
        if results.is_empty() && (is_all_empty || root.is_dir()) {
            (audit.errors).push(Problem::Empty.at(&root.display().to_string()));
        }
        let (files, errors): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
        audit.files.extend(files);
        audit.errors.extend(errors);
    }
    audit
}

fn audit_root(root: &Path, options: AuditOptions) -> Vec<Result<FileReport, AuditError>> {
    let entries = Vec::from_iter(WalkDir::new(root).sort_by_file_name());
    let results = entries.into_par_iter().flat_map_iter(|entry| {
        let mut reader = FileAuditor {
            options,
            results: Vec::new(),
        };
        match entry {
            Ok(entry) if entry.depth() == 0 && !root.is_dir() => reader.file(root, true),
            Ok(entry) if entry.file_type().is_file() => reader.file(entry.path(), false),
            Ok(_) => {}
            Err(error) => {
                let name = error.path().unwrap_or(root).display().to_string();
                let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                reader.results.push(Err(Problem::Io(cause).at(&name)));
            }
        }
        reader.results
    });
    results.collect()
}

#[derive(Clone, Copy, PartialEq)]
enum InputFormat {
    Elf,
    Bundle,
    StaticArchive,
    Deb,
    Rpm,
}

impl InputFormat {
    fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x7f, b'E', b'L', b'F', ..] => Some(Self::Elf),
            [0xed, 0xab, 0xee, 0xdb, ..] => Some(Self::Rpm),
            _ if start.starts_with(b"!<arch>\ndebian-binary") => Some(Self::Deb),
            _ if start.starts_with(b"!<arch>\n") => Some(Self::StaticArchive),
            _ if bundle::is_bundle(start) => Some(Self::Bundle),
            _ => None,
        }
    }
}

pub(super) fn open(path: &Path) -> Result<Mmap, Problem> {
    // Opening a pipe would wait for its writer.
    if !fs_err::metadata(path)?.is_file() {
        return Err(Problem::Unsupported("not a regular file".into()));
    }
    map(fs_err::File::open(path)?.file())
}

fn map(file: &std::fs::File) -> Result<Mmap, Problem> {
    // SAFETY: the mapping is only read. As with any reader of built files, nothing may rewrite
    // the file meanwhile.
    Ok(unsafe { Mmap::map(file) }?)
}

fn audit_code(name: &str, data: &[u8], options: AuditOptions) -> Result<FileReport, Problem> {
    match InputFormat::of(data) {
        Some(InputFormat::Elf) => elf::audit(name, data, options),
        Some(InputFormat::Bundle) => {
            let mut gpu = GpuCode::new(options);
            gpu.add_bundles(data)?;
            Ok(FileReport::without_host_code(
                name,
                BinaryKind::GpuCode,
                gpu,
            ))
        }
        _ => Err(Problem::Foreign),
    }
}

/// Collects the results of one file on disk.
struct FileAuditor {
    options: AuditOptions,
    results: Vec<Result<FileReport, AuditError>>,
}

impl FileAuditor {
    fn file(&mut self, path: &Path, is_named: bool) {
        let name = path.display().to_string();
        let is_package = (path.extension()).is_some_and(|it| it == "deb" || it == "rpm");
        let result = open(path).and_then(|data| {
            let mut unpack = |path: &Path, file: &mut dyn Read| {
                self.unpack(&format!("{name}:{}", path.display()), file)
            };
            match InputFormat::of(&data) {
                Some(InputFormat::Deb) => package::read_deb(&data, &mut unpack),
                Some(InputFormat::Rpm) => package::read_rpm(path, &data, &mut unpack),
                _ if is_package => Err(Problem::damaged("it does not start like a package")),
                Some(_) => self.contents(&name, &data),
                None => Err(Problem::Foreign),
            }
        });
        match result {
            Err(Problem::Foreign) if !is_named => {}
            Err(problem) => self.results.push(Err(problem.at(&name))),
            Ok(()) => {}
        }
    }

    /// Audits code, or a static archive of it.
    fn contents(&mut self, name: &str, data: &[u8]) -> Result<(), Problem> {
        if InputFormat::of(data) != Some(InputFormat::StaticArchive) {
            self.results.push(Ok(audit_code(name, data, self.options)?));
            return Ok(());
        }
        for member in ArchiveFile::parse(data)?.members() {
            let member = member?;
            let name = format!("{name}:{}", member.name().as_bstr());
            match audit_code(&name, member.data(data)?, self.options) {
                Err(Problem::Foreign) => {}
                result => self.results.push(result.map_err(|it| it.at(&name))),
            }
        }
        Ok(())
    }

    /// Audits a package's file by way of a nameless temporary one, which keeps it off the heap.
    fn unpack(&mut self, name: &str, file: &mut dyn Read) -> Result<(), Problem> {
        let mut start = Vec::new();
        let sniffed = file.take(SNIFF_BYTES).read_to_end(&mut start);
        sniffed.map_err(Problem::damaged)?;
        if matches!(
            InputFormat::of(&start),
            None | Some(InputFormat::Deb | InputFormat::Rpm)
        ) {
            return Ok(());
        }
        let mut copy = io::BufWriter::with_capacity(1 << 20, tempfile::tempfile()?);
        let mut whole = start.chain(file).take(MAX_MEMBER_BYTES + 1);
        if io::copy(&mut whole, &mut copy)? > MAX_MEMBER_BYTES {
            let limit = MAX_MEMBER_BYTES >> 30;
            return Err(Problem::Unsupported(format!("{name} is over {limit} GiB")));
        }
        copy.flush()?;
        match self.contents(name, &map(copy.get_ref())?) {
            Ok(()) | Err(Problem::Foreign) => {}
            Err(problem) => self.results.push(Err(problem.at(name))),
        }
        Ok(())
    }
}
