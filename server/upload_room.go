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
	uploadRoomBytes = 2*maxUploadBytes + 16<<20
	// roomStep is what an upload takes at a time. Its first pays for its connection and buffers.
	roomStep = 64 << 10
	// An upload that has not filled a step in stallTime is stalled. That is slower than any phone with a signal.
	stallTime = 2 * time.Second
)

const uploadsBusy = "UPLOADS_BUSY"

var errNoUploadRoom = errors.New("no room for the upload")

// uploadRoom holds the uploads in memory. When it is full, one that is still arriving or waiting is turned
// out: a stalled one, or else the largest of the caller who holds the most. To wait for room would not do, since
// uploads that each hold a part would wait for each other.
type uploadRoom struct {
	mu       sync.Mutex
	free     int64
	byCaller map[string]int64
	arriving map[*countedBody]bool
}

func newUploadRoom(bytes int64) *uploadRoom {
	return &uploadRoom{free: bytes, byCaller: map[string]int64{}, arriving: map[*countedBody]bool{}}
}

// countedBody takes room as its bytes arrive, so a sender that declares much and then stalls holds little.
type countedBody struct {
	io.ReadCloser
	room    *uploadRoom
	fairKey string
	// interrupt ends its wait, for bytes or for its turn.
	interrupt func()
	read      int64

	// These are guarded by the room's lock.
	held      int64
	grewAt    time.Time
	turnedOut bool
}

// admit returns a body that takes room until it is released.
func (r *uploadRoom) admit(body io.ReadCloser, fairKey string, interrupt func()) *countedBody {
	b := &countedBody{ReadCloser: body, room: r, fairKey: fairKey, interrupt: interrupt, grewAt: time.Now()}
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

// count takes room for more of the upload.
func (b *countedBody) count(bytes int) error {
	r := b.room
	r.mu.Lock()
	defer r.mu.Unlock()
	b.read += int64(bytes)
	if more := (b.read/roomStep+1)*roomStep - b.held; more > 0 && !b.turnedOut {
		b.grewAt = time.Now()
		r.hold(b, more)
		for r.free < 0 {
			r.turnOut(b)
		}
	}
	if b.turnedOut {
		return errNoUploadRoom
	}
	return nil
}

func (r *uploadRoom) hold(b *countedBody, bytes int64) {
	b.held, r.free = b.held+bytes, r.free-bytes
	if r.byCaller[b.fairKey] += bytes; r.byCaller[b.fairKey] == 0 {
		delete(r.byCaller, b.fairKey)
	}
}

// turnOut frees the room of the upload that least deserves it, which may be the one that is asking.
func (r *uploadRoom) turnOut(asking *countedBody) {
	now, worst := time.Now(), asking
	stall := func(b *countedBody) time.Duration { return min(now.Sub(b.grewAt)/stallTime, 1) }
	for b := range r.arriving {
		if cmp.Or(cmp.Compare(stall(b), stall(worst)), cmp.Compare(r.byCaller[b.fairKey], r.byCaller[worst.fairKey]),
			cmp.Compare(b.held, worst.held)) > 0 {
			worst = b
		}
	}
	worst.turnedOut = true
	r.hold(worst, -worst.held)
	delete(r.arriving, worst)
	if worst != asking {
		worst.interrupt()
	}
}

// settle keeps an upload from being turned out by another, unless it just has been.
func (b *countedBody) settle() error {
	b.room.mu.Lock()
	delete(b.room.arriving, b)
	b.room.mu.Unlock()
	return b.count(0)
}

// release gives the room back, once the files are stored or refused.
func (b *countedBody) release() {
	b.room.mu.Lock()
	defer b.room.mu.Unlock()
	b.room.hold(b, -b.held)
	delete(b.room.arriving, b)
}
