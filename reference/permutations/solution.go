package main

func Permute(values []int) [][]int {
	var found [][]int

	// fill tries every order of values[place:], and leaves them as they were.
	var fill func(place int)
	fill = func(place int) {
		if place == len(values) {
			// A copy, for values goes on changing.
			found = append(found, append([]int{}, values...))
			return
		}
		for other := place; other < len(values); other++ {
			values[place], values[other] = values[other], values[place]
			fill(place + 1)
			values[place], values[other] = values[other], values[place]
		}
	}
	fill(0)
	return found
}
