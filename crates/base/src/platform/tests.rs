//! These tests hold on every system, and are run under Wine too.

use std::fs;
use std::path::Path;

use super::*;
use crate::cache::{Cache, Key};

#[test]
fn a_canonical_path_is_written_as_people_write_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("a b é")).unwrap();
    let path = folder.path().join("a b é/../a b é").canonical().unwrap();
    assert_eq!(path, folder.path().canonical().unwrap().join("a b é"));
    assert!(!path.to_str().unwrap().starts_with(r"\\?\"));
}

#[test]
fn a_folder_can_be_read_under_a_second_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("first/inner")).unwrap();
    fs::write(folder.path().join("first/inner/file"), "text").unwrap();
    link_or_copy("first", folder.path().join("second")).unwrap();
    remove_dir_all(folder.path().join("second")).unwrap();
    link_or_copy(folder.path().join("first"), folder.path().join("third")).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("third/inner/file")).unwrap(), "text");
}

#[test]
fn a_locked_folder_loses_no_update_and_keeps_no_lock_file() {
    let folder = tempfile::tempdir().unwrap();
    let counter = folder.path().join("counter");
    fs::write(&counter, "").unwrap();
    let add_one = || {
        let _lock = lock_folder(folder.path()).unwrap();
        let before = fs::read_to_string(&counter).unwrap();
        crate::draft::replace(&counter, (before + "1").as_bytes()).unwrap();
    };
    std::thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(add_one)));
    assert_eq!(fs::read_to_string(&counter).unwrap(), "11111111");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_cache_entry_is_evicted_only_when_nobody_uses_it() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at("", folder.path(), 0);
    let fill = |draft: &Path| anyhow::Ok(fs::write(draft.join("file"), "text")?);
    let make = |name| cache.get_or_make(&Key::new(name), fill).unwrap();
    let in_use = make("in use");
    let unused = make("unused").path().to_owned();
    let outer = cache.get_or_make(&Key::new("outer"), |draft| {
        drop(make("made meanwhile"));
        fill(draft)
    });
    assert!(in_use.is_intact() && outer.unwrap().is_intact());
    assert!(!unused.exists());
}

#[cfg(windows)]
#[test]
fn a_file_is_removed_once_another_program_lets_go_of_it() {
    use std::os::windows::fs::OpenOptionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("held");
    fs::write(&path, "old").unwrap();
    let mut held = Some(fs::File::options().read(true).share_mode(0).open(&path).unwrap());
    let mut tries = 0;
    let remove_and_let_go = || {
        let result = fs::remove_file(&path);
        tries += 1;
        held = None;
        result
    };
    files::retry_while_held(remove_and_let_go).unwrap();
    assert_eq!((tries, path.exists()), (2, false));
}
