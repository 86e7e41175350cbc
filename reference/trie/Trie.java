class Trie {
    private static class Node {
        final Node[] children = new Node[26];
        boolean endsWord;
    }

    private final Node root = new Node();

    public void insert(String word) {
        Node node = root;
        for (char letter : word.toCharArray()) {
            if (node.children[letter - 'a'] == null) node.children[letter - 'a'] = new Node();
            node = node.children[letter - 'a'];
        }
        node.endsWord = true;
    }

    public boolean search(String word) {
        Node node = find(word);
        return node != null && node.endsWord;
    }

    public boolean startsWith(String prefix) {
        return find(prefix) != null;
    }

    // Returns the node that these letters lead to, or null if there is none.
    private Node find(String letters) {
        Node node = root;
        for (char letter : letters.toCharArray()) {
            node = node.children[letter - 'a'];
            if (node == null) return null;
        }
        return node;
    }
}
