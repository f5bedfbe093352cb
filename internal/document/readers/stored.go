package readers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// Encode returns a document's readings as they are stored: an object with a list for each kind.
func (l List) Encode() ([]byte, error) {
	lists := map[string][]Content{}
	for _, reading := range l {
		name := table[rowOf(reading.Kind)].listName
		lists[name] = append(lists[name], reading.Content)
	}
	return json.Marshal(lists)
}

// Decode returns the readings that were stored under a Version.
func Decode(body []byte, version int) (all List, err error) {
	err = eachList(body, func(r reader, from *json.Decoder) error {
		contents, err := r.decode(from)
		all = Join(all, r.list(contents, version))
		return err
	})
	return all, err
}

// AddRaw adds the stored readings to those of their kinds, undecoded, so that one by an earlier release loses nothing.
func AddRaw(byKind map[Kind][]json.RawMessage, body []byte) error {
	return eachList(body, func(r reader, from *json.Decoder) error {
		var list []json.RawMessage
		err := from.Decode(&list)
		byKind[r.kind] = append(byKind[r.kind], list...)
		return err
	})
}

func eachList(body []byte, take func(reader, *json.Decoder) error) error {
	from := json.NewDecoder(bytes.NewReader(body))
	// Format version 1 stored the list of registries alone.
	if bytes.HasPrefix(body, []byte("[")) {
		return take(table[0], from)
	}
	_, err := from.Token()
	for err == nil && from.More() {
		name, _ := from.Token() // One that fails is no reader's name.
		row := slices.IndexFunc(table, func(r reader) bool { return r.listName == name })
		if row < 0 {
			return fmt.Errorf("no reader is known for the stored %v: run a newer deedcheck", name)
		}
		err = take(table[row], from)
	}
	if err == nil {
		_, err = from.Token()
	}
	return err
}

func decodeAll[T any, P pointerTo[T]](from *json.Decoder) ([]Content, error) {
	var values []T
	err := from.Decode(&values)
	return contentsOf[T, P](values), err
}
