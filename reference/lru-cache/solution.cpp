#include <cstddef>
#include <list>
#include <unordered_map>

class LRUCache {
public:
    explicit LRUCache(int capacity) : capacity(capacity) {}

    int get(int key) {
        auto found = place_of.find(key);
        if (found == place_of.end()) return -1;
        // splice moves the node to the back without copying it.
        entries.splice(entries.end(), entries, found->second);
        return found->second->value;
    }

    void put(int key, int value) {
        auto found = place_of.find(key);
        if (found != place_of.end()) {
            entries.erase(found->second);
        } else if (entries.size() == capacity) {
            place_of.erase(entries.front().key);
            entries.pop_front();
        }
        place_of[key] = entries.insert(entries.end(), Entry{key, value});
    }

private:
    struct Entry {
        int key;
        int value;
    };

    std::size_t capacity;
    std::list<Entry> entries;  // The least recently used comes first.
    std::unordered_map<int, std::list<Entry>::iterator> place_of;
};
