// Package private keeps SQLite's files from the machine's other users.
package private

import (
	"errors"
	"io/fs"
	"os"
)

// Database makes a database's file if there is none, and leaves it and its logs to their owner alone. SQLite gives
// the logs that it makes later the file's own mode.
func Database(path string) error {
	// Opening a file that exists would, on closing it, drop the locks that this process has on it.
	if made, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		return made.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		// A file of another user's, who has let this one in, is theirs to decide on.
		err := os.Chmod(path+suffix, 0o600)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}
