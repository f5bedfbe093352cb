// Package keyring keeps an operator's encryption keys in a file, as a Tink keyset of AES-256-GCM keys. The newest
// encrypts, and any of them decrypts.
package keyring

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/tink-crypto/tink-go/v2/aead"
	"github.com/tink-crypto/tink-go/v2/insecurecleartextkeyset"
	"github.com/tink-crypto/tink-go/v2/keyset"
	"github.com/tink-crypto/tink-go/v2/tink"
)

// Ring is the keys of one file.
type Ring struct {
	tink.AEAD
	path   string
	handle *keyset.Handle
}

// Load reads a file of keys.
func Load(path string) (*Ring, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := &Ring{path: path}
	if r.handle, err = insecurecleartextkeyset.Read(keyset.NewJSONReader(bytes.NewReader(content))); err == nil {
		r.AEAD, err = aead.New(r.handle)
	}
	if err != nil {
		// The cause could quote a key.
		return nil, fmt.Errorf("%s is not a file that deedcheck encryption new-key wrote", path)
	}
	return r, nil
}

// AddKey gives a file a new key to encrypt with, and makes the file if there is none.
func AddKey(path string) (id uint32, err error) {
	manager := keyset.NewManager()
	if known, err := Load(path); err == nil {
		manager = keyset.NewManagerFromHandle(known.handle)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	if id, err = manager.Add(aead.AES256GCMKeyTemplate()); err == nil {
		err = manager.SetPrimary(id)
	}
	if err != nil {
		return 0, err
	}
	return id, save(manager, path)
}

// Retire leaves only the newest key in the file. It returns the path of a copy that has them all, for old backups.
func (r *Ring) Retire() (kept string, err error) {
	manager := keyset.NewManagerFromHandle(r.handle)
	kept = fmt.Sprint(r.path, ".until-", r.Newest())
	err = save(manager, kept)
	for _, id := range r.IDs() {
		if err == nil && id != r.Newest() {
			err = manager.Delete(id)
		}
	}
	if err != nil {
		return "", err
	}
	return kept, save(manager, r.path)
}

// save replaces the file in one step: half of one would lose everything.
func save(manager *keyset.Manager, path string) error {
	handle, err := manager.Handle()
	if err != nil {
		return err
	}
	next, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(next.Name())
	err = insecurecleartextkeyset.Write(handle, keyset.NewJSONWriter(next))
	if err := errors.Join(err, next.Sync(), next.Close()); err != nil {
		return err
	}
	return os.Rename(next.Name(), path)
}

// Newest returns the ID of the key that encrypts.
func (r *Ring) Newest() uint32 { return r.handle.KeysetInfo().GetPrimaryKeyId() }

// IDs returns those of all the keys; none for a nil Ring.
func (r *Ring) IDs() (ids []uint32) {
	if r == nil {
		return nil
	}
	for _, key := range r.handle.KeysetInfo().GetKeyInfo() {
		ids = append(ids, key.GetKeyId())
	}
	return ids
}

// IsUnderNewest goes by the prefix that Tink gives a ciphertext: a 1, and its key's ID.
func (r *Ring) IsUnderNewest(ciphertext []byte) bool {
	return bytes.HasPrefix(ciphertext, binary.BigEndian.AppendUint32([]byte{1}, r.Newest()))
}
