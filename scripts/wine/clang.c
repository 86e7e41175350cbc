/* Built as clang.exe and clang++.exe, since no registry has a recent GCC or Clang for Windows.
 * It starts the Clang inside zig.exe, with Debian's MinGW headers and libraries. MODE is gcc or g++. */
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

int main(void) {
    static wchar_t home[MAX_PATH], line[32768];
    GetModuleFileNameW(NULL, home, MAX_PATH);
    *wcsrchr(home, L'\\') = 0;
    *wcsrchr(home, L'\\') = 0;

    const wchar_t *own_line = GetCommandLineW();
    const wchar_t *arguments = *own_line == L'"' ? wcschr(own_line + 1, L'"') + 1 : own_line + wcscspn(own_line, L" ");
    swprintf(line, sizeof line / sizeof *line,
             L"\"%ls\\ziglang\\zig.exe\" clang --driver-mode=" MODE " --target=x86_64-w64-mingw32 -Qunused-arguments"
             L" \"--sysroot=%ls\" -resource-dir \"%ls\\ziglang\\lib\" -fuse-ld=lld"
             L" \"--ld-path=%ls\\..\\rust\\Library\\lib\\rustlib\\x86_64-pc-windows-msvc\\bin\\gcc-ld\\ld.lld.exe\" %ls",
             home, home, home, home, arguments);

    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    start.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    start.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    PROCESS_INFORMATION child;
    if (!CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        fprintf(stderr, "cannot start zig.exe: error %lu\n", GetLastError());
        return 1;
    }
    DWORD status;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return status;
}
