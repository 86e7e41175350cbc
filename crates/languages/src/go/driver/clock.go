package driver

import "strconv"

// Passing fewer bytes than this takes too little time to be worth a look at the clock.
const largeValue = 1024

func reportTimeSince(start int64) {
	replies.WriteString("t" + strconv.FormatInt(cpuTime()-start, 10) + "\n")
}

// A stopwatch times the passing of one call's values, from when they prove to be large.
type stopwatch struct {
	start   int64
	running bool
}

func (s *stopwatch) note(bytes int) {
	if bytes > largeValue && !s.running {
		s.start, s.running = cpuTime(), true
	}
}

func (s *stopwatch) stop() {
	if s.running {
		reportTimeSince(s.start)
		s.running = false
	}
}
