import static org.junit.Assert.assertEquals;

import org.junit.*;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Enclosed.class)
public class Calc4Test {
    public static class Plain {
        @Test
        public void add() {
            assertEquals(5, Calc.add(2, 3));
        }

        @Test
        public void divide() {
            assertEquals(2, Calc.divide(6, 3));
        }

        @Test
        public void spin() {
            assertEquals(1, Calc.spin());
        }

        @Ignore
        @Test
        public void later() {
            assertEquals(2, Calc.add(1, 1));
        }
    }

    @RunWith(Parameterized.class)
    public static class Table {
        @Parameterized.Parameter public int n;

        @Parameterized.Parameters
        public static Object[] numbers() {
            return new Object[] {0, 1};
        }

        @Test
        public void table() {
            assertEquals(2 * n, Calc.add(n, n));
        }
    }
}
