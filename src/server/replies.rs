//! Makes replies, with the headers that limit what a browser does with each.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};

use super::access::Access;
use crate::class::HandedInFile;
use crate::score::FileKind;

pub type Reply = Response<Full<Bytes>>;

const TEXT: &str = "text/plain; charset=utf-8";
pub const HTML: &str = "text/html; charset=utf-8";
pub const JSON: &str = "application/json";
/// This is the policy of everything but the page. `sandbox` takes away the page's origin, and allows
/// no script.
const NO_RIGHTS: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

pub fn content(media_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    for (name, value) in [
        ("content-type", media_type),
        ("content-security-policy", NO_RIGHTS),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "no-referrer"),
        ("cache-control", "no-store"),
    ] {
        reply.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    reply
}

pub fn refusal(status: StatusCode, reason: &str) -> Reply {
    let mut reply = content(TEXT, reason.to_owned());
    *reply.status_mut() = status;
    reply
}

pub fn page(html: String, access: &Access) -> anyhow::Result<Reply> {
    let (nonce, files) = (access.nonce(), access.files_origin());
    let policy = format!(
        "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src {files} data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    let mut reply = content(HTML, html);
    reply.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy.try_into()?);
    Ok(reply)
}

pub fn redirect(target: &str) -> anyhow::Result<Reply> {
    let mut reply = refusal(StatusCode::SEE_OTHER, "");
    reply.headers_mut().insert(header::LOCATION, target.try_into()?);
    Ok(reply)
}

/// Serves a student's file. HTML is plain text like any other text, and what is neither text, a
/// picture nor a PDF is downloaded.
pub fn handed_in(name: &str, file: HandedInFile) -> Reply {
    match (FileKind::of(name), file.text) {
        (FileKind::Picture(media_type), _) => content(media_type, file.content),
        (FileKind::Pdf, _) => content("application/pdf", file.content),
        (FileKind::Other, Some(text)) => content(TEXT, text),
        (FileKind::Other, None) => {
            let mut reply = content("application/octet-stream", file.content);
            let download = HeaderValue::from_static("attachment");
            reply.headers_mut().insert(header::CONTENT_DISPOSITION, download);
            reply
        }
    }
}
