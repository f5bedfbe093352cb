package server

import (
	"errors"
	"io"

	"golang.org/x/sync/semaphore"
)

// Uploads are held in memory, so a gateway takes only so many bytes of them at once.
const (
	uploadRoomBytes = 4 * maxUploadBytes
	// The start of an upload takes no room, so that large files never keep out a registry as downloaded.
	freeUploadBytes = 512 << 10
)

var errNoUploadRoom = errors.New("no room for the upload")

// countedBody takes room as its bytes arrive, so a sender that declares much and then stalls holds none.
// It fails rather than wait for more: uploads that each hold a part would wait for each other.
type countedBody struct {
	io.ReadCloser
	room       *semaphore.Weighted
	read, held int64
}

func (b *countedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err := b.count(n); err != nil {
		return 0, err
	}
	return n, err
}

// count takes room for more of the upload.
func (b *countedBody) count(bytes int) error {
	b.read += int64(bytes)
	if more := b.read - freeUploadBytes - b.held; more > 0 {
		if !b.room.TryAcquire(more) {
			return errNoUploadRoom
		}
		b.held += more
	}
	return nil
}

// release gives the room back, once the files are stored or refused.
func (b *countedBody) release() {
	b.room.Release(b.held)
	b.held = 0
}
