#include "till.h"

#include <stdexcept>

static int sum = 0;

void add(int price) {
    if (price < 0) throw std::invalid_argument("a price is not negative");
    sum += price;
}

int total() {
    static int calls = 0;
    if (++calls == 1) throw std::runtime_error("not yet");
    return sum;
}

bool is_optimised() {
#ifdef __OPTIMIZE__
    return true;
#else
    return false;
#endif
}
