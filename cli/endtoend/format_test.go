//go:build unix

package endtoend_test

import (
	"cmp"
	"encoding"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"docket/core/stored"

	bolt "go.etcd.io/bbolt"
)

// tableTypes gives the type of the values in each table, by the table's name.
func tableTypes() map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for _, table := range stored.Tables() {
		name, value := table.Schema()
		types[name] = value
	}
	return types
}

// storedFields calls add with the path and JSON type of a value, and of all that it can hold.
// Within has the structs around it, so that a type which holds itself ends.
func storedFields(path string, value reflect.Type, within []reflect.Type, add func(string)) {
	pointer := reflect.PointerTo(value)
	switch kind := value.Kind(); {
	case kind == reflect.Pointer:
		storedFields(path, value.Elem(), within, add)
	case pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()), kind == reflect.String:
		add(path + " string")
	case pointer.Implements(reflect.TypeFor[json.Marshaler]()), kind == reflect.Interface, slices.Contains(within, value):
		add(path + " json")
	case kind == reflect.Bool:
		add(path + " boolean")
	case kind == reflect.Slice && value.Elem().Kind() == reflect.Uint8:
		add(path + " bytes")
	case kind == reflect.Slice, kind == reflect.Array:
		storedFields(path+"[]", value.Elem(), within, add)
	case kind == reflect.Map:
		storedFields(path+".*", value.Elem(), within, add)
	case kind == reflect.Struct:
		for field := range value.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Anonymous && name == "" {
				storedFields(path, field.Type, append(within, value), add)
			} else if field.IsExported() && name != "-" {
				storedFields(path+"."+cmp.Or(name, field.Name), field.Type, append(within, value), add)
			}
		}
	default:
		add(path + " number")
	}
}

// holdToRecord fails unless has is exactly the lines of a file in testdata, but for those that
// mayGo. The record only grows: -update adds what is new, and takes nothing away.
func holdToRecord(t *testing.T, name string, has map[string]bool, mayGo func(line string) bool) {
	t.Helper()
	promised := strings.Split(strings.TrimSpace(repoFile(t, "testdata/"+name)), "\n")
	for _, line := range promised {
		if !has[line] && line != "" && !mayGo(line) {
			t.Errorf("this was promised, and is gone: %s", line)
		}
		delete(has, line)
	}
	if *update {
		all := slices.Sorted(slices.Values(slices.AppendSeq(promised, maps.Keys(has))))
		if err := os.WriteFile(filepath.Join("..", "..", "testdata", name), []byte(strings.TrimSpace(strings.Join(all, "\n"))+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if len(has) > 0 {
		t.Errorf("these are new. To promise them, run this test with -update:\n%s", strings.Join(slices.Sorted(maps.Keys(has)), "\n"))
	}
}

func TestNothingIsTakenFromTheStoredFormat(t *testing.T) {
	t.Parallel()
	has := map[string]bool{}
	for name, value := range tableTypes() {
		storedFields(name, value, nil, func(line string) { has[line] = true })
	}
	holdToRecord(t, "stores/fields.txt", has, func(string) bool { return false })
}

// rows reads the database with bbolt alone, so that nothing is recovered or expired first.
func (w *workspace) rows() map[string][][]byte {
	w.t.Helper()
	db, err := bolt.Open(w.path(".docket/docket.db"), 0, &bolt.Options{ReadOnly: true})
	w.check(err)
	defer db.Close()
	rows := map[string][][]byte{}
	w.check(db.View(func(tx *bolt.Tx) error {
		return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
			return bucket.ForEach(func(_, value []byte) error {
				rows[string(name)] = append(rows[string(name)], slices.Clone(value))
				return nil
			})
		})
	}))
	// These two are the store's own, and hold plain text.
	delete(rows, "meta")
	delete(rows, "counters")
	return rows
}
