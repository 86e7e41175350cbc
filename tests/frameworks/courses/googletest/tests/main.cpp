#include <gtest/gtest.h>

#include "../include/till.h"

int main(int count, char **words) {
    testing::InitGoogleTest(&count, words);
    add(3);
    return RUN_ALL_TESTS();
}
