//! End-to-end tests: the real binary and real compilers, in temporary folders.
#![expect(clippy::disallowed_types, clippy::disallowed_methods, reason = "tests start the binary")]

mod authoring;
mod blame;
mod c;
mod cache;
mod catalogue;
mod causes;
mod checker_programs;
mod class_assignments;
mod class_downloads;
mod class_feedback;
mod class_gradebooks;
mod class_lateness;
mod class_marks;
mod class_overrides;
mod class_released;
mod class_reports;
mod class_resume;
mod classroom;
mod commands;
mod conformance;
#[cfg(target_os = "linux")]
mod containment;
#[cfg(target_os = "linux")]
mod containment_first_landlock;
#[cfg(target_os = "linux")]
mod containment_limits;
#[cfg(target_os = "linux")]
mod containment_terminal;
mod course_code;
mod cpp;
mod debugging;
mod docs;
mod doctor;
mod encodings;
mod explanations;
mod faults;
mod formats;
mod functions;
mod go;
mod gradescope;
mod hand_in;
mod hidden_work;
mod interactive;
mod java;
mod javascript;
mod kattis;
mod kattis_scores;
mod limits_explained;
mod nothing_lost;
mod pack;
mod portability;
mod programs;
mod projects;
mod python;
mod released;
mod rules;
mod running;
mod rust;
mod samples;
mod scaffold;
mod shared_folder;
mod shared_runtimes;
mod similar;
mod spec_errors;
mod stress;
mod study_aids;
mod support;
mod templates;
mod tiny;
mod unit_tests;
mod verify;
mod watch;
mod widths;
mod workspace;
