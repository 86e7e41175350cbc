package driver

import (
	"os"
	"syscall"
)

// openChannels gives the request and the reply.
func openChannels() (request, reply *os.File) {
	return openChannel("HARNESS_REQUEST", os.O_RDONLY), openChannel("HARNESS_REPLY", os.O_WRONLY)
}

func openChannel(variable string, access int) *os.File {
	file, err := os.OpenFile(os.Getenv(variable), access, 0)
	if err != nil {
		panic(err)
	}
	return file
}

// cpuTime is in microseconds.
func cpuTime() int64 {
	var created, exited, kernel, user syscall.Filetime
	process, _ := syscall.GetCurrentProcess()
	syscall.GetProcessTimes(process, &created, &exited, &kernel, &user)
	return microseconds(kernel) + microseconds(user)
}

// microseconds converts a span of time, which Windows counts in units of 100 ns.
func microseconds(span syscall.Filetime) int64 {
	return (int64(span.HighDateTime)<<32 | int64(span.LowDateTime)) / 10
}
