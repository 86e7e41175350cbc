import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Calc5Test {
    @Test
    void add() {
        assertEquals(5, Calc.add(2, 3));
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0", "1, 2, 3"})
    void table(int a, int b, int total) {
        assertEquals(total, Calc.add(a, b));
    }

    @Nested
    class Division {
        @Test
        void divide() {
            assertEquals(2, Calc.divide(6, 3));
        }
    }

    @Test
    void spin() {
        assertEquals(1, Calc.spin());
    }

    @Disabled("later")
    @Test
    void later() {
        assertEquals(2, Calc.add(1, 1));
    }
}
