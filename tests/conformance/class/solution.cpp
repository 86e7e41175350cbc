#include <deque>
#include <iostream>
#include <string>
#include <vector>

using namespace std;

class Inbox {
    static inline int made = 0;
    size_t capacity;
    deque<string> items;

public:
    Inbox(size_t capacity) : capacity(capacity) { made++; }

    void add(const string& subject) {
        items.push_back(subject);
        if (items.size() > capacity) items.pop_front();
    }

    int add_all(vector<string>& subjects) {
        for (auto& subject : subjects) add(subject);
        return items.size();
    }

    string removeOldest() {
        string oldest = items.front();
        items.pop_front();
        return oldest;
    }

    const deque<string>& subjects() const { return items; }

    ListNode* lengths() {
        ListNode* head = nullptr;
        for (auto at = items.rbegin(); at != items.rend(); ++at) head = new ListNode(at->size(), head);
        return head;
    }

    void show() {
        for (auto& subject : items) cout << subject << endl;
    }

    static int inboxes_made() { return made; }

    // Crashes on an empty list.
    int first_value(ListNode* head) { return head->val; }

    // Declared, but never written.
    int archive();
};
