// verdict: time-limit
// advice: each question goes through all the words; follow its letters down a tree instead

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *words[100000];
    int count;
} Trie;

Trie *trieCreate(void) { return calloc(1, sizeof(Trie)); }

void trieInsert(Trie *trie, char *word) { trie->words[trie->count++] = strdup(word); }

static bool some_word_starts(Trie *trie, char *letters, size_t length) {
    for (int i = 0; i < trie->count; i++) {
        if (strncmp(trie->words[i], letters, length) == 0) return true;
    }
    return false;
}

bool trieSearch(Trie *trie, char *word) { return some_word_starts(trie, word, strlen(word) + 1); }

bool trieStartsWith(Trie *trie, char *prefix) {
    return some_word_starts(trie, prefix, strlen(prefix));
}
