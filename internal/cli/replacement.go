package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// replacement is a file that takes another's place only once it is whole.
type replacement struct {
	*os.File
	// target is empty for a device or a pipe, which is written to directly.
	target string
}

func replace(path string) (*replacement, error) {
	resolved, _ := filepath.EvalSymlinks(path) // It fails if there is no file yet.
	target, mode := cmp.Or(resolved, path), fs.FileMode(0o666)
	// Opening it now also finds that Excel holds it, before any work is done.
	switch old, err := os.OpenFile(path, os.O_WRONLY, 0); {
	case err == nil:
		info, err := old.Stat()
		if err != nil || !info.Mode().IsRegular() {
			return &replacement{File: old}, err
		}
		mode, _ = info.Mode().Perm(), old.Close()
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}
	file, err := os.OpenFile(target+"."+rand.Text()[:6]+".partial", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return &replacement{file, target}, err
}

// finish puts it in its place, or unless keep is set discards it.
func (r *replacement) finish(keep bool) error {
	if r.target == "" {
		return r.Close()
	}
	defer os.Remove(r.Name())
	if err := errors.Join(r.Sync(), r.Close()); err != nil || !keep {
		return err
	}
	return os.Rename(r.Name(), r.target)
}
