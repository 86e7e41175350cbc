package driver

import (
	"os"
	"syscall"
)

// openChannels gives the request and the reply. They are open already, as the descriptors that
// HARNESS_REQUEST and HARNESS_REPLY name.
func openChannels() (request, reply *os.File) {
	return os.NewFile(3, "request"), os.NewFile(4, "reply")
}

// cpuTime is in microseconds.
func cpuTime() int64 {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return (usage.Utime.Nano() + usage.Stime.Nano()) / 1000
}
