package main

func ClimbStairs(n int) int {
	// The ways to reach the step below this one, and this one, from step 1 on.
	below, here := 1, 1
	for step := 2; step <= n; step++ {
		below, here = here, below+here
	}
	return here
}
