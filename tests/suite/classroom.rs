//! Helpers for the class tests: a small exercise, ways to hand it in, and ways to read the grades.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;

use crate::support::{Desk, Ran};

/// The exercise is worth six points. The hidden case's input is 4321, and its answer is 8642.
pub const SPEC: &str = r#"
[[case]]
name = "zero"
stdin = "0"
expect = "0"
[[case]]
name = "two"
stdin = "2"
expect = "4"
points = 2
[[case]]
name = "secret"
stdin = "4321"
expect = "8642"
points = 3
hidden = true
"#;

/// This solution scores 6.
pub const RIGHT: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + n); }\n";
/// This solution scores 3, since it fails only the hidden case.
pub const HALF: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * n); }\n";
/// This solution always prints 0, and scores 1.
pub const ZERO: &str = "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n";

pub type Row = BTreeMap<String, String>;

/// Makes a desk with the exercise `double`, and these files in the folder `class`.
pub fn classroom(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.exercise("double", SPEC);
    for (name, text) in files {
        desk.write(&format!("class/{name}"), text);
    }
    desk
}

pub fn grade(desk: &Desk, more: &[&str]) -> Ran {
    desk.run(&[&["grade", "double", "class", "--out", "out"], more].concat())
}

pub fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn rows(desk: &Desk, out: &str) -> Vec<Row> {
    let reader = csv::Reader::from_path(desk.path(&format!("{out}/grades.csv")));
    reader.unwrap().deserialize().map(Result::unwrap).collect()
}

/// Returns these columns of `out/grades.csv`, with a line for each student.
pub fn table(desk: &Desk, columns: &[&str]) -> Vec<String> {
    let line = |row: &Row| columns.iter().map(|&name| &*row[name]).collect::<Vec<_>>().join("|");
    rows(desk, "out").iter().map(line).collect()
}

/// Returns the relative path of every file in a folder, except those in `.harness`.
pub fn files(desk: &Desk, folder: &str) -> Vec<String> {
    let root = desk.path(folder);
    let walk = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|item| item.file_name() != ".harness").map(Result::unwrap);
    let files = visible.filter(|item| !item.file_type().is_dir());
    files.map(|item| item.path().strip_prefix(&root).unwrap().display().to_string()).collect()
}

pub fn canvas_class() -> Desk {
    classroom(&[
        ("leeada_101_901_solution.c", RIGHT),
        ("libo_102_902_solution.c", ZERO),
        ("libo_103_903_a.c", RIGHT),
        ("libo_103_904_b.c", HALF),
        ("ngcy_104_905_solution.c", HALF),
        ("extra_199_906_solution.c", HALF),
    ])
}

pub fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

/// Returns the content of each file in a zip, by its name.
pub fn unzip(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read = |index| {
        let (mut file, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (file.name().unwrap().into_owned(), content)
    };
    let count = zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len();
    (0..count).map(read).collect()
}
