/// Prints a stack trace on SIGQUIT. This module is appended to the student's main file, so it must
/// compile in every edition.
#[allow(warnings)]
#[cfg(unix)]
mod harness_interrupt {
    const SIGQUIT: i32 = 3;

    unsafe extern "C" {
        fn signal(number: i32, handler: extern "C" fn(i32, usize, *mut usize)) -> usize;
        fn write(descriptor: i32, bytes: *const u8, count: usize) -> isize;
    }

    /// Makes the backtrace report the interrupted instruction's own line. A backtrace looks up the
    /// byte before each address, which is right for a return address. But the byte before the
    /// interrupted instruction may belong to another line, such as the function's closing brace. So
    /// this adds 1 to the saved instruction pointer.
    fn point_into_instruction(context: *mut usize) {
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return;
        }
        /// The word at this index of `ucontext_t` holds the instruction pointer.
        const INSTRUCTION_POINTER: usize = 21;
        // SAFETY: this kernel passes every handler a context, and the handler never returns.
        unsafe {
            let address = context.add(INSTRUCTION_POINTER);
            // Skip `push`, `pop` and `ret`. They are one byte long, so adding 1 would point past
            // them, where the unwinder expects a different stack layout.
            let opcode = *(*address as *const u8);
            if !matches!(opcode, 0x50..=0x5f | 0xc3) {
                *address += 1;
            }
        }
    }

    extern "C" fn answer(_: i32, _: usize, context: *mut usize) {
        point_into_instruction(context);
        let calls = ::std::backtrace::Backtrace::force_capture();
        let text = format!("\nharness-interrupted\n{}\n", calls);
        // SAFETY: the pointer and the length are those of `text`.
        unsafe { write(2, text.as_ptr(), text.len()) };
        ::std::process::exit(0);
    }

    extern "C" fn listen() {
        // SAFETY: the handler never returns to the code that it interrupts.
        unsafe { signal(SIGQUIT, answer) };
    }

    #[used]
    #[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
    #[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
    static AT_START: extern "C" fn() = listen;
}
