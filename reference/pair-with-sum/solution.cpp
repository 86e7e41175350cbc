#include <unordered_map>
#include <vector>

std::vector<int> findPair(const std::vector<int>& values, int target) {
    std::unordered_map<int, int> position_of;
    int size = static_cast<int>(values.size());
    for (int position = 0; position < size; ++position) {
        auto partner = position_of.find(target - values[position]);
        if (partner != position_of.end()) return {partner->second, position};
        position_of[values[position]] = position;
    }
    return {};
}
