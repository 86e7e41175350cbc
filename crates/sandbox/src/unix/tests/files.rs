use super::*;

fn record(command: &Command) -> Recording {
    sandboxes()[0].record(command, Feed::Stdin(b""), &policy(), &Cancel::default()).unwrap()
}

#[test]
fn given_files_are_writable_and_free_of_the_limit() {
    let large = vec![0xff; 3 * MIB as usize];
    let command = shell("echo more >>in/large; printf new >same-size; cat kept >out")
        .file("in/large", large.clone())
        .file("same-size", *b"old")
        .file("./kept", *b"\0\r\n");
    let ran = record(&command.collect("in/large").collect("./out"));
    assert_eq!(ran.measured.ending, Ending::Exited(0));
    assert!(ran.files[0].1 == LeftFile::Bytes([&large, &b"more\n"[..]].concat()));
    assert_eq!(ran.files[1], ("./out".into(), LeftFile::Bytes(b"\0\r\n".into())));
    assert_eq!(ran.written, ["in/large", "out", "same-size"]);

    let ran = record(&shell("cp large copy").file("large", large));
    assert_eq!(ran.measured.ending, Ending::Exceeded(Limit::Disk));
}

#[test]
fn only_ordinary_files_are_collected() {
    let script = "mkdir folder; : >folder/file; ln -s folder/file link; ln -s folder door; \
                  mkfifo pipe; for n in $(seq 60); do : >z$n; done";
    let expected = [
        ("folder/file", LeftFile::Bytes(Vec::new())),
        ("folder/file/deeper", LeftFile::Missing),
        ("absent", LeftFile::Missing),
        ("folder", LeftFile::Folder),
        ("link", LeftFile::Link),
        ("door/file", LeftFile::Link),
        ("pipe", LeftFile::Special),
    ];
    let ran = record(&expected.iter().fold(shell(script), |all, (name, _)| all.collect(*name)));
    assert_eq!(ran.files, expected.map(|(name, file)| (name.to_owned(), file)));
    assert_eq!(ran.written[..4], ["door", "folder/file", "link", "pipe"]);
    assert_eq!(ran.written.len(), 50);
}

#[test]
fn a_name_stays_inside_the_folder() {
    for name in ["", ".", "..", "a/../../b", "/a", "a/", "a\0"] {
        assert!(!is_inner_name(name), "{name:?}");
    }
    let command = shell(":").collect("../b");
    let refused = sandboxes()[0].run(&command, Feed::Stdin(b""), &policy(), &Cancel::default());
    assert!(refused.unwrap_err().to_string().contains("does not name a file"));
}

#[test]
fn a_reply_is_not_output() {
    let ran = run(&sandboxes()[0], "head -c 5000000 /dev/zero >&4", Feed::Request(b""));
    assert_eq!((ran.ending, ran.reply.len()), (Ending::Exited(0), 5_000_000));
}

#[test]
fn the_systems_software_is_exposed_and_a_users_file_is_not() {
    let sandbox = Sandbox::new(Confinement::Full).unwrap();
    let own = tempfile::NamedTempFile::new().unwrap();
    assert!(sandbox.exposes("/bin/sh".as_ref()).unwrap());
    assert_eq!(sandbox.exposes(own.path()).unwrap(), !sandbox.protection().files);
}
