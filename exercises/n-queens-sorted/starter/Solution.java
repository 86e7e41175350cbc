// N queens: every board, in order
// Read: harness show n-queens-sorted
// Test: harness test n-queens-sorted

import java.util.*;

class Solution {
    public String[][] nonAttackingQueenBoards(int n) {
        // Write your solution here.
        return new String[0][];
    }
}
