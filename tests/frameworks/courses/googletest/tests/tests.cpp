#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

#include "../include/till.h"

TEST(Till, StartsWithWhatMainAdded) { EXPECT_EQ(total(), 3); }

TEST(Till, Adds) {
    std::ifstream file("data/price.txt");
    int price = 0;
    ASSERT_TRUE(file >> price);
    add(price);
}

TEST(Till, TotalsWhatWasAdded) { EXPECT_EQ(total(), 7); }

TEST(Till, Refuses) { EXPECT_THROW(add(-1), std::invalid_argument); }

TEST(Till, IsBuiltAsTheCourseAsks) { EXPECT_FALSE(is_optimised()); }

TEST(TillDeathTest, StartsAgain) {
    testing::GTEST_FLAG(death_test_style) = "threadsafe";
    EXPECT_EXIT(std::exit(3), testing::ExitedWithCode(3), "");
}

TEST(Till, DISABLED_Later) { FAIL(); }
