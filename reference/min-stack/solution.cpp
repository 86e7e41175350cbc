#include <algorithm>
#include <vector>

class MinStack {
public:
    void push(int value) {
        int minimum = entries.empty() ? value : std::min(value, entries.back().minimum);
        entries.push_back({value, minimum});
    }

    void pop() { entries.pop_back(); }

    int top() const { return entries.back().value; }

    int getMin() const { return entries.back().minimum; }

private:
    struct Entry {
        int value;
        int minimum;  // This is the least of the value and all those under it.
    };

    std::vector<Entry> entries;
};
