// Runs GoogleTest's tests, through the test file's own main if it has one.
#include <sstream>

#include <stdlib.h>
#include <string.h>

#include "framework.hpp"
#include "reporter.hpp"

namespace {

Fields identify(const testing::TestInfo &info) {
    std::string suite = info.test_suite_name(), name = info.name();
    size_t slash = name.find('/');
    std::string variant = slash == std::string::npos ? "" : name.substr(slash + 1);
    return {{"id", suite + '.' + name}, {"name", suite + '.' + name.substr(0, slash)}, {"variant", variant}};
}

// Tells whether this is GoogleTest's report of an exception, and if so sets `said` to its message.
bool is_exception(const testing::TestPartResult &result, std::string &said) {
    const std::string start = "C++ exception with description \"", message = result.message();
    if (result.file_name() || message.find("C++ exception") == std::string::npos) return false;
    bool has_words = message.rfind(start, 0) == 0;
    said = has_words ? message.substr(start.size(), message.rfind('"') - start.size()) : "it is no std::exception";
    return true;
}

// Returns the code and the value of each side of a failed EXPECT_EQ. A literal's value is not
// repeated.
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
    // A failure outside any test applies to this group: the tests of a suite, or all tests.
    std::string group;
    bool is_settled = false;

    void OnTestSuiteStart(const testing::TestSuite &suite) override {
        group = std::string(suite.name()) + '.';
        reporter.send("enter", {{"group", group}});
    }

    void OnTestSuiteEnd(const testing::TestSuite &) override { group.clear(); }

    void OnTestStart(const testing::TestInfo &info) override {
        current = &info;
        is_settled = false;
        reporter.send("start", identify(info));
    }

    void OnTestPartResult(const testing::TestPartResult &result) override {
        if (!result.failed() || (current && is_settled)) return;
        is_settled = true;
        Fields subject = current ? identify(*current) : Fields{{"group", group}};
        Fields details = {{"message", result.message()}};
        details["frames"] = frames(result.file_name(), result.line_number(), current ? current->file() : nullptr,
                                   current ? current->line() : 0);
        if (is_exception(result, details["message"])) return reporter.send("raised", subject, details);
        std::vector<std::string> found = sides(result.message());
        if (!found.empty())
            details.insert({{"left_code", found[0]}, {"left", found[1]}, {"right_code", found[2]}, {"right", found[3]}});
        reporter.send("failed", subject, details);
    }

    void OnTestEnd(const testing::TestInfo &info) override {
        const testing::TestResult &result = *info.result();
        if (!is_settled) reporter.send(result.Failed() ? "failed" : result.Skipped() ? "skipped" : "passed", identify(info));
        current = nullptr;
    }

    void OnTestProgramEnd(const testing::UnitTest &all) override {
        for (int suite = 0; reporter.wanted.empty() && suite < all.total_test_suite_count(); suite++) {
            for (int test = 0; test < all.GetTestSuite(suite)->total_test_count(); test++) {
                const testing::TestInfo *info = all.GetTestSuite(suite)->GetTestInfo(test);
                if (!info->should_run()) reporter.send("skipped", identify(*info));
            }
        }
        reporter.send("done");
    }
};

}  // namespace

#ifndef _WIN32
// GoogleTest captures output in a file in /tmp, where the sandbox lets nothing be written.
extern "C" int mkstemp(char *pattern) {
    if (strncmp(pattern, "/tmp/", 5) == 0) memcpy(pattern, "././/", 5);
    return mkstemps(pattern, 0);
}
#endif

// The course's main, in either form, gets this name. The form that it lacks is null.
__attribute__((weak)) int harness_course_main(int, char **);
__attribute__((weak)) int harness_course_main();

int main(int count, char **words) {
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Listener);
    testing::GTEST_FLAG(also_run_disabled_tests) = reporter.runs_disabled;
    std::string filter;
    for (const std::string &id : reporter.wanted) filter += (filter.empty() ? "" : ":") + id;
    if (!filter.empty()) testing::GTEST_FLAG(filter) = filter;
    int (*with_words)(int, char **) = harness_course_main;
    int (*without_words)() = harness_course_main;
    if (with_words) return with_words(count, words);
    if (without_words) return without_words();
#ifdef GMOCK_FLAG
    testing::InitGoogleMock(&count, words);
#else
    testing::InitGoogleTest(&count, words);
#endif
    return RUN_ALL_TESTS();
}
