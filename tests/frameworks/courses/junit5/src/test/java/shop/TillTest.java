package shop;

import static org.junit.jupiter.api.Assertions.*;

import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TillTest {
    @Test @Order(2) void totals() { org.junit.Assert.assertEquals(7, Till.total()); }

    @ParameterizedTest @Order(1) @CsvFileSource(resources = "/prices.csv")
    void adds(int price, int total) {
        Till.add(price);
        assertEquals(total, Till.total());
    }

    @Test @Order(3) @Timeout(value = 1500, unit = java.util.concurrent.TimeUnit.MILLISECONDS)
    void isQuick() { Till.depth(1); }

    @TestFactory @Order(4) Stream<DynamicTest> doesNotRecurse() {
        return Stream.of(2, 300_000).map(n -> DynamicTest.dynamicTest("n" + n, () -> assertEquals(n, Till.depth(n))));
    }

    @Nested class Refusals {
        @Test void refuses() { assertThrows(IllegalArgumentException.class, () -> Till.add(-1)); }
    }

    @Disabled @Test void later() { fail(); }
}
