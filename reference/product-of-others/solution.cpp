#include <vector>

std::vector<int> productOfOthers(const std::vector<int>& values) {
    int size = static_cast<int>(values.size());
    std::vector<int> products(size);
    int before = 1;
    for (int position = 0; position < size; ++position) {
        products[position] = before;
        before *= values[position];
    }
    int after = 1;
    for (int position = size - 1; position >= 0; --position) {
        products[position] *= after;
        after *= values[position];
    }
    return products;
}
