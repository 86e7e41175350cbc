package course;

import static org.junit.Assert.assertEquals;

import org.junit.Ignore;
import org.junit.Test;

public class CounterTest {
    @Test
    public void startsAtZero() {
        assertEquals(0, new Counter().value());
    }

    @Test
    public void adds() {
        assertEquals(5, new Counter().add(2).add(3).value());
    }

    @Test
    public void takesNegatives() {
        assertEquals(-1, new Counter().add(-1).value());
    }

    @Ignore
    @Test
    public void notYet() {}
}
