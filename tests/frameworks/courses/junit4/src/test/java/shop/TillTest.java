package shop;

import static org.junit.Assert.*;

import java.util.Scanner;
import org.junit.*;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class TillTest {
    @BeforeClass public static void open() { Till.add(3); }

    @Test public void b_totals() { assertEquals(7, Till.total()); }

    @Test public void a_adds() { Till.add(new Scanner(getClass().getResourceAsStream("/price.txt")).nextInt()); }

    @Test(expected = IllegalArgumentException.class) public void c_refuses() { Till.add(-1); }

    @Test public void d_doesNotRecurse() { assertEquals(300_000, Till.depth(300_000)); }

    @Test(timeout = 1500) public void e_isQuick() { Till.depth(1); }

    @Test public void f_isInItsPackage() throws Exception { Class.forName("shop.Till"); }

    @Ignore @Test public void g_later() { fail(); }
}
