#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

using namespace std;

using Row = map<string, optional<bool>>;
using Nested = map<char, unordered_map<long long, double>>;

unordered_map<string, int> echoCounts(unordered_map<string, int>& value) { return value; }
map<int, vector<string>> echoGroups(map<int, vector<string>> value) { return value; }
Nested echoNested(const Nested& value) { return value; }
vector<Row> echoRows(vector<Row>& value) { return value; }
map<string, TreeNode*> echoForest(map<string, TreeNode*>& value) { return value; }
string lookUp(map<int, string>& names, int key) { return names.at(key); }

map<char, int> letterCounts(string word) {
    map<char, int> counts;
    for (char letter : word) counts[letter]++;
    return counts;
}

void tally(unordered_map<string, int>& counts, string word) { counts[word]++; }
void appendSum(vector<int>& nums) { nums.push_back(accumulate(nums.begin(), nums.end(), 0)); }
