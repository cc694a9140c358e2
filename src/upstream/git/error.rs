//! What can go wrong with a repository.

use std::path::PathBuf;

/// The result of reading a repository.
pub type GitResult<T> = std::result::Result<T, GitError>;

/// A repository, revision or tree that cannot be read.
#[derive(Debug, thiserror::Error)]
#[allow(
    missing_docs,
    reason = "the messages say what each variant and field is"
)]
pub enum GitError {
    #[error("`{}` is not in a git repository: {reason}", folder.display())]
    NoRepository { folder: PathBuf, reason: String },

    #[error("there is no revision `{name}`{}", deepen(*shallow))]
    NoRevision { name: String, shallow: bool },

    #[error("`{old}` and `{new}` have no common ancestor{}", deepen(*shallow))]
    NoAncestor {
        old: String,
        new: String,
        shallow: bool,
    },

    #[error(
        "`{}` holds no clone of {repository}\n  help: clone it there, as NAME or OWNER/NAME",
        folder.display()
    )]
    NoClone { folder: PathBuf, repository: String },

    #[error(
        "the {}clone `{}` has no tag `{tag}`\n  help: run `git fetch {}origin tag {tag}` in it",
        if *shallow { "shallow " } else { "" },
        folder.display(),
        if *shallow { "--depth=1 " } else { "" }
    )]
    TagNotFetched {
        folder: PathBuf,
        tag: String,
        shallow: bool,
    },

    #[error(
        "{url} has no tag `{tag}`\n  help: if it has another name there, set the component's `tag`"
    )]
    NoTag { url: String, tag: String },

    #[error("cannot reach {url}: {reason}\n  help: `--mirror DIR` reads local clones instead")]
    Unreachable { url: String, reason: String },

    #[error("{url} does not exist, or is private: {reason}")]
    Refused { url: String, reason: String },

    #[error("the clone lacks a file's content: {0}\n  help: clone it without `--filter`")]
    Incomplete(String),

    #[error("the tree has no folder `{0}`\n  help: if the component has moved, set its `subdir`")]
    NoFolder(String),

    #[error("folders nest deeper than the limit of {0}")]
    TooDeep(usize),

    #[error(
        "cannot tell what Nix would fetch for `{path}`, which uses {feature}\n  \
         help: set the component's `tree_hash` to the hash that Nix reports"
    )]
    Unpredictable { path: String, feature: String },

    #[error("{}", .0.message())]
    Git(git2::Error),

    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<git2::Error> for GitError {
    fn from(error: git2::Error) -> Self {
        match (error.code(), error.class()) {
            (git2::ErrorCode::NotFound, git2::ErrorClass::Odb) => {
                Self::Incomplete(error.message().to_owned())
            }
            _ => Self::Git(error),
        }
    }
}

fn deepen(shallow: bool) -> &'static str {
    match shallow {
        true => {
            "\n  help: this clone is shallow; run `git fetch --unshallow`, \
             or check out with `fetch-depth: 0`"
        }
        false => "",
    }
}
