// Runs Catch2's tests, of version 2 or 3. Version 2 is itself compiled here.
#define CATCH_CONFIG_RUNNER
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

// The two sides of an equation, or nothing.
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
    std::vector<std::string> test;
    bool is_settled = false;

    void testCaseStarting(const Catch::TestCaseInfo &info) override {
        Base::testCaseStarting(info);
        test = {info.name, "", info.name};
        is_settled = false;
        if (info.okToFail()) settle("skipped", {"", "it is allowed to fail"});
    }

    Handled assertionEnded(const Catch::AssertionStats &stats) override {
        const Catch::AssertionResult &result = stats.assertionResult;
        auto kind = result.getResultType();
        // Version 3 dies of the signal next, which is reported as any crash is.
        if (result.isOk() || kind == Catch::ResultWas::FatalErrorCondition) return Handled(true);
        std::string at = place(result.getSourceInfo().file, result.getSourceInfo().line);
        std::string said = result.hasExpandedExpression() ? result.getExpandedExpression() : "";
        if (kind == Catch::ResultWas::DidntThrowException) said = "no exception was thrown";
        for (const auto &info : stats.infoMessages) said += (said.empty() ? "" : "\n") + info.message;
        std::vector<std::string> details = {at, said};
        auto code = sides(result.getExpression()), values = sides(result.getExpandedExpression());
        if (code.size() == 2 && values.size() == 2 && result.getExpression()[0] != '!')
            details.insert(details.end(), {code[0], values[0], code[1], values[1]});
        if (kind == Catch::ResultWas::ThrewException) settle("raised", {at, std::string(result.getMessage())});
        settle("failed", details);
        return Handled(true);
    }

    void testCaseEnded(const Catch::TestCaseStats &stats) override {
        const Catch::Counts &counts = stats.totals.testCases;
        settle(counts.passed ? "passed" : counts.failed ? "failed" : "skipped", {});
        Base::testCaseEnded(stats);
    }

    void settle(const char *status, const std::vector<std::string> &details) {
        if (!is_settled) reporter.send(status, test, details);
        is_settled = true;
    }
};

}  // namespace

CATCH_REGISTER_LISTENER(Listener)

int main() {
    std::string pattern = reporter.wanted.empty() && reporter.runs_disabled ? "*" : "";
    for (char c : reporter.wanted) {
        if (std::string("\\,[]\"~*-").find(c) != std::string::npos) pattern += '\\';
        pattern += c;
    }
    const char *words[] = {"tests", "--out", "/dev/null", "--order", "decl", "--rng-seed", "1"};
    Catch::Session session;
    session.applyCommandLine(7, words);
    if (!pattern.empty()) session.configData().testsOrTags.push_back(pattern);
    session.run();
    if (!pattern.empty()) return 0;
    for (const auto &test : Catch::getAllTestCasesSorted(session.config())) {
        if (info_of(test).isHidden()) reporter.send("skipped", {info_of(test).name});
    }
}
