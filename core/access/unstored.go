package access

import (
	"fmt"
	"io"
	"os"

	"docket/core/stored"
	"docket/parsers"
	"docket/store"
)

// WithheldIn is Withheld for a version that is not denied, and whose bytes need not be in the store.
func (f Filter) WithheldIn(v stored.Version, open func() (*os.File, error)) ([]string, error) {
	if !f.FiltersContent() {
		return nil, nil
	}
	settings, err := f.Workspace.Config()
	if err != nil {
		return nil, err
	}
	parsing := f.Workspace.ParsingOf(settings.Encodings, v.Path)
	return store.Cached(f.Workspace.Store, f.withheldKey(parsing, v), func() ([]string, error) {
		source, err := open()
		if err != nil {
			return nil, err
		}
		defer source.Close()
		info, err := source.Stat()
		if err != nil {
			return nil, err
		}
		var data []byte
		file, err := parsers.Load(v.Path, info.Size(), parsing, func() (_ []byte, err error) {
			data, err = io.ReadAll(source)
			return data, err
		})
		if err != nil {
			return nil, err
		}
		return f.Inspect(file, data), nil
	})
}

func (f Filter) withheldKey(parsing parsers.Options, v stored.Version) string {
	return store.Key("withheld", parsing.Parser(v.Path), string(v.Hash), fmt.Sprint(f.Read.Withhold, f.Read.Redact))
}
