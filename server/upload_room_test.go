package server

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/semaphore"
)

func TestAnUploadOfTheUsualSizeNeedsNoRoom(t *testing.T) {
	readWithNoRoom := func(size int) error {
		_, err := io.ReadAll(&countedBody{
			ReadCloser: io.NopCloser(bytes.NewReader(make([]byte, size))), room: semaphore.NewWeighted(0),
		})
		return err
	}
	require.NoError(t, readWithNoRoom(512<<10))
	require.ErrorIs(t, readWithNoRoom(512<<10+1), errNoUploadRoom)
}
