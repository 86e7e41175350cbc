//! `tests/submissions/<exercise>/<verdict>/<file>`: model-written, model-labelled files of the kinds
//! that people write. Each must get its folder's verdict, and a report that fits a terminal.

use std::path::{Path, PathBuf};

use crate::support::{Desk, extension, for_each_language, project};

fn samples() -> Vec<PathBuf> {
    let inside = |folder: &Path| {
        std::fs::read_dir(folder).unwrap().map(|item| item.unwrap().path()).collect::<Vec<_>>()
    };
    (0..3).fold(vec![project("tests/submissions")], |folders, _| {
        folders.iter().flat_map(|folder| inside(folder)).collect()
    })
}

fn samples_get_their_verdicts(language: &str) {
    let own: Vec<_> = samples()
        .into_iter()
        .filter(|file| file.extension().unwrap() == extension(language))
        .collect();
    assert!(!own.is_empty());
    for file in own {
        let folder = |up| file.ancestors().nth(up).unwrap().file_name().unwrap().to_str().unwrap();
        let result = Desk::new().test(&[folder(2), file.to_str().unwrap()]);
        assert_eq!(result["verdict"], folder(1), "{}: {result:#}", file.display());
        assert_eq!(result["language"], language);
        for case in result["cases"].as_array().unwrap() {
            let widest =
                case["details"].as_str().unwrap().lines().map(|line| line.chars().count()).max();
            assert!(widest <= Some(72), "{}: {case:#}", file.display());
        }
    }
}

for_each_language!(samples_get_their_verdicts);
