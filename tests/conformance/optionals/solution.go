package main

func echoInt(value *int) *int { return value }

func echoString(value *string) *string { return value }

func echoGaps(value []*float64) []*float64 { return value }

func echoList(value *[]int64) *[]int64 { return value }

func orElse(value *int, fallback int) int {
	if value == nil {
		return fallback
	}
	return *value
}

func indexOf(nums []int, wanted int) (int, bool) {
	for i, n := range nums {
		if n == wanted {
			return i, true
		}
	}
	return 0, false
}
