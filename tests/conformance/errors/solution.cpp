#include <stdexcept>
#include <string>

int half(int n) {
    if (n % 2) throw std::invalid_argument(std::to_string(n) + " is \"odd\"");
    return n / 2;
}

struct NotPositive {};

void requirePositive(int n) {
    if (n <= 0) throw NotPositive();
}

// Crashes on an empty list.
int firstValue(ListNode* head) { return head->val; }

int unwritten(int n) { throw std::logic_error("Not implemented"); }

void refuse(std::string message) { throw std::runtime_error(message); }
