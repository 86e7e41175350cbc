//! End-to-end tests: the real binary and real compilers, in temporary folders.
#![allow(dead_code, unused_macros, unused_imports)]

mod authoring;
mod c;
mod checker_programs;
mod class_downloads;
mod class_gradebooks;
mod class_reports;
mod class_resume;
mod classroom;
mod commands;
mod conformance;
#[cfg(target_os = "linux")]
mod containment;
#[cfg(target_os = "linux")]
mod containment_limits;
mod cpp;
mod formats;
mod explanations;
mod faults;
mod go;
mod gradescope;
mod java;
mod javascript;
mod kattis;
mod pack;
mod python;
mod rust;
mod spec_errors;
mod samples;
mod study_aids;
mod support;
mod tiny;
mod verify;
