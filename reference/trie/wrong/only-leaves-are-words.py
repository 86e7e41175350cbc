# verdict: wrong-answer
# advice: a word is missed once a longer word continues it; use a flag, not the lack of children

from __future__ import annotations


class Node:
    def __init__(self) -> None:
        self.children: dict[str, Node] = {}
        self.ends_word = False


class Trie:
    def __init__(self) -> None:
        self._root = Node()

    def insert(self, word: str) -> None:
        node = self._root
        for letter in word:
            if letter not in node.children:
                node.children[letter] = Node()
            node = node.children[letter]
        node.ends_word = True

    def search(self, word: str) -> bool:
        node = self._find(word)
        return node is not None and not node.children

    def starts_with(self, prefix: str) -> bool:
        return self._find(prefix) is not None

    def _find(self, letters: str) -> Node | None:
        node = self._root
        for letter in letters:
            if letter not in node.children:
                return None
            node = node.children[letter]
        return node
