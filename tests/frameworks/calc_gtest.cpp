#include <gtest/gtest.h>

#include "calc.h"

static int six = 0;

TEST(Calc, Add) { EXPECT_EQ(5, add(2, 3)); }

class Table : public testing::TestWithParam<int> {};
TEST_P(Table, Doubles) { EXPECT_EQ(add(GetParam(), GetParam()), 2 * GetParam()); }
INSTANTIATE_TEST_SUITE_P(Small, Table, testing::Values(0, 1));

TEST(Calc, Divide) {
    testing::internal::CaptureStdout();
    ASSERT_EQ(divide(six, 3), 2);
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
}

TEST(Calc, Spin) { EXPECT_EQ(spin(), 1); }

TEST(Calc, DISABLED_Later) { EXPECT_EQ(add(1, 1), 2); }

int main(int argc, char **argv) {
    six = 6;
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
