#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

std::vector<std::vector<std::string>> groupAnagrams(const std::vector<std::string>& words) {
    std::unordered_map<std::string, std::vector<std::string>> by_letters;
    for (const std::string& word : words) {
        std::string letters = word;
        std::sort(letters.begin(), letters.end());
        by_letters[letters].push_back(word);
    }
    std::vector<std::vector<std::string>> groups;
    for (auto& [letters, group] : by_letters) groups.push_back(std::move(group));
    return groups;
}
