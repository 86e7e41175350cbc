class Solution {
public:
    int climbStairs(int n) {
        // These count the ways to reach the step below this one, and this one, from step 1 on.
        int below = 1;
        int here = 1;
        for (int step = 1; step < n; ++step) {
            int above = below + here;
            below = here;
            here = above;
        }
        return here;
    }
};
