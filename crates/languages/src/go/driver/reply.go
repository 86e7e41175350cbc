package driver

import (
	"fmt"
	"math"
	"reflect"
	"sort"
	"strconv"
	"strings"
)

const (
	maxPointers = 16
	// A value that is not of the exercise's type is followed only this many lists deep.
	maxStrayDepth = 3
	// This code stands for the type of such a value.
	stray code = "*"
)

var stringType = reflect.TypeOf("")

// A reply is the line for one call. The exercise's type tells a byte that is a number from one
// that is a character, and a nil that is null from one that is an empty list.
type reply struct {
	text       []byte
	strayDepth int
	watch      stopwatch
}

func (r *reply) send() {
	r.write("\n")
	replies.Write(r.text)
	r.watch.stop()
}

func (r *reply) write(text string) {
	r.text = append(r.text, text...)
}

func (r *reply) separate(index int) {
	r.watch.note(len(r.text))
	if index > 0 {
		r.write(",")
	}
}

func (r *reply) quoted(text string) {
	const digits = "0123456789abcdef"
	r.watch.note(len(text))
	r.write(`"`)
	for i := 0; i < len(text); i++ {
		if c := text[i]; c < ' ' || c == '"' || c == '\\' {
			r.text = append(r.text, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
		} else {
			r.text = append(r.text, c)
		}
	}
	r.write(`"`)
}

func (r *reply) other(words string) {
	r.write(`{"other":`)
	r.quoted(words)
	r.write("}")
}

func (r *reply) raised(raised signal) {
	r.write(`!{"kinds":[],"message":`)
	r.quoted(raised.message)
	r.write(`,"at":`)
	r.quoted(raised.at)
	r.write("}")
}

// constructed keeps the new object in holder, a *T, whether the constructor gave a T or a *T.
func (r *reply) constructed(holder reflect.Value, results []reflect.Value) {
	r.write("=")
	if _, err := splitError(results); err != nil {
		r.other(fmt.Sprint("the error: ", err))
		return
	}
	if results[0].Type() == holder.Type() {
		holder.Set(results[0])
	} else {
		holder.Set(reflect.New(holder.Type().Elem()))
		holder.Elem().Set(results[0])
	}
	r.write("null")
}

func (r *reply) returned(results, args []reflect.Value) {
	r.write("=")
	results, err := splitError(results)
	hasOk := len(results) == 2 && current.result[0] == '?' && results[1].Kind() == reflect.Bool
	switch {
	case err != nil:
		r.other(fmt.Sprint("the error: ", err))
	case len(results) == 0 && current.result[0] != 'v' && current.watched < 0:
		r.other("nothing (the function has no result)")
	case len(results) == 0, hasOk && !results[1].Bool():
		r.write("null")
	case hasOk:
		r.value(results[0], current.result.required())
	case len(results) == 1:
		r.value(results[0], current.result)
	default:
		r.list(len(results), func(i int) reflect.Value { return results[i] }, current.result)
	}
	if current.watched >= 0 && (current.SendsArgument || string(r.text) == "=null") {
		r.write("\t")
		r.value(args[current.watched], current.params[current.watched])
	}
}

func (r *reply) value(value reflect.Value, kind code) {
	if kind[0] == '?' && canBeNil(value.Kind()) && value.IsNil() {
		r.write("null")
		return
	}
	kind = kind.required()
	wantsNodes := kind[0] == 'N' || kind[0] == 'T'
	for hops := 0; hops < maxPointers && (value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface); hops++ {
		if wantsNodes {
			if fields, isNode := layoutOf(value.Type(), kind); isNode {
				r.nodes(value, fields)
				return
			}
		} else if !value.IsNil() && value.Type().String() == "*big.Int" {
			r.write(fmt.Sprint(value.Interface()))
			return
		}
		value = value.Elem()
	}
	switch form := value.Kind(); {
	case form == reflect.Invalid:
		r.write("null")
	case kind[0] == 'c' && isCharacter(value.Type()):
		r.quoted(value.Convert(stringType).String())
	case value.CanInt():
		r.text = strconv.AppendInt(r.text, value.Int(), 10)
	case value.CanUint():
		r.text = strconv.AppendUint(r.text, value.Uint(), 10)
	case value.CanFloat():
		r.double(value.Float())
	case form == reflect.Bool:
		r.text = strconv.AppendBool(r.text, value.Bool())
	case form == reflect.String:
		r.quoted(value.String())
	case kind[0] == 's' && value.CanConvert(stringType):
		r.quoted(value.Convert(stringType).String())
	case wantsNodes:
		r.named(value)
	case form == reflect.Slice || form == reflect.Array:
		r.list(value.Len(), value.Index, kind)
	case form == reflect.Map && kind[0] == '{':
		r.pairs(value, kind[1:], kind[2:])
	default:
		// A channel or an iterator runs the student's code.
		r.watch.stop()
		if items, isList := itemsOf(value); isList {
			r.list(len(items), func(i int) reflect.Value { return items[i] }, kind)
		} else {
			r.named(value)
		}
	}
}

func (r *reply) named(value reflect.Value) {
	r.other("a value of type " + strings.ReplaceAll(value.Type().String(), "main.", ""))
}

func (r *reply) double(number float64) {
	switch {
	case math.IsNaN(number):
		r.write(`{"double":"nan"}`)
	case math.IsInf(number, 1):
		r.write(`{"double":"inf"}`)
	case math.IsInf(number, -1):
		r.write(`{"double":"-inf"}`)
	default:
		r.text = strconv.AppendFloat(r.text, number, 'e', -1, 64)
	}
}

func (r *reply) list(length int, item func(int) reflect.Value, kind code) {
	items := stray
	if kind = kind.required(); kind[0] == '[' {
		items = kind[1:]
	} else if r.strayDepth == maxStrayDepth {
		r.other("a value nested too deeply")
		return
	} else {
		r.strayDepth++
		defer func() { r.strayDepth-- }()
	}
	r.write("[")
	for i := 0; i < length; i++ {
		r.separate(i)
		r.value(item(i), items)
	}
	r.write("]")
}

func (r *reply) pairs(value reflect.Value, keys, items code) {
	r.write(`{"map":[`)
	for i, pairs := 0, value.MapRange(); pairs.Next(); i++ {
		r.separate(i)
		r.write("[")
		r.value(pairs.Key(), keys)
		r.write(",")
		r.value(pairs.Value(), items)
		r.write("]")
	}
	r.write("]}")
}

// itemsOf lists a set, a channel or an iterator.
func itemsOf(value reflect.Value) (items []reflect.Value, isList bool) {
	switch kind := value.Type(); {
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
	return takesOne(kind) && takesOne(kind.In(0)) && kind.In(0).NumOut() == 1 && kind.In(0).Out(0) == reflect.TypeOf(false)
}
