// Runs GoogleTest's tests, through the test file's own main if it has one.
#include <sstream>

#include <stdlib.h>
#include <string.h>

#include "framework.hpp"
#include "reporter.hpp"

namespace {

std::vector<std::string> identify(const testing::TestInfo *info) {
    if (!info) return {};
    std::string suite = info->test_suite_name(), name = info->name();
    size_t slash = name.find('/');
    std::string variant = slash == std::string::npos ? "" : name.substr(slash + 1);
    return {suite + '.' + name, "", suite + '.' + name.substr(0, slash), variant};
}

// The code and the value of each side of a failed EXPECT_EQ. A literal's value is not repeated.
std::vector<std::string> sides(const std::string &message) {
    const std::string value = "    Which is: ";
    std::istringstream lines(message);
    std::vector<std::string> found;
    std::string line;
    if (!getline(lines, line) || line != "Expected equality of these values:") return {};
    while (getline(lines, line) && line.rfind("  ", 0) == 0) {
        if (line.rfind(value, 0) == 0 && !found.empty()) found.back() = line.substr(value.size());
        else found.insert(found.end(), 2, line.substr(2));
    }
    return found.size() == 4 ? found : std::vector<std::string>();
}

struct Listener : testing::EmptyTestEventListener {
    // GoogleTest holds a lock while it reports a result, so it cannot be asked for the test then.
    const testing::TestInfo *current = nullptr;

    void OnTestStart(const testing::TestInfo &info) override { current = &info; }

    void OnTestPartResult(const testing::TestPartResult &result) override {
        if (!result.failed()) return;
        std::vector<std::string> details = sides(result.message());
        details.insert(details.begin(), {place(result.file_name(), result.line_number()), result.message()});
        reporter.send("failed", identify(current), details);
    }

    void OnTestEnd(const testing::TestInfo &info) override {
        if (!info.result()->Failed()) reporter.send(info.result()->Skipped() ? "skipped" : "passed", identify(&info));
        current = nullptr;
    }

    void OnTestProgramEnd(const testing::UnitTest &all) override {
        for (int suite = 0; reporter.wanted.empty() && suite < all.total_test_suite_count(); suite++) {
            for (int test = 0; test < all.GetTestSuite(suite)->total_test_count(); test++) {
                const testing::TestInfo *info = all.GetTestSuite(suite)->GetTestInfo(test);
                if (!info->should_run()) reporter.send("skipped", identify(info));
            }
        }
    }
};

}  // namespace

// GoogleTest captures output in a file in /tmp, where the sandbox lets nothing be written.
extern "C" int mkstemp(char *pattern) {
    if (strncmp(pattern, "/tmp/", 5) == 0) memcpy(pattern, "././/", 5);
    return mkstemps(pattern, 0);
}

// The test file's main, in either form, gets this name and takes the place of one of these.
__attribute__((weak)) int harness_course_main() {
    testing::InitGoogleTest();
    return RUN_ALL_TESTS();
}

__attribute__((weak)) int harness_course_main(int, char **) { return harness_course_main(); }

int main(int count, char **words) {
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Listener);
    testing::GTEST_FLAG(also_run_disabled_tests) = reporter.runs_disabled;
    if (!reporter.wanted.empty()) {
        testing::GTEST_FLAG(filter) = reporter.wanted;
        // An exception is then reported as in any other program.
        testing::GTEST_FLAG(catch_exceptions) = false;
    }
    harness_course_main(count, words);
}
