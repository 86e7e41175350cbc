// Package limits is linked into every submission, and sets its stack limit.
package limits

import (
	"os"
	"runtime/debug"
	"strconv"
)

func init() {
	if limit, err := strconv.Atoi(os.Getenv("HARNESS_STACK_BYTES")); err == nil {
		debug.SetMaxStack(limit)
	}
}
