#include <cmath>
#include <numeric>
#include <vector>

double standardDeviation(const std::vector<double>& values) {
    double count = static_cast<double>(values.size());
    double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0.0;
    for (double value : values) squares += (value - mean) * (value - mean);
    return std::sqrt(squares / count);
}
