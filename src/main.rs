fn main() -> std::process::ExitCode {
    harness::main_with(harness::built_in!())
}
