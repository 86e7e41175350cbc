#include <optional>
#include <string>
#include <vector>

using namespace std;

optional<int> echoInt(optional<int> value) { return value; }
optional<string> echoString(const optional<string>& value) { return value; }
vector<optional<double>> echoGaps(vector<optional<double>>& value) { return value; }
optional<vector<long long>> echoList(optional<vector<long long>> value) { return value; }
int orElse(const int* value, int fallback) { return value ? *value : fallback; }

optional<size_t> indexOf(vector<int>& nums, int wanted) {
    for (size_t i = 0; i < nums.size(); i++)
        if (nums[i] == wanted) return i;
    return nullopt;
}
