package store

import (
	"bytes"
	"database/sql"
	"database/sql/driver"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
)

// sealed wraps an argument or a scan target whose column is encrypted if there are keys. The column must be in
// sealedColumns.
func (s *Store) sealed(field any) any {
	if s.keys == nil {
		return field
	}
	return sealedField{s, field}
}

type sealedField struct {
	store *Store
	field any
}

func (f sealedField) Value() (driver.Value, error) {
	plain, err := driver.DefaultParameterConverter.ConvertValue(f.field)
	if err != nil {
		return nil, err
	}
	return f.store.seal(plain)
}

func (f sealedField) Scan(column any) error {
	plain, err := f.store.unseal(column)
	if err != nil {
		return err
	}
	switch field := f.field.(type) {
	case sql.Scanner:
		return field.Scan(plain)
	case *string:
		return scanNullable(plain, field)
	case **string:
		return scanNullable(plain, field)
	case *[]byte:
		return scanNullable(plain, field)
	}
	return fmt.Errorf("a %T cannot be decrypted into", f.field)
}

func scanNullable[T any](column any, into *T) error {
	var value sql.Null[T]
	err := value.Scan(column)
	*into = value.V
	return err
}

// seal keeps text as text, bytes as bytes, and nothing as nothing.
func (s *Store) seal(column any) (any, error) {
	if isBlank(column) {
		return column, nil
	}
	if !s.maySeal {
		return nil, errors.New("the newest encryption key is not in use yet: restart the service with it first")
	}
	if text, ok := column.(string); ok {
		ciphertext, err := s.keys.Encrypt([]byte(text), nil)
		return s.sealMark + base64.StdEncoding.EncodeToString(ciphertext), err
	}
	ciphertext, err := s.keys.Encrypt(column.([]byte), nil)
	return append([]byte(s.sealMark), ciphertext...), err
}

func isBlank(column any) bool {
	text, _ := column.(string)
	content, _ := column.([]byte)
	return len(text)+len(content) == 0
}

// unseal passes on what was stored before there were keys.
func (s *Store) unseal(column any) (any, error) {
	ciphertext, isSealed := s.ciphertextOf(column)
	if !isSealed {
		return column, nil
	}
	plain, err := s.keys.Decrypt(ciphertext, nil)
	if err != nil {
		return nil, fmt.Errorf("it is damaged, or under a key that this process lacks: %w", err)
	}
	if _, isText := column.(string); isText {
		return string(plain), nil
	}
	return plain, nil
}

func (s *Store) ciphertextOf(column any) (ciphertext []byte, isSealed bool) {
	text, _ := column.(string)
	if encoded, isSealed := strings.CutPrefix(text, s.sealMark); isSealed {
		ciphertext, _ = base64.StdEncoding.DecodeString(encoded) // Damage shows when it is decrypted.
		return ciphertext, true
	}
	content, _ := column.([]byte)
	return bytes.CutPrefix(content, []byte(s.sealMark))
}
