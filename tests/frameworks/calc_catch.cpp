#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>

#include "calc.h"

TEST_CASE("add") { REQUIRE(add(2, 3) == 5); }

TEMPLATE_TEST_CASE("table", "", int, long) { CHECK(0 == add(TestType(), TestType())); }

TEST_CASE("divide, [exactly]") {
    SECTION("by three") { REQUIRE(divide(6, 3) == 2); }
}

TEST_CASE("spin") { REQUIRE(spin() == 1); }

TEST_CASE("later", "[.]") { REQUIRE(add(1, 1) == 2); }
