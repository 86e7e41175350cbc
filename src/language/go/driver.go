// Package driver is linked into every submission. It sets the stack limit, and calls a function
// with the arguments on descriptor 3, replying on descriptor 4 as src/value/wire.rs describes.
package driver

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"sort"
	"strconv"
)

const maxDepth = 16

var (
	anyType   = reflect.TypeOf((*any)(nil)).Elem()
	errorType = reflect.TypeOf((*error)(nil)).Elem()
	// What a parameter of type any receives, by tag.
	naturalTypes = map[byte]reflect.Type{
		'i': reflect.TypeOf(0),
		'd': reflect.TypeOf(0.0),
		'b': reflect.TypeOf(false),
		's': reflect.TypeOf(""),
		'l': reflect.SliceOf(anyType),
	}
)

// The request, once it has been read.
var received []byte

func init() {
	if limit, err := strconv.Atoi(os.Getenv("HARNESS_STACK_BYTES")); err == nil {
		debug.SetMaxStack(limit)
	}
}

// Run calls entry and exits. The exercise expects a scalar inside depth lists, which tells a byte
// that is a number from one that is a character.
func Run(name string, entry any, depth int, scalar string) {
	out := reply{depth: depth, scalar: scalar}
	out.results(call(name, entry))
	out.finish()
}

// Construct makes the receiver of the entry, as in NewBoard(n).Count(n).
func Construct(name string, constructor any) any {
	return call(name, constructor)[0].Interface()
}

// call passes a fresh copy of the arguments, or replies that the entry cannot take them.
func call(name string, callee any) []reflect.Value {
	if received == nil {
		received, _ = io.ReadAll(os.NewFile(3, "request"))
	}
	in, function := request{received}, reflect.ValueOf(callee)
	args, fit := in.arguments(function.Type())
	if !fit {
		var out reply
		out.WriteString("m\nl1\n")
		out.text('s', name)
		out.finish()
	}
	if function.Type().IsVariadic() {
		return function.CallSlice(args)
	}
	return function.Call(args)
}

type request struct{ rest []byte }

func (r *request) line() (tag byte, body string) {
	line, rest, _ := bytes.Cut(r.rest, []byte{'\n'})
	r.rest = rest
	return line[0], string(line[1:])
}

func (r *request) arguments(function reflect.Type) (args []reflect.Value, fit bool) {
	r.line()
	for i := 0; i < function.NumIn(); i++ {
		args = append(args, reflect.New(function.In(i)).Elem())
		// One number or string is a fine argument for n ...int.
		if function.IsVariadic() && i == function.NumIn()-1 && r.rest[0] != 'l' {
			r.rest = append([]byte("l1\n"), r.rest...)
		}
		if !r.read(args[i]) {
			return nil, false
		}
	}
	return args, true
}

// read stores the next value in target, if target's type can hold it.
func (r *request) read(target reflect.Value) bool {
	kind := target.Kind()
	if kind == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		return r.read(target.Elem())
	}
	if kind == reflect.Interface && target.NumMethod() == 0 {
		natural := reflect.New(naturalTypes[r.rest[0]]).Elem()
		fit := r.read(natural)
		target.Set(natural)
		return fit
	}
	tag, body := r.line()
	number, _ := strconv.ParseInt(body, 10, 64)
	switch {
	case tag == 'i' && (target.CanInt() || target.CanUint()):
		target.Set(reflect.ValueOf(number).Convert(target.Type()))
		if target.CanInt() && target.Int() != number || target.CanUint() && (number < 0 || target.Uint() != uint64(number)) {
			panic(fmt.Sprintf("the argument %d does not fit the parameter's type, %v", number, target.Type()))
		}
	case (tag == 'i' || tag == 'd') && target.CanFloat():
		fraction, _ := strconv.ParseFloat(body, 64)
		target.SetFloat(fraction)
	case tag == 'b' && kind == reflect.Bool:
		target.SetBool(number == 1)
	case tag == 's':
		text := string(r.rest[:number])
		r.rest = r.rest[number+1:]
		return storeText(target, text)
	case tag == 'l' && (kind == reflect.Slice || kind == reflect.Array && target.Len() >= int(number)):
		if kind == reflect.Slice {
			target.Set(reflect.MakeSlice(target.Type(), int(number), int(number)))
		}
		for i := 0; i < int(number); i++ {
			if !r.read(target.Index(i)) {
				return false
			}
		}
	default:
		return false
	}
	return true
}

func storeText(target reflect.Value, text string) bool {
	source := reflect.ValueOf(text)
	if isCharacter(target.Type()) && len(text) == 1 {
		source = reflect.ValueOf(text[0])
	}
	if !source.CanConvert(target.Type()) {
		return false
	}
	target.Set(source.Convert(target.Type()))
	return true
}

