//! Copies one tarball from a server or a folder, and hashes it on the way.

use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};

const ATTEMPTS: u32 = 3;
/// Far above any source, and keeps an endless answer from filling the disk.
const MAX_BYTES: u64 = 32 << 30;

/// An HTTP client that takes its proxy from the environment, and the system's certificates.
pub struct Downloader(ureq::Agent);

impl Downloader {
    /// A server that is silent for `timeout` has failed.
    pub fn new(timeout: Duration) -> Self {
        let tls = TlsConfig::builder()
            .provider(TlsProvider::NativeTls)
            .root_certs(RootCerts::PlatformVerifier);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("rocsmith/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(timeout))
            .timeout_connect(Some(timeout))
            .timeout_per_read(Some(timeout));
        Self(config.build().into())
    }

    /// Writes what is at `address` to `to`, and returns its SHA-256. Passing faults are retried.
    pub fn copy(&self, address: &str, to: &Path, bar: &ProgressBar) -> Result<String, ureq::Error> {
        if !address.starts_with("http://") && !address.starts_with("https://") {
            let file = fs_err::File::open(address.trim_start_matches("file://"))?;
            return Ok(save(file, to, bar)?);
        }
        for attempt in 1..ATTEMPTS {
            match self.get(address, to, bar) {
                Err(error) if may_pass(&error) => {
                    bar.suspend(|| eprintln!("  {error}; trying again"));
                    std::thread::sleep(Duration::from_millis(500) * attempt);
                }
                outcome => return outcome,
            }
        }
        self.get(address, to, bar)
    }

    fn get(&self, url: &str, to: &Path, bar: &ProgressBar) -> Result<String, ureq::Error> {
        let body = self.0.get(url).call()?.into_body();
        match body.content_length() {
            Some(length) if length > MAX_BYTES => {
                return Err(ureq::Error::BodyExceedsLimit(MAX_BYTES));
            }
            Some(length) => bar.set_length(length),
            None => bar.unset_length(),
        }
        Ok(save(
            body.into_with_config().limit(MAX_BYTES).reader(),
            to,
            bar,
        )?)
    }
}

fn may_pass(error: &ureq::Error) -> bool {
    use ureq::Error::{Io, StatusCode, Timeout};
    matches!(error, StatusCode(408 | 429 | 500..) | Timeout(_) | Io(_))
}

fn save(from: impl Read, to: &Path, bar: &ProgressBar) -> io::Result<String> {
    bar.reset();
    let mut file = fs_err::File::create(to)?;
    let hash = copy_and_hash(bar.wrap_read(from), &mut file)?;
    file.sync_all()?;
    Ok(hash)
}

/// Copies all bytes, and returns their SHA-256 in hex.
pub fn copy_and_hash(mut from: impl Read, mut to: impl Write) -> io::Result<String> {
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    while let length @ 1.. = from.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
        to.write_all(&buffer[..length])?;
    }
    Ok(hex::encode(hasher.finalize()))
}
