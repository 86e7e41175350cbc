// verdict: time-limit
// advice: each call searches a list for its key; let a map lead straight to the key's node

#include <stdlib.h>

typedef struct {
    int key;
    int value;
} Entry;

/* The least recently used entry comes first. */
typedef struct {
    Entry entries[100000];
    int size;
    int capacity;
} LRUCache;

LRUCache *lRUCacheCreate(int capacity) {
    LRUCache *cache = calloc(1, sizeof(LRUCache));
    cache->capacity = capacity;
    return cache;
}

static void remove_at(LRUCache *cache, int position) {
    cache->size--;
    for (int i = position; i < cache->size; i++) cache->entries[i] = cache->entries[i + 1];
}

int lRUCacheGet(LRUCache *cache, int key) {
    for (int i = 0; i < cache->size; i++) {
        Entry entry = cache->entries[i];
        if (entry.key != key) continue;
        remove_at(cache, i);
        cache->entries[cache->size++] = entry;
        return entry.value;
    }
    return -1;
}

void lRUCachePut(LRUCache *cache, int key, int value) {
    if (lRUCacheGet(cache, key) != -1) cache->size--;
    if (cache->size == cache->capacity) remove_at(cache, 0);
    cache->entries[cache->size++] = (Entry){key, value};
}
