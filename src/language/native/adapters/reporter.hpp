// Reads the request, and reports each test as run/tests.rs describes.
#include <string>
#include <vector>

#include <stdio.h>
#include <unistd.h>

namespace {

struct Reporter {
    std::string token;
    bool runs_disabled;
    // Empty for every test.
    std::string wanted;

    Reporter() {
        std::string request;
        char buffer[512];
        for (ssize_t count; (count = read(3, buffer, sizeof buffer)) > 0;) request.append(buffer, count);
        close(3);
        size_t end = request.find('\n');
        token = request.substr(0, end);
        runs_disabled = request.at(end + 1) == '1';
        wanted = request.substr(end + 3);
    }

    // `test` is the id, scope, name and variant, or empty outside any test.
    void send(const char *status, std::vector<std::string> test, std::vector<std::string> details = {}) const {
        test.resize(4);
        details.resize(6);
        std::string record = token + '\0' + status + '\0';
        for (const auto &fields : {test, details}) {
            for (const std::string &field : fields) {
                for (char c : field.substr(0, 20000)) record += c ? std::string(1, c) : "\\0";
                record += '\0';
            }
        }
        fflush(stdout);
        for (ssize_t count; !record.empty() && (count = write(4, record.data(), record.size())) > 0;)
            record.erase(0, count);
    }
};

// Made before any global of the student's.
#ifndef __APPLE__
__attribute__((init_priority(102)))
#endif
const Reporter reporter;

std::string place(const char *file, long line) {
    return file ? std::string(file) + ':' + std::to_string(line) : "";
}

}  // namespace
