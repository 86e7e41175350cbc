package driver

import (
	"fmt"
	"reflect"
	"strconv"
)

// A request reads arguments as whatever types the function asks for.
type request struct {
	rest []byte
	// This was the length of rest when the call began.
	before int
	watch  stopwatch
}

// naturalType is what a parameter of type any receives.
func naturalType(kind code) reflect.Type {
	switch kind[0] {
	case 'i', 'l':
		return reflect.TypeOf(0)
	case 'd':
		return reflect.TypeOf(0.0)
	case 'b':
		return reflect.TypeOf(false)
	case 'c', 's':
		return stringType
	case '[':
		return reflect.TypeOf([]any{})
	case '{':
		if naturalType(kind[1:]) == stringType {
			return reflect.TypeOf(map[string]any{})
		}
		return reflect.TypeOf(map[int]any{})
	}
	return nil
}

func (r *request) skip(mark byte) bool {
	found := r.rest[0] == mark
	if found {
		r.rest = r.rest[1:]
	}
	return found
}

func (r *request) skipNull() bool {
	found := r.rest[0] == 'n'
	if found {
		r.rest = r.rest[len("null"):]
	}
	return found
}

// until takes the text before the first or the last byte of ends.
func (r *request) until(ends string) string {
	end := 0
	for r.rest[end] != ends[0] && r.rest[end] != ends[len(ends)-1] {
		end++
	}
	text := string(r.rest[:end])
	r.rest = r.rest[end:]
	return text
}

func (r *request) integer() (number int64) {
	sign, end := int64(1), 0
	if r.skip('-') {
		sign = -1
	}
	for ; r.rest[end] != ',' && r.rest[end] != ']'; end++ {
		number = number*10 + sign*int64(r.rest[end]-'0')
	}
	r.rest = r.rest[end:]
	return number
}

// closingQuote finds the end of the string that opens at start.
func (r *request) closingQuote(start int) int {
	end := start + 1
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end++
		}
	}
	return end
}

func (r *request) text() string {
	end := r.closingQuote(0) + 1
	r.watch.note(end)
	text, _ := strconv.Unquote(string(r.rest[:end]))
	r.rest = r.rest[end:]
	return text
}

// openList steps into a list and counts its items, so that a slice has no spare capacity.
func (r *request) openList() int {
	r.skip('[')
	if r.rest[0] == ']' {
		return 0
	}
	count := 1
	for end, depth := 0, 1; depth > 0; end++ {
		r.watch.note(r.before - len(r.rest) + end)
		switch r.rest[end] {
		case '"':
			end = r.closingQuote(end)
		case '[':
			depth++
		case ']':
			depth--
		case ',':
			if depth == 1 {
				count++
			}
		}
	}
	return count
}

// arguments reads to the end of the call, or replies that the function cannot take them.
func (r *request) arguments(function reflect.Type) (args []reflect.Value) {
	r.before = len(r.rest)
	for i, kind := range current.params {
		args = append(args, reflect.New(function.In(i)).Elem())
		target := args[i]
		// One number or string is a fine argument for n ...int.
		if function.IsVariadic() && i == function.NumIn()-1 && kind[0] != '[' {
			target.Set(reflect.MakeSlice(target.Type(), 1, 1))
			target = target.Index(0)
		}
		if r.skip(','); !r.read(target, kind) {
			refuse()
		}
	}
	r.skip(']')
	r.watch.stop()
	return args
}

// read stores the next value in target, if target's type can hold it.
func (r *request) read(target reflect.Value, kind code) bool {
	form := target.Kind()
	if r.skipNull() {
		return canBeNil(form)
	}
	kind = kind.required()
	switch {
	case (kind[0] == 'N' || kind[0] == 'T') && form == reflect.Pointer && target.Type().Elem().Kind() == reflect.Struct:
		return r.nodes(target, kind)
	case form == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return r.read(target.Elem(), kind)
	case form == reflect.Interface && target.NumMethod() == 0 && naturalType(kind) != nil:
		natural := reflect.New(naturalType(kind)).Elem()
		fit := r.read(natural, kind)
		target.Set(natural)
		return fit
	case (kind[0] == 'i' || kind[0] == 'l') && isNumber(target):
		storeNumber(target, r.integer())
	case kind[0] == 'd' && target.CanFloat():
		fraction, _ := strconv.ParseFloat(r.until(",]"), 64)
		target.SetFloat(fraction)
	case kind[0] == 'b' && form == reflect.Bool:
		target.SetBool(r.until(",]") == "true")
	case kind[0] == 'c' || kind[0] == 's':
		return storeText(target, r.text())
	case kind[0] == '[' && (form == reflect.Slice || form == reflect.Array):
		return r.list(target, kind[1:])
	case kind[0] == '{' && form == reflect.Map:
		return r.pairs(target, kind[1:], kind[2:])
	default:
		return false
	}
	return true
}

func (r *request) list(target reflect.Value, item code) bool {
	length := r.openList()
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), length, length))
	}
	for i := 0; i < length; i++ {
		if i == target.Len() || !r.read(target.Index(i), item) {
			return false
		}
		r.skip(',')
	}
	return r.skip(']')
}

func (r *request) pairs(target reflect.Value, keys, items code) bool {
	r.until("[")
	target.Set(reflect.MakeMapWithSize(target.Type(), r.openList()))
	for ; r.skip('['); r.skip(',') {
		key, item := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
		if !(r.read(key, keys) && r.skip(',') && r.read(item, items) && r.skip(']')) {
			return false
		}
		target.SetMapIndex(key, item)
	}
	return r.skip(']') && r.skip('}')
}

func canBeNil(form reflect.Kind) bool {
	return form == reflect.Pointer || form == reflect.Interface || form == reflect.Slice || form == reflect.Map
}

func isNumber(value reflect.Value) bool {
	return value.CanInt() || value.CanUint() || value.CanFloat()
}

func storeNumber(target reflect.Value, number int64) {
	switch {
	case target.CanInt() && !target.OverflowInt(number):
		target.SetInt(number)
	case target.CanUint() && number >= 0 && !target.OverflowUint(uint64(number)):
		target.SetUint(uint64(number))
	case target.CanFloat():
		target.SetFloat(float64(number))
	default:
		panic(fmt.Sprintf("the argument %d does not fit the parameter's type, %v", number, target.Type()))
	}
}

func storeText(target reflect.Value, text string) bool {
	switch {
	case target.Kind() == reflect.String:
		target.SetString(text)
	case isCharacter(target.Type()) && len(text) == 1:
		storeNumber(target, int64(text[0]))
	case stringType.ConvertibleTo(target.Type()):
		target.Set(reflect.ValueOf(text).Convert(target.Type()))
	default:
		return false
	}
	return true
}

func isCharacter(kind reflect.Type) bool {
	return kind.Kind() == reflect.Uint8 || kind.Kind() == reflect.Int32
}
