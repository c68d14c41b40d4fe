package standin

import (
	"context"
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero/api"
	"golang.org/x/net/http/httpguts"
)

// The calls that a module can make. One that panics traps the module: wazero turns the panic into an error.

// Numbers of the proxy-wasm ABI.
const (
	statusOK          = 0
	statusBadArgument = 2

	requestHeaderMap   = 0
	pluginConfigBuffer = 7

	wasmPageSize = 64 << 10
)

var errOutOfBounds = errors.New("memory access out of bounds")

type hostKey struct{}

type pluginHost struct {
	*exchange
	pluginConfig string
}

func hostIn(ctx context.Context) *pluginHost { return ctx.Value(hostKey{}).(*pluginHost) }

// getHeader has no :authority to give. A missing header has length zero.
func getHeader(ctx context.Context, module api.Module, headerMap, key, keyLength, outPointer, outLength uint32) uint32 {
	if headerMap != requestHeaderMap {
		return statusBadArgument
	}
	request, name := hostIn(ctx).request, load(module, key, keyLength)
	value := request.Header.Get(name)
	switch name {
	case ":method":
		value = request.Method
	case ":path":
		value = request.Target()
	}
	return give(ctx, module, value, outPointer, outLength)
}

func replaceHeader(ctx context.Context, module api.Module, headerMap, key, keyLength, value, valueLength uint32) uint32 {
	if headerMap != requestHeaderMap {
		return statusBadArgument
	}
	switch name, text := load(module, key, keyLength), load(module, value, valueLength); {
	case name == ":authority" && text != "" && httpguts.ValidHostHeader(text):
		hostIn(ctx).host = text
	case httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(text):
		hostIn(ctx).request.Header.Set(name, text)
	default:
		panic(fmt.Errorf("cannot set %q to %q", name, text))
	}
	return statusOK
}

func getBuffer(ctx context.Context, module api.Module, buffer, start, maxSize, outPointer, outLength uint32) uint32 {
	config := hostIn(ctx).pluginConfig
	if buffer != pluginConfigBuffer || int(start) > len(config) {
		return statusBadArgument
	}
	return give(ctx, module, config[start:min(len(config), int(start)+int(maxSize))], outPointer, outLength)
}

func load(module api.Module, pointer, length uint32) string {
	data, ok := module.Memory().Read(pointer, length)
	if !ok {
		panic(errOutOfBounds)
	}
	return string(data)
}

// give copies a value into the module's memory, and stores where it is and how long.
func give(ctx context.Context, module api.Module, value string, outPointer, outLength uint32) uint32 {
	memory, pointer := module.Memory(), uint32(0)
	if value != "" {
		pointer = allocate(ctx, module, uint32(len(value)))
	}
	if !memory.WriteString(pointer, value) || !memory.WriteUint32Le(outPointer, pointer) || !memory.WriteUint32Le(outLength, uint32(len(value))) {
		panic(errOutOfBounds)
	}
	return statusOK
}

func allocate(ctx context.Context, module api.Module, size uint32) uint32 {
	if allocator := module.ExportedFunction("proxy_on_memory_allocate"); allocator != nil {
		results, err := allocator.Call(ctx, uint64(size))
		if err != nil {
			panic(err)
		}
		return uint32(results[0])
	}
	pages, ok := module.Memory().Grow(size/wasmPageSize + 1)
	if !ok {
		panic(errOutOfBounds)
	}
	return pages * wasmPageSize
}
