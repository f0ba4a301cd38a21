//! Addresses and paths. `file:/a`, `file:///a` and `file://localhost/a` are one file (RFC 8089).

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// None for a document that is no file of this machine, such as one that has never been saved.
pub fn path_of(address: &Uri) -> Option<PathBuf> {
    let is_file = address.scheme().as_str().eq_ignore_ascii_case("file");
    let host = address.authority().map_or("", |authority| authority.host());
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    let path = address.path().decode().to_string_lossy();
    // On Windows a path starts with its drive, not with the slash before it.
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { &path };
    (is_file && is_local).then(|| path.into())
}

/// The address of a whole path.
pub fn address_of(path: &Path) -> Option<Uri> {
    // On Windows a real path starts with `\\?\`.
    let path = path.to_str()?.trim_start_matches(r"\\?\").replace(MAIN_SEPARATOR, "/");
    let escaped = utf8_percent_encode(path.trim_start_matches('/'), ESCAPED);
    format!("file:///{escaped}").parse().ok()
}
