package engine

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/tetratelabs/wazero/api"
)

// A handle is an address in a machine's memory, or any other argument of a call.
type handle = uint64

const scratchBytes = 256

// A machine is one instance of PDFium. It calls the C functions directly, since
// go-pdfium's wrappers allocate on both sides for each character.
//
// After the first failure every call returns 0, so callers check err once.
type machine struct {
	ctx       context.Context
	instance  pdfium.Pdfium
	lookUp    reflect.Value
	memory    api.Memory
	functions map[string]api.Function
	stack     [8]uint64
	scratch   handle // for results that are returned through pointers
	err       error
}

func (e *Engine) newMachine(ctx context.Context) (*machine, error) {
	instance, err := e.pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, err
	}
	// The members are exported, but their types cannot be named outside go-pdfium.
	inner := reflect.ValueOf(instance.GetImplementation())
	m := &machine{
		ctx: ctx, instance: instance, functions: map[string]api.Function{},
		lookUp: inner.MethodByName("Fn"),
		memory: inner.Elem().FieldByName("Module").MethodByName("Memory").Call(nil)[0].Interface().(api.Memory),
	}
	m.scratch = m.allocate(scratchBytes)
	return m, nil
}

func (m *machine) function(name string) api.Function {
	function, known := m.functions[name]
	if !known {
		function = m.lookUp.Call([]reflect.Value{reflect.ValueOf(name)})[0].Interface().(api.Function)
		m.functions[name] = function
	}
	return function
}

// invoke is call for a function that was looked up ahead of a loop.
func (m *machine) invoke(function api.Function, arguments ...handle) handle {
	if m.err != nil {
		return 0
	}
	copy(m.stack[:], arguments)
	if err := function.CallWithStack(context.Background(), m.stack[:]); err != nil {
		// PDFium aborts alike for want of memory and on a broken invariant.
		if m.err = fmt.Errorf("%w: %w", ErrDamaged, err); m.memory.Size() > MemoryMiB<<20/4 {
			m.err = ErrMemory
		}
		return 0
	}
	return handle(uint32(m.stack[0]))
}

func (m *machine) call(name string, arguments ...handle) handle {
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	return m.invoke(m.function(name), arguments...)
}

// count calls a function that returns a number of things, or -1.
func (m *machine) count(name string, arguments ...handle) handle {
	return handle(max(0, int32(m.call(name, arguments...))))
}

// allocate returns zeroed memory.
func (m *machine) allocate(size handle) handle {
	address := m.call("calloc", size, 1)
	if address == 0 && m.err == nil {
		m.err = ErrMemory
	}
	return address
}

// view is valid until the next call.
func (m *machine) view(address, size handle) []byte {
	bytes, _ := m.memory.Read(uint32(address), uint32(size))
	return bytes
}

// slot is the address of the nth 4-byte result.
func (m *machine) slot(n handle) handle { return m.scratch + 4*n }

func (m *machine) integer(slot handle) int {
	bits, _ := m.memory.ReadUint32Le(uint32(m.slot(slot)))
	return int(int32(bits))
}

func (m *machine) float(slot handle) float64 {
	return finite(float64(math.Float32frombits(uint32(m.integer(slot)))))
}

// double reads a result that takes two slots.
func (m *machine) double(slot handle) float64 {
	value, _ := m.memory.ReadFloat64Le(uint32(m.slot(slot)))
	return finite(value)
}

func finite(x float64) float64 {
	if math.Abs(x) < 1e9 {
		return x
	}
	return 0
}

// bytes calls a function whose last arguments are a buffer and its size, and which returns the size that it needs.
func (m *machine) bytes(name string, arguments ...handle) []byte {
	size := m.call(name, append(arguments, 0, 0)...)
	if size == 0 {
		return nil
	}
	buffer := m.allocate(size)
	defer m.call("free", buffer)
	if m.call(name, append(arguments, buffer, size)...) == 0 {
		return nil
	}
	return slices.Clone(m.view(buffer, size))
}

// ascii is bytes for a C string.
func (m *machine) ascii(name string, arguments ...handle) string {
	return strings.ToValidUTF8(strings.TrimRight(string(m.bytes(name, arguments...)), "\x00"), "")
}

// text is bytes for UTF-16, and puts it on one line.
func (m *machine) text(name string, arguments ...handle) string {
	bytes := m.bytes(name, arguments...)
	units := make([]uint16, len(bytes)/2)
	for i := range units {
		units[i] = max(binary.LittleEndian.Uint16(bytes[2*i:]), ' ')
	}
	return strings.Join(strings.Fields(string(utf16.Decode(units))), " ")
}

// key passes a short constant as a C string.
func (m *machine) key(name string) handle {
	address := m.scratch + scratchBytes/2
	m.memory.WriteString(uint32(address), name+"\x00")
	return address
}
