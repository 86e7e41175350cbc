// Runs Catch2's tests, of version 2 or 3, through the course's own main if it has one.
// Version 2 is itself compiled here, unless it is compiled with that main.
#ifdef HARNESS_COURSE_HAS_RUNNER
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#else
#define CATCH_CONFIG_RUNNER
#endif
#include "framework.hpp"
#include "reporter.hpp"

namespace {

#if CATCH_VERSION_MAJOR >= 3
using Base = Catch::EventListenerBase;
using Handled = void;
const Catch::TestCaseInfo &info_of(const Catch::TestCaseHandle &test) { return test.getTestCaseInfo(); }
#else
using Base = Catch::TestEventListenerBase;
using Handled = bool;
const Catch::TestCaseInfo &info_of(const Catch::TestCaseInfo &test) { return test; }
#endif

std::vector<const Catch::TestCaseInfo *> all_tests() {
    std::vector<const Catch::TestCaseInfo *> tests;
    for (const auto &test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) tests.push_back(&info_of(test));
    return tests;
}

// Version 3 lets tests with different tags share a name. The later ones are known by their tags too.
std::string id_of(const Catch::TestCaseInfo &info) {
    static std::map<std::string, std::string> first_tags;
    if (first_tags.empty()) {
        for (const Catch::TestCaseInfo *test : all_tests()) first_tags.emplace(test->name, test->tagsAsString());
    }
    return first_tags[info.name] == info.tagsAsString() ? info.name : info.name + '\n' + info.tagsAsString();
}

// Returns the pattern that selects a test on the command line.
std::string pattern_of(const std::string &id) {
    size_t end = id.find('\n');
    std::string pattern;
    for (char c : id.substr(0, end)) {
        if (std::string("\\,[]\"~*-").find(c) != std::string::npos) pattern += '\\';
        pattern += c;
    }
    return end == std::string::npos ? pattern : pattern + id.substr(end + 1);
}

// Returns the two sides of an equation, or nothing.
std::vector<std::string> sides(const std::string &text) {
    for (std::string sign : {"\n==\n", " == ", "=="}) {
        size_t at = text.find(sign);
        if (at == std::string::npos) continue;
        if (at != text.rfind(sign)) break;
        return {text.substr(0, at), text.substr(at + sign.size())};
    }
    return {};
}

struct Listener : Base {
    using Base::Base;
    Fields test;
    const char *test_file = nullptr;
    long test_line = 0;
    // These sections are open. The outermost is the test itself.
    std::vector<std::string> sections;
    bool is_settled = false;

    void testCaseStarting(const Catch::TestCaseInfo &info) override {
        Base::testCaseStarting(info);
        test = {{"id", id_of(info)}, {"name", info.name}};
        test_file = info.lineInfo.file;
        test_line = info.lineInfo.line;
        is_settled = false;
        reporter.send("start", test);
        if (info.okToFail()) settle("skipped", {{"message", "it is allowed to fail"}});
    }

    void sectionStarting(const Catch::SectionInfo &info) override {
        Base::sectionStarting(info);
        sections.push_back(info.name);
    }

    void sectionEnded(const Catch::SectionStats &stats) override {
        if (!sections.empty()) sections.pop_back();
        Base::sectionEnded(stats);
    }

    Handled assertionEnded(const Catch::AssertionStats &stats) override {
        const Catch::AssertionResult &result = stats.assertionResult;
        auto kind = result.getResultType();
        // Version 3 dies of the signal next, which is reported as any crash is.
        if (is_settled || result.isOk() || kind == Catch::ResultWas::FatalErrorCondition) return Handled(true);
        Catch::SourceLineInfo at = result.getSourceInfo();
        Fields details = {{"frames", frames(at.file, at.line, test_file, test_line)}};
        for (size_t depth = 1; depth < sections.size(); depth++)
            details["subtest"] += (depth > 1 ? " / " : "") + sections[depth];
        if (kind == Catch::ResultWas::ThrewException) {
            details["message"] = std::string(result.getMessage());
            settle("raised", details);
            return Handled(true);
        }
        std::string said = result.hasExpandedExpression() ? result.getExpandedExpression() : "";
        if (kind == Catch::ResultWas::DidntThrowException) said = "no exception was thrown";
        for (const auto &info : stats.infoMessages) said += (said.empty() ? "" : "\n") + info.message;
        details["message"] = said;
        auto code = sides(result.getExpression()), values = sides(result.getExpandedExpression());
        if (code.size() == 2 && values.size() == 2 && result.getExpression()[0] != '!')
            details.insert({{"left_code", code[0]}, {"left", values[0]}, {"right_code", code[1]}, {"right", values[1]}});
        settle("failed", details);
        return Handled(true);
    }

    // A test still counts if only some of its sections skip themselves.
    void testCaseEnded(const Catch::TestCaseStats &stats) override {
        const Catch::Totals &totals = stats.totals;
        bool has_passed = totals.testCases.passed || totals.assertions.passed;
        settle(totals.testCases.failed ? "failed" : has_passed ? "passed" : "skipped", Fields());
        Base::testCaseEnded(stats);
    }

    void testRunEnded(const Catch::TestRunStats &stats) override {
        for (const Catch::TestCaseInfo *info : all_tests()) {
            if (info->isHidden() && reporter.wanted.empty() && !reporter.runs_disabled)
                reporter.send("skipped", {{"id", id_of(*info)}});
        }
        reporter.send("done");
        Base::testRunEnded(stats);
    }

    void settle(const char *event, const Fields &details) {
        if (!is_settled) reporter.send(event, test, details);
        is_settled = true;
    }
};

}  // namespace

CATCH_REGISTER_LISTENER(Listener)

// The course's main, in any of its forms, gets this name. The forms that it lacks are null.
__attribute__((weak)) int harness_course_main(int, char **);
__attribute__((weak)) int harness_course_main(int, const char **);
__attribute__((weak)) int harness_course_main();

int main() {
    std::string pattern = reporter.wanted.empty() && reporter.runs_disabled ? "*" : "";
    for (const std::string &id : reporter.wanted) pattern += (pattern.empty() ? "" : ",") + pattern_of(id);
    std::vector<const char *> words = {"tests", "--out", NULL_DEVICE, "--order", "decl", "--rng-seed", "1"};
    if (!pattern.empty()) words.push_back(pattern.c_str());
    int count = words.size();
    words.push_back(nullptr);
    int (*with_words)(int, char **) = harness_course_main;
    int (*with_constant_words)(int, const char **) = harness_course_main;
    int (*without_words)() = harness_course_main;
    if (with_words) return with_words(count, const_cast<char **>(words.data()));
    if (with_constant_words) return with_constant_words(count, words.data());
    if (without_words) return without_words();
#ifndef HARNESS_COURSE_HAS_RUNNER
    return Catch::Session().run(count, words.data());
#endif
}
