#include "till.h"

#include <stdexcept>

static int sum = 0;

void add(int price) {
    if (price < 0) throw std::range_error("a price is not negative");
    sum = price;
}

int total() { return sum; }

bool is_optimised() {
#ifdef __OPTIMIZE__
    return true;
#else
    return false;
#endif
}
