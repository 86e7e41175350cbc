// Package driver makes the calls of the request, replying as crates/base/src/value/wire.rs
// describes.
package driver

import (
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"strings"

	_ "harness.invalid/limits"
)

const printMark = "\x1e"

// Entry is a function, a constructor or a method of the exercise.
type Entry struct {
	// Callee gives the function to call. It is nil if the submission has none.
	Callee func() any
	// Refusal is the body of the reply if there is none, or if it cannot take the arguments.
	Refusal string
	// SendsArgument says that the watched argument is part of the answer.
	SendsArgument bool

	params         []code
	result         code
	watched        int
	raises, prints bool
}

// A code is a type as the descriptor spells it. Other text may follow it.
type code string

// required is the type without any optional around it.
func (c code) required() code {
	if c[0] == '?' {
		return c[1:]
	}
	return c
}

func (c code) length() int {
	switch c[0] {
	case '[', '?':
		return 1 + c[1:].length()
	case '{':
		return 2 + c[2:].length()
	}
	return 1
}

var (
	errorType = reflect.TypeOf((*error)(nil)).Elem()
	replies   *os.File
	// These describe the current call: its entry, and the request from its arguments on.
	current *Entry
	unread  []byte
)

// Run makes the calls and exits. For a class, object is a **T that takes what the constructor makes.
func Run(object any, entries []Entry) {
	var requests *os.File
	requests, replies = openChannels()
	start := cpuTime()
	received := readRequest(requests)
	if len(received) > largeValue {
		reportTimeSince(start)
	}
	in := request{rest: received}
	for index, descriptor := range strings.Split(in.until("\n"), ";") {
		entries[index].describe(descriptor)
	}
	in.skip('\n')
	for in.skip('['); in.skip('['); in.skip(',') {
		index, _ := strconv.Atoi(in.until(",]"))
		current, unread = &entries[index], in.rest
		if current.Callee == nil {
			refuse()
		}
		function := reflect.ValueOf(current.Callee())
		args := in.arguments(function.Type())
		var out reply
		if results, raised := call(function, args); raised != nil {
			out.raised(*raised)
		} else if object != nil && index == 0 {
			out.constructed(reflect.ValueOf(object).Elem(), results)
		} else {
			out.returned(results, args)
		}
		out.send()
	}
	os.Exit(0)
}

// Construct makes the receiver of an entry from a copy of its arguments, as in NewBoard(n).Count(n).
func Construct(constructor any) any {
	in, function := request{rest: unread}, reflect.ValueOf(constructor)
	return invoke(function, in.arguments(function.Type()))[0].Interface()
}

func readRequest(file *os.File) []byte {
	if about, err := file.Stat(); err == nil && about.Mode().IsRegular() {
		received := make([]byte, about.Size())
		// The file is read from its start, since a debugger may restart us with the same descriptor.
		file.ReadAt(received, 0)
		return received
	}
	received, _ := io.ReadAll(file)
	return received
}

func (e *Entry) describe(descriptor string) {
	params, result, _ := strings.Cut(descriptor, ">")
	e.result, e.watched = code(result), -1
	e.raises, e.prints = strings.Contains(result, "^"), strings.Contains(result, ".")
	for rest := code(params); rest != ""; rest = rest[rest.length():] {
		if rest[0] == '&' {
			e.watched, rest = len(e.params), rest[1:]
		}
		e.params = append(e.params, rest)
	}
}

func refuse() {
	replies.WriteString("?" + current.Refusal + "\n")
	os.Exit(0)
}

// A signal is an error that the submission gave on purpose. One that it returned has no place.
type signal struct{ message, at string }

// call gives the results, or else an error that the entry may raise.
func call(function reflect.Value, args []reflect.Value) (results []reflect.Value, raised *signal) {
	if current.prints {
		os.Stdout.WriteString(printMark)
		defer os.Stdout.WriteString(printMark)
	}
	if !current.raises {
		return invoke(function, args), nil
	}
	defer func() {
		if at := studentsPanic(); at != "" {
			value := recover()
			if _, isAccident := value.(runtime.Error); isAccident {
				panic(value)
			}
			raised = &signal{fmt.Sprint(value), at}
		}
	}()
	results = invoke(function, args)
	if _, err := splitError(results); err != nil {
		raised = &signal{message: fmt.Sprint(err)}
	}
	return results, raised
}

func invoke(function reflect.Value, args []reflect.Value) []reflect.Value {
	if function.Type().IsVariadic() {
		return function.CallSlice(args)
	}
	return function.Call(args)
}

// splitError takes a final error from the results.
func splitError(results []reflect.Value) ([]reflect.Value, error) {
	last := len(results) - 1
	if last < 0 || !results[last].Type().Implements(errorType) {
		return results, nil
	}
	if kind := results[last].Kind(); kind != reflect.Interface && kind != reflect.Pointer {
		return results, nil
	}
	if results[last].IsNil() {
		return results[:last], nil
	}
	return results[:last], results[last].Interface().(error)
}

// studentsPanic tells a deferred function where the submission called panic or log.Panic itself.
// A panic that starts in the runtime or in another package is an accident, and gives "".
func studentsPanic() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for panicking := false; ; {
		frame, more := frames.Next()
		if panicking && !strings.HasPrefix(frame.Function, "log.") {
			name := frame.File[strings.LastIndexByte(frame.File, '/')+1:]
			if !strings.HasPrefix(name, "submitted") {
				return ""
			}
			return name + ":" + strconv.Itoa(frame.Line)
		}
		if !more {
			return ""
		}
		panicking = panicking || frame.Function == "runtime.gopanic"
	}
}
