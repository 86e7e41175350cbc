// verdict: time-limit
// advice: each word is compared with every group; look its sorted letters up in a hash map

#include <algorithm>
#include <string>
#include <vector>

std::vector<std::vector<std::string>> groupAnagrams(std::vector<std::string>& words) {
    std::vector<std::string> keys;
    std::vector<std::vector<std::string>> groups;
    for (const std::string& word : words) {
        std::string letters = word;
        std::sort(letters.begin(), letters.end());
        size_t group = std::find(keys.begin(), keys.end(), letters) - keys.begin();
        if (group == keys.size()) {
            keys.push_back(letters);
            groups.emplace_back();
        }
        groups[group].push_back(word);
    }
    return groups;
}
