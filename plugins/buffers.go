package plugins

import (
	"math/bits"
	"sync"

	"google.golang.org/grpc/experimental"
)

// sharedBuffers stands in for gRPC's own pool, which gives any message past 32 KB a buffer of 1 MB, and zeroes
// each buffer every time. A server has chosen its pool before init runs, and so must be given this one.
var sharedBuffers = new(buffers)

func init() { experimental.SetDefaultBufferPool(sharedBuffers) }

// buffers holds, at index n, those with room for 2^n bytes. gRPC fills each one before reading it.
type buffers [bits.UintSize]sync.Pool

func (b *buffers) Get(length int) *[]byte {
	n := bits.Len(uint(max(length, 1) - 1))
	buffer, ok := b[n].Get().(*[]byte)
	if !ok {
		buffer = new(make([]byte, 1<<n))
	}
	*buffer = (*buffer)[:length]
	return buffer
}

func (b *buffers) Put(buffer *[]byte) {
	if cap(*buffer) > 0 {
		n := bits.Len(uint(cap(*buffer))) - 1
		b[n].Put(buffer)
	}
}
