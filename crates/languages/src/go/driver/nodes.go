package driver

import (
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

// A subtree is listed wherever it is shared, which can take exponential time.
const maxSharedSteps = 20_000_000

// These are indexes of the parts of fieldNames, which is generated.
const (
	numberRole = iota
	nextRole
	leftRole
	rightRole
)

// A layout says where a node keeps its number and its links. A list is a tree with one link.
type layout struct {
	value int
	links []int
}

// layoutOf takes any struct with a number and the links that the kind of node has.
func layoutOf(pointer reflect.Type, kind code) (fields layout, isNode bool) {
	if pointer.Kind() != reflect.Pointer || pointer.Elem().Kind() != reflect.Struct {
		return fields, false
	}
	node := pointer.Elem()
	var numbers, links []int
	for i := 0; i < node.NumField(); i++ {
		if node.Field(i).Type == pointer {
			links = append(links, i)
		} else if isNumber(reflect.Zero(node.Field(i).Type)) {
			numbers = append(numbers, i)
		}
	}
	if len(numbers) == 0 {
		return fields, false
	}
	if fields.value = named(node, numbers, numberRole); fields.value < 0 {
		fields.value = numbers[0]
	}
	roles := []int{nextRole}
	if kind[0] == 'T' {
		roles = []int{leftRole, rightRole}
	}
	for _, role := range roles {
		link := named(node, links, role)
		if link < 0 {
			return fields, false
		}
		fields.links = append(fields.links, link)
	}
	return fields, true
}

// named gives the one of these fields that has a role, by the rule of crates/languages/src/nodes.rs, or -1.
func named(node reflect.Type, fields []int, role int) int {
	names := strings.Fields(strings.Split(fieldNames, ";")[role])
	for _, isExact := range []bool{true, false} {
		for _, name := range names {
			for _, index := range fields {
				plain := strings.ReplaceAll(strings.ToLower(node.Field(index).Name), "_", "")
				if plain == name || (!isExact && strings.HasPrefix(plain, name)) {
					return index
				}
			}
		}
	}
	return -1
}

// fieldOf returns a field that can be set, even if its name is in lower case.
func fieldOf(node reflect.Value, index int) reflect.Value {
	field := node.Elem().Field(index)
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}

func (r *request) nodes(root reflect.Value, kind code) bool {
	fields, isNode := layoutOf(root.Type(), kind)
	if !isNode {
		return false
	}
	slots := []reflect.Value{root}
	for r.skip('['); !r.skip(']'); slots = slots[1:] {
		r.watch.note(r.before - len(r.rest))
		if !r.skipNull() {
			node := reflect.New(root.Type().Elem())
			storeNumber(fieldOf(node, fields.value), r.integer())
			slots[0].Set(node)
			for _, link := range fields.links {
				slots = append(slots, fieldOf(node, link))
			}
		}
		r.skip(',')
	}
	return true
}

// nodes writes in level order. A node that is met again makes a cycle only below itself.
func (r *reply) nodes(root reflect.Value, fields layout) {
	type slot struct {
		node   reflect.Value
		parent int
	}
	slots, seen := []slot{{root, -1}}, map[uintptr]bool{}
	start, steps := len(r.text), 0
	r.write("[")
	end := len(r.text)
	for index := 0; index < len(slots); index++ {
		node := slots[index].node
		if !node.IsNil() && seen[node.Pointer()] {
			for above := slots[index].parent; above >= 0; above, steps = slots[above].parent, steps+1 {
				if slots[above].node.Pointer() == node.Pointer() {
					listed := string(r.text[start:])
					r.text = r.text[:start]
					r.write(`{"cycle":` + listed + `],"to":` + strconv.Itoa(above) + "}")
					return
				}
			}
			if steps > maxSharedSteps {
				r.text = r.text[:start]
				r.other("a huge tree whose branches share their nodes")
				return
			}
		}
		r.separate(index)
		if node.IsNil() {
			r.write("null")
			continue
		}
		seen[node.Pointer()] = true
		r.value(node.Elem().Field(fields.value), "i")
		end = len(r.text)
		for _, link := range fields.links {
			slots = append(slots, slot{node.Elem().Field(link), index})
		}
	}
	r.text = append(r.text[:end], ']')
}
