#include <algorithm>
#include <iostream>
#include <vector>

using namespace std;

static bool unsynchronised = ios::sync_with_stdio(false);

void reverseAll(vector<int>& nums) { reverse(nums.begin(), nums.end()); }
void fillRow(int row, vector<vector<char>>& grid) { fill(grid[row].begin(), grid[row].end(), '#'); }

int zeroNegatives(vector<long long>& nums) {
    int count = 0;
    for (long long& n : nums)
        if (n < 0) n = 0, count++;
    return count;
}

void dropSecond(ListNode* head) {
    ListNode* second = head->next;
    head->next = second->next;
    delete second;
}

void mirror(TreeNode* root) {
    if (!root) return;
    swap(root->left, root->right);
    mirror(root->left);
    mirror(root->right);
}

void countDown(int n) {
    for (; n > 0; n--) cout << n << '\n';
}

int noisyDouble(int n) {
    cout << "debugging";
    return 2 * n;
}

// Wrong on purpose: it should change its argument.
vector<int> negateInPlace(vector<int> nums) {
    for (int& n : nums) n = -n;
    return nums;
}

// Wrong on purpose: it should return a list.
void negatedCopy(vector<int>& nums) {
    for (int& n : nums) n = -n;
}

// Wrong on purpose: the third node leads back to the second.
ListNode* ring(ListNode* head) {
    head->next->next->next = head->next;
    return head;
}

// Wrong on purpose: the left child's right child is the root.
TreeNode* knot(TreeNode* root) {
    root->left->right = root;
    return root;
}

TreeNode* twins(TreeNode* child) { return new TreeNode(0, child, child); }

// Crashes on an empty list.
int firstValue(ListNode* head) { return head->val; }

int unwritten(int n) {}
