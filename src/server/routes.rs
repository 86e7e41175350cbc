//! Answers the requests that `access` has let in. A failure's reason is sent as plain text.
//!
//! | Route | JSON body | Reply |
//! |---|---|---|
//! | `GET` | | The page |
//! | `POST student` | The student's address | Their row, with their view in it |
//! | `POST failure` | A common failure's key, and a position among its students | Its view |
//! | `POST progress` | | A `Progress` |
//! | `POST comments` | | The comments that can be used again |
//! | `POST save` | A list of `Change` | Nothing, once the changes are on the disk |
//! | `POST finish` | | A summary of the files that were written |

use anyhow::{Context, Result};
use hyper::{Method, StatusCode};
use serde::de::DeserializeOwned;

use super::access::{Access, Permit};
use super::replies::{self, HTML, JSON, Reply};
use crate::class::{Session, Viewer};

pub fn answer(
    session: &mut Session,
    access: &Access,
    permit: Permit,
    method: &Method,
    body: &[u8],
) -> Reply {
    let reply = match permit {
        Permit::Redirect(target) => replies::redirect(&target),
        Permit::File { student, hash, name } => {
            session.file(student, &hash).map(|file| replies::handed_in(&name, file))
        }
        Permit::Page { hides_names, route } => {
            let file_url = &|student, hash: &str| access.file_url(student, hash);
            let viewer = Viewer { hides_names, file_url };
            for_page(session, &viewer, access, (method, &route), body)
        }
    };
    reply.unwrap_or_else(|error| replies::refusal(StatusCode::CONFLICT, &format!("{error:#}")))
}

fn for_page(
    session: &mut Session,
    viewer: &Viewer,
    access: &Access,
    request: (&Method, &str),
    body: &[u8],
) -> Result<Reply> {
    session.refresh()?;
    Ok(match request {
        (&Method::GET, "") => replies::page(session.page(viewer, &access.nonce())?, access)?,
        (&Method::POST, "student") => {
            replies::content(HTML, session.student(viewer, &read::<String>(body)?)?)
        }
        (&Method::POST, "failure") => {
            let (key, from): (String, usize) = read(body)?;
            replies::content(HTML, session.common_failure(viewer, &key, from)?)
        }
        (&Method::POST, "progress") => {
            replies::content(JSON, serde_json::to_vec(&session.progress(viewer)?)?)
        }
        (&Method::POST, "comments") => {
            replies::content(JSON, serde_json::to_vec(&session.comments())?)
        }
        (&Method::POST, "save") => {
            session.save(viewer, read(body)?)?;
            replies::content(JSON, "null")
        }
        (&Method::POST, "finish") => replies::content(HTML, session.finish(viewer)?),
        _ => replies::refusal(StatusCode::NOT_FOUND, "there is nothing at this address"),
    })
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).context("the request cannot be read")
}
