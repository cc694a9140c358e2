//! Upstream's server: lists its tags, and fetches one without history.

use std::collections::HashMap;
use std::path::Path;

use git2::{
    AutotagOption, Direction, ErrorClass, ErrorCode, FetchOptions, Oid, ProxyOptions, Remote,
    RemoteCallbacks, Repository,
};
use indicatif::{HumanBytes, ProgressBar};

use super::error::{GitError, GitResult};
use super::mirror::LocalClone;

const CONNECT_TIMEOUT_MS: i32 = 30_000;
/// A server can be silent for minutes while it packs a monorepo.
const SILENCE_TIMEOUT_MS: i32 = 600_000;

/// A server that has each repository at `BASE/OWNER/NAME.git`.
pub struct Upstream {
    base: String,
    /// The commit of each tag, by repository.
    tags: HashMap<String, HashMap<String, Oid>>,
}

impl Upstream {
    /// Prepares to talk to the server at `base`.
    ///
    /// # Safety
    ///
    /// This sets libgit2's timeouts, so no other thread may be using libgit2.
    pub unsafe fn new(base: &str) -> GitResult<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            git2::opts::set_server_connect_timeout_in_milliseconds(CONNECT_TIMEOUT_MS)?;
            git2::opts::set_server_timeout_in_milliseconds(SILENCE_TIMEOUT_MS)?;
        }
        Ok(Self {
            base: base.trim_end_matches('/').to_owned(),
            tags: HashMap::new(),
        })
    }

    fn url(&self, repository: &str) -> String {
        format!("{}/{repository}.git", self.base)
    }

    /// The commit that a tag names. Each repository is asked once.
    pub fn commit_of(&mut self, repository: &str, tag: &str) -> GitResult<Oid> {
        let url = self.url(repository);
        if !self.tags.contains_key(repository) {
            let tags = list_tags(&url).map_err(|error| failure(&url, &error))?;
            self.tags.insert(repository.to_owned(), tags);
        }
        let commit = self.tags[repository].get(tag).copied();
        commit.ok_or_else(|| GitError::NoTag {
            url,
            tag: tag.to_owned(),
        })
    }

    /// Fetches a tag into the bare repository `folder`, unless an earlier run has done so.
    pub fn fetch(
        &mut self,
        repository: &str,
        tag: &str,
        folder: &Path,
        status: &ProgressBar,
    ) -> GitResult<LocalClone> {
        let commit = self.commit_of(repository, tag)?;
        if let Ok(earlier) = Repository::open_bare(folder).map(LocalClone)
            && earlier.commit_of(tag).is_ok_and(|there| there == commit)
        {
            return Ok(earlier);
        }
        if folder.exists() {
            fs_err::remove_dir_all(folder)?;
        }
        let clone = Repository::init_bare(folder)?;
        let mut callbacks = RemoteCallbacks::new();
        callbacks.transfer_progress(|state| {
            let (objects, total) = (state.received_objects(), state.total_objects());
            let bytes = HumanBytes(state.received_bytes() as u64);
            status.set_message(format!("fetching: {objects} of {total} objects, {bytes}"));
            true
        });
        let url = self.url(repository);
        let mut options = FetchOptions::new();
        options
            .remote_callbacks(callbacks)
            .proxy_options(proxy_from_environment())
            .download_tags(AutotagOption::None)
            .depth(1);
        let refspec = format!("+refs/tags/{tag}:refs/tags/{tag}");
        Repository::remote_anonymous(&clone, &url)?
            .fetch(&[refspec], Some(&mut options), None)
            .map_err(|error| failure(&url, &error))?;
        Ok(LocalClone(clone))
    }
}

fn list_tags(url: &str) -> Result<HashMap<String, Oid>, git2::Error> {
    let mut remote = Remote::create_detached(url)?;
    let connection = remote.connect_auth(Direction::Fetch, None, Some(proxy_from_environment()))?;
    // An annotated tag is listed twice: as itself, and then with `^{}` as its commit.
    let tags = connection.list()?.iter().filter_map(|head| {
        let name = head.name().strip_prefix("refs/tags/")?;
        Some((name.trim_end_matches("^{}").to_owned(), head.oid()))
    });
    Ok(tags.collect())
}

fn proxy_from_environment() -> ProxyOptions<'static> {
    let mut proxy = ProxyOptions::new();
    proxy.auto();
    proxy
}

fn failure(url: &str, error: &git2::Error) -> GitError {
    let (url, reason) = (url.to_owned(), error.message().trim().to_owned());
    // GitHub asks for a password when a repository does not exist.
    match error.code() == ErrorCode::Auth
        || (error.class() == ErrorClass::Http && reason.ends_with("404"))
    {
        true => GitError::Refused { url, reason },
        false => GitError::Unreachable { url, reason },
    }
}
