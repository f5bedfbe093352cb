package server

import (
	"cmp"
	"errors"
	"io"
	"sync"
	"time"
)

// Uploads are held in memory, so a gateway takes only so many bytes of them at once.
const (
	uploadMemoryBytes = 2*maxUploadBytes + 16<<20
	// memoryStep is what an upload takes at a time. Its first pays for its connection and buffers.
	memoryStep = 64 << 10
	// An upload that has not filled a step in stallTime is stalled. That is slower than any phone with a signal.
	stallTime = 2 * time.Second
)

const uploadsBusy = "UPLOADS_BUSY"

var errUploadEvicted = errors.New("the upload was evicted from memory")

// uploadMemory holds the uploads in memory. When it is full, one that is still arriving or waiting is
// evicted: a stalled one, or else the largest of the caller who holds the most. To wait for memory would not do, since
// uploads that each hold a part would wait for each other.
type uploadMemory struct {
	mu       sync.Mutex
	free     int64
	byCaller map[string]int64
	arriving map[*countedBody]bool
	now      func() time.Time
}

func newUploadMemory(bytes int64) *uploadMemory {
	return &uploadMemory{free: bytes, byCaller: map[string]int64{}, arriving: map[*countedBody]bool{}, now: time.Now}
}

// countedBody takes memory as its bytes arrive, so a sender that declares much and then stalls holds little.
type countedBody struct {
	io.ReadCloser
	memory  *uploadMemory
	fairKey string
	// interrupt ends its wait, for bytes or for its turn.
	interrupt func()
	read      int64

	// These are guarded by the memory's lock.
	held    int64
	grewAt  time.Time
	evicted bool
}

// admit returns a body that takes memory until it is released.
func (r *uploadMemory) admit(body io.ReadCloser, fairKey string, interrupt func()) *countedBody {
	b := &countedBody{ReadCloser: body, memory: r, fairKey: fairKey, interrupt: interrupt, grewAt: r.now()}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.arriving[b] = true
	return b
}

func (b *countedBody) Read(p []byte) (int, error) {
	if err := b.count(0); err != nil {
		return 0, err
	}
	n, err := b.ReadCloser.Read(p)
	if err := b.count(n); err != nil {
		return 0, err
	}
	return n, err
}

// count takes memory for more of the upload.
func (b *countedBody) count(bytes int) error {
	r := b.memory
	r.mu.Lock()
	defer r.mu.Unlock()
	b.read += int64(bytes)
	if more := (b.read/memoryStep+1)*memoryStep - b.held; more > 0 && !b.evicted {
		b.grewAt = r.now()
		r.hold(b, more)
		for r.free < 0 {
			r.evict(b)
		}
	}
	if b.evicted {
		return errUploadEvicted
	}
	return nil
}

func (r *uploadMemory) hold(b *countedBody, bytes int64) {
	b.held, r.free = b.held+bytes, r.free-bytes
	if r.byCaller[b.fairKey] += bytes; r.byCaller[b.fairKey] == 0 {
		delete(r.byCaller, b.fairKey)
	}
}

// evict frees the memory of the upload that least deserves it, which may be the one that is asking.
func (r *uploadMemory) evict(asking *countedBody) {
	now, worst := r.now(), asking
	stall := func(b *countedBody) time.Duration { return min(now.Sub(b.grewAt)/stallTime, 1) }
	for b := range r.arriving {
		if cmp.Or(cmp.Compare(stall(b), stall(worst)), cmp.Compare(r.byCaller[b.fairKey], r.byCaller[worst.fairKey]),
			cmp.Compare(b.held, worst.held)) > 0 {
			worst = b
		}
	}
	worst.evicted = true
	r.hold(worst, -worst.held)
	delete(r.arriving, worst)
	if worst != asking {
		worst.interrupt()
	}
}

// pin keeps an upload from being evicted by another, unless it just has been.
func (b *countedBody) pin() error {
	b.memory.mu.Lock()
	delete(b.memory.arriving, b)
	b.memory.mu.Unlock()
	return b.count(0)
}

// release gives the memory back, once the files are stored or refused.
func (b *countedBody) release() {
	b.memory.mu.Lock()
	defer b.memory.mu.Unlock()
	b.memory.hold(b, -b.held)
	delete(b.memory.arriving, b)
}