func isCharacter(kind reflect.Type) bool {
	return kind.Kind() == reflect.Uint8 || kind.Kind() == reflect.Int32
}

type reply struct {
	bytes.Buffer
	depth  int
	scalar string
}

func (r *reply) finish() {
	os.NewFile(4, "reply").Write(r.Bytes())
	os.Exit(0)
}

func (r *reply) line(tag byte, body string) {
	r.WriteByte(tag)
	r.WriteString(body)
	r.WriteByte('\n')
}

func (r *reply) text(tag byte, text string) {
	r.line(tag, strconv.Itoa(len(text)))
	r.WriteString(text)
	r.WriteByte('\n')
}

func (r *reply) list(items []reflect.Value, depth int) {
	r.line('l', strconv.Itoa(len(items)))
	for _, item := range items {
		r.value(item, depth+1)
	}
}

func (r *reply) results(results []reflect.Value) {
	if last := len(results) - 1; last > 0 && results[last].Type() == errorType {
		if !results[last].IsNil() {
			r.text('o', fmt.Sprint("the error: ", results[last].Interface()))
			return
		}
		results = results[:last]
	}
	switch len(results) {
	case 0:
		r.text('o', "nothing (the function has no result)")
	case 1:
		r.value(results[0], 0)
	default:
		r.list(results, 0)
	}
}

func (r *reply) value(value reflect.Value, depth int) {
	for hops := 0; hops < maxDepth && (value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface); hops++ {
		if !value.IsNil() && value.Type().String() == "*big.Int" {
			r.line('i', fmt.Sprint(value.Interface()))
			return
		}
		value = value.Elem()
	}
	switch kind := value.Kind(); {
	case kind == reflect.Invalid:
		r.text('o', "nil")
	case depth == r.depth && r.scalar == "char" && isCharacter(value.Type()):
		r.text('s', value.Convert(naturalTypes['s']).String())
	case value.CanInt():
		r.line('i', strconv.FormatInt(value.Int(), 10))
	case value.CanUint():
		r.line('i', strconv.FormatUint(value.Uint(), 10))
	case value.CanFloat():
		r.line('d', strconv.FormatFloat(value.Float(), 'g', -1, 64))
	case kind == reflect.Bool && value.Bool():
		r.line('b', "1")
	case kind == reflect.Bool:
		r.line('b', "0")
	case kind == reflect.String, depth == r.depth && r.scalar == "string" && value.CanConvert(naturalTypes['s']):
		r.text('s', value.Convert(naturalTypes['s']).String())
	case depth >= maxDepth || depth > r.depth+2:
		r.text('o', "a value nested too deeply")
	default:
		if items, isList := itemsOf(value); isList {
			r.list(items, depth)
		} else {
			r.text('o', "a value of type "+value.Type().String())
		}
	}
}

// itemsOf lists a slice, an array, a set, a channel or an iterator.
func itemsOf(value reflect.Value) (items []reflect.Value, isList bool) {
	switch kind := value.Type(); {
	case kind.Kind() == reflect.Slice || kind.Kind() == reflect.Array:
		for i := 0; i < value.Len(); i++ {
			items = append(items, value.Index(i))
		}
	case kind.Kind() == reflect.Map && (kind.Elem().Size() == 0 || kind.Elem().Kind() == reflect.Bool):
		for pairs := value.MapRange(); pairs.Next(); {
			if kind.Elem().Size() == 0 || pairs.Value().Bool() {
				items = append(items, pairs.Key())
			}
		}
		// Go shuffles a map on every run, and a verdict must not depend on that.
		sort.Slice(items, func(a, b int) bool { return isLess(items[a], items[b]) })
	case kind.Kind() == reflect.Chan && kind.ChanDir()&reflect.RecvDir != 0 && !value.IsNil():
		for item, open := value.Recv(); open; item, open = value.Recv() {
			items = append(items, item)
		}
	case isIterator(kind) && !value.IsNil():
		yield := func(args []reflect.Value) []reflect.Value {
			items = append(items, args[0])
			return []reflect.Value{reflect.ValueOf(true)}
		}
		value.Call([]reflect.Value{reflect.MakeFunc(kind.In(0), yield)})
	default:
		return nil, false
	}
	return items, true
}

func isLess(a, b reflect.Value) bool {
	if a.CanInt() {
		return a.Int() < b.Int()
	}
	return fmt.Sprint(a) < fmt.Sprint(b)
}

// isIterator recognises func(yield func(T) bool).
func isIterator(kind reflect.Type) bool {
	takesOne := func(kind reflect.Type) bool { return kind.Kind() == reflect.Func && kind.NumIn() == 1 }
	return takesOne(kind) && takesOne(kind.In(0)) && kind.In(0).NumOut() == 1 && kind.In(0).Out(0) == naturalTypes['b']
}
