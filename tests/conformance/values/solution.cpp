#include <numeric>
#include <string>
#include <vector>

using namespace std;

class Solution {
public:
    int echoInt(int value) { return value; }
    long long echoLong(long long value) { return value; }
    double echoDouble(double value) { return value; }
    bool echoBool(bool value) { return value; }
    char echoChar(char value) { return value; }
    string echoString(string value) { return value; }
    vector<long long> echoLongs(vector<long long>& value) { return value; }
    vector<bool> echoBools(vector<bool>& value) { return value; }
    vector<vector<char>> echoCharGrid(vector<vector<char>>& value) { return value; }
    vector<vector<double>> echoDoubleGrid(vector<vector<double>> value) { return value; }
    vector<vector<string>> echoStringGrid(const vector<vector<string>>& value) { return value; }
    vector<vector<vector<int>>> echoCube(vector<vector<vector<int>>>& value) { return value; }
    ListNode* echoList(ListNode* value) { return value; }
    TreeNode* echoTree(TreeNode* value) { return value; }
    vector<ListNode*> echoLists(vector<ListNode*>& value) { return value; }
    vector<TreeNode*> echoTrees(vector<TreeNode*>& value) { return value; }

    // It deletes the nodes that it is given.
    vector<int> listValues(ListNode* head) {
        vector<int> values;
        while (head) {
            ListNode* next = head->next;
            values.push_back(head->val);
            delete head;
            head = next;
        }
        return values;
    }

    vector<int> inorder(const TreeNode* root) {
        if (!root) return {};
        vector<int> values = inorder(root->left);
        values.push_back(root->val);
        for (int value : inorder(root->right)) values.push_back(value);
        return values;
    }

    TreeNode* fork(int value, TreeNode* left, TreeNode* right) {
        return new TreeNode(value, left, right);
    }

    vector<int> up_to(int n) {
        vector<int> values(n);
        iota(values.begin(), values.end(), 0);
        return values;
    }

    int answer() { return 42; }
};
