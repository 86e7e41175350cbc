// Tells the harness of each test, as src/run/tests/event.rs describes.
#include <map>
#include <string>
#include <vector>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

namespace {

#ifdef _WIN32
const char *const NULL_DEVICE = "NUL";

int open_channel(const wchar_t *variable, int access) {
    const wchar_t *path = _wgetenv(variable);
    return path ? _wopen(path, access | O_BINARY | O_NOINHERIT) : -1;
}

int open_requests() { return open_channel(L"HARNESS_REQUEST", O_RDONLY); }
int open_replies() { return open_channel(L"HARNESS_REPLY", O_WRONLY); }
#else
const char *const NULL_DEVICE = "/dev/null";

// The channels are open already, as the descriptors that HARNESS_REQUEST and HARNESS_REPLY name.
int keep_from_children(int descriptor) { return fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 ? descriptor : -1; }

int open_requests() { return keep_from_children(3); }
int open_replies() { return keep_from_children(4); }
#endif

typedef std::map<std::string, std::string> Fields;

class Reporter {
public:
    bool runs_disabled = false;
    // The tests with these ids are run. If there are none, all tests are.
    std::vector<std::string> wanted;

    // A death test may start this program again. That copy finds no request, and reports nothing.
    Reporter() {
        std::string request = read_frame();
        std::vector<std::string> fields;
        for (size_t start = 0, end; (end = request.find('\0', start)) != std::string::npos; start = end + 1)
            fields.push_back(request.substr(start, end - start));
        if (fields.size() < 2) return;
        process = getpid();
        token = fields[0];
        runs_disabled = fields[1] == "1";
        wanted.assign(fields.begin() + 2, fields.end());
    }

    // Waits until the harness has taken the event.
    void send(const char *event, Fields fields = Fields(), const Fields &more = Fields()) const {
        if (getpid() != process) return;
        fields.insert(more.begin(), more.end());
        fields["token"] = token;
        fields["event"] = event;
        std::string payload;
        for (const auto &field : fields) {
            payload += field.first + '=';
            for (char c : field.second.substr(0, LONGEST_FIELD)) payload += c ? std::string(1, c) : "\\0";
            payload += '\0';
        }
        std::string frame;
        for (int shift = 24; shift >= 0; shift -= 8) frame += static_cast<char>(payload.size() >> shift);
        frame += payload;
        fflush(stdout);
        while (!frame.empty()) {
            ssize_t count = write(replies, frame.data(), frame.size());
            if (count < 0 && errno != EINTR) return;
            if (count > 0) frame.erase(0, count);
        }
        read_frame();
    }

private:
    enum { LONGEST_FIELD = 20000 };
    const int requests = open_requests(), replies = open_replies();
    std::string token;
    pid_t process = 0;

    // Returns false at the end of a debugger's request, which is a file.
    bool read_exactly(char *into, size_t size) const {
        while (size > 0) {
            ssize_t count = read(requests, into, size);
            if (count < 0 && errno == EINTR) continue;
            if (count <= 0) return false;
            into += count;
            size -= count;
        }
        return true;
    }

    std::string read_frame() const {
        unsigned char bytes[4];
        if (!read_exactly(reinterpret_cast<char *>(bytes), sizeof bytes)) return "";
        size_t length = 0;
        for (unsigned char byte : bytes) length = length << 8 | byte;
        std::string frame(length, '\0');
        return read_exactly(&frame[0], frame.size()) ? frame : "";
    }
};

// The reporter is made before any global of the student's.
#ifndef __APPLE__
__attribute__((init_priority(102)))
#endif
const Reporter reporter;

std::string place(const char *file, long line) {
    return file ? std::string(file) + ':' + std::to_string(line) + '\n' : "";
}

// A framework knows only the line of the assertion. If that is in a helper, the test's line is
// added.
std::string frames(const char *file, long line, const char *test_file, long test_line) {
    bool is_in_test = file && test_file && std::string(file) == test_file && line >= test_line;
    return place(file, line) + (is_in_test ? "" : place(test_file, test_line));
}

}  // namespace
