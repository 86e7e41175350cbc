//! End-to-end tests: the real binary and real compilers, in temporary folders.
#![allow(dead_code, unused_macros, unused_imports)]

mod c;
mod class_downloads;
mod class_gradebooks;
mod class_reports;
mod class_resume;
mod classroom;
#[cfg(target_os = "linux")]
mod containment;
#[cfg(target_os = "linux")]
mod containment_limits;
mod cpp;
mod go;
mod java;
mod javascript;
mod kattis;
mod python;
mod rust;
mod support;
mod tiny;
