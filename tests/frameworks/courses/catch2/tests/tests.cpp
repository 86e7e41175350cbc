#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>

#include "../include/till.h"

TEST_CASE("starts empty") { REQUIRE(total() == 0); }

TEST_CASE("adds") {
    std::ifstream file("data/price.txt");
    int price = 0;
    REQUIRE(file >> price);
    add(3);
    add(price);
}

TEST_CASE("totals what was added") {
    SECTION("at first") { CHECK(total() == 7); }
    SECTION("and again") { CHECK(total() == 7); }
}

TEST_CASE("refuses") { REQUIRE_THROWS_AS(add(-1), std::invalid_argument); }

TEST_CASE("is built as the course asks") { REQUIRE_FALSE(is_optimised()); }

TEST_CASE("later", "[.]") { FAIL(); }
