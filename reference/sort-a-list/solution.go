package main

func merge(left, right []int) []int {
	merged := make([]int, 0, len(left)+len(right))
	for len(left) > 0 && len(right) > 0 {
		if left[0] <= right[0] {
			merged = append(merged, left[0])
			left = left[1:]
		} else {
			merged = append(merged, right[0])
			right = right[1:]
		}
	}
	merged = append(merged, left...)
	return append(merged, right...)
}

func sortList(values []int) []int {
	if len(values) < 2 {
		return values
	}
	middle := len(values) / 2
	return merge(sortList(values[:middle]), sortList(values[middle:]))
}
