/* A program that stands for another command, to which it passes its own arguments. The command is
 * in the file beside it that has its name, with .txt in place of .exe. */
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

int main(void) {
    static wchar_t path[MAX_PATH], line[32768];
    GetModuleFileNameW(NULL, path, MAX_PATH);
    wcscpy(wcsrchr(path, L'.'), L".txt");
    FILE *command = _wfopen(path, L"r");
    if (!command || !fgetws(line, sizeof line / sizeof *line, command)) return 1;

    const wchar_t *own = GetCommandLineW();
    wcscat(line, *own == L'"' ? wcschr(own + 1, L'"') + 1 : own + wcscspn(own, L" "));

    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    start.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    start.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    PROCESS_INFORMATION child;
    if (!CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        fprintf(stderr, "cannot start %ls: error %lu\n", line, GetLastError());
        return 1;
    }
    DWORD status;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return status;
}
