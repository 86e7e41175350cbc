package main

// A Trie is a node, and each of its children is the root of a smaller trie.
type Trie struct {
	children [26]*Trie
	endsWord bool
}

func NewTrie() *Trie {
	return &Trie{}
}

func (trie *Trie) Insert(word string) {
	node := trie
	for _, letter := range word {
		if node.children[letter-'a'] == nil {
			node.children[letter-'a'] = NewTrie()
		}
		node = node.children[letter-'a']
	}
	node.endsWord = true
}

func (trie *Trie) Search(word string) bool {
	node := trie.find(word)
	return node != nil && node.endsWord
}

func (trie *Trie) StartsWith(prefix string) bool {
	return trie.find(prefix) != nil
}

func (trie *Trie) find(letters string) *Trie {
	node := trie
	for _, letter := range letters {
		node = node.children[letter-'a']
		if node == nil {
			return nil
		}
	}
	return node
}
