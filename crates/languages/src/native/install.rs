//! How to install a compiler. Each command installs one for both C and C++.

use crate::system::by_system;

pub(crate) const ANY_COMPILER: &str = by_system(
    "Install GCC or Clang (`apt install gcc g++`)",
    "Install Apple's Clang (`xcode-select --install`)",
    "Install MinGW's GCC (`winget install BrechtSanders.WinLibs.POSIX.UCRT`), and open a new terminal",
);

pub(crate) const GCC: &str = by_system(
    "The exercise asks for it; install it (`apt install gcc g++`)",
    "The exercise asks for it; install it (`brew install gcc`)",
    "The exercise asks for it; install it (`winget install BrechtSanders.WinLibs.POSIX.UCRT`), and open a new terminal",
);

pub(crate) const CLANG: &str = by_system(
    "The exercise asks for it; install it (`apt install clang`)",
    "The exercise asks for it; install it (`xcode-select --install`)",
    "The exercise asks for it; install it (`winget install MartinStorsjo.LLVM-MinGW.UCRT`), and open a new terminal",
);
