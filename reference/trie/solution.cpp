#include <array>
#include <memory>
#include <string>

class Trie {
public:
    void insert(const std::string &word) {
        Node *node = &root;
        for (char letter : word) {
            std::unique_ptr<Node> &child = node->children[letter - 'a'];
            if (child == nullptr) child = std::make_unique<Node>();
            node = child.get();
        }
        node->ends_word = true;
    }

    bool search(const std::string &word) const {
        const Node *node = find(word);
        return node != nullptr && node->ends_word;
    }

    bool startsWith(const std::string &prefix) const { return find(prefix) != nullptr; }

private:
    struct Node {
        std::array<std::unique_ptr<Node>, 26> children;
        bool ends_word = false;
    };

    // Returns the node that these letters lead to, or null if there is none.
    const Node *find(const std::string &letters) const {
        const Node *node = &root;
        for (char letter : letters) {
            node = node->children[letter - 'a'].get();
            if (node == nullptr) return nullptr;
        }
        return node;
    }

    Node root;
};
