// Package config reads docket.toml, the workspace's settings.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"docket/core/tomlfile"
	"docket/parsers/charset"

	"github.com/pelletier/go-toml/v2"
)

// File is the name of the settings file, at the workspace's root.
const File = "docket.toml"

// Config is the workspace's settings. All of them are optional.
type Config struct {
	Evidence Evidence `toml:"evidence"`
	Checks   []Check  `toml:"check"`
	Read     Read     `toml:"read"`
	Rooms    Rooms    `toml:"rooms"`
	Gate     Gate     `toml:"gate"`
	// Encodings is filled in apart, since the order of its lines counts.
	Encodings Encodings `toml:"-"`
}

// Gate says how tool calls are judged.
type Gate struct {
	// Policy is the policy file, from the workspace's root.
	Policy string `toml:"policy"`
	// GrantTTL is how long an approved call may wait to be made.
	GrantTTL Duration `toml:"grant_ttl"`
}

// Evidence says how citations are judged.
type Evidence struct {
	// Strict makes any change to a cited file block approval.
	Strict bool `toml:"strict"`
}

// Load reads the settings of the workspace at root.
func Load(root string) (Config, error) {
	data, err := os.ReadFile(filepath.Join(root, File))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Config{}, err
	}
	return Parse(data)
}

// Parse reads settings. An unknown key is an error that names its line.
func Parse(data []byte) (Config, error) {
	config := Config{Gate: Gate{Policy: "policy.toml", GrantTTL: Duration{30 * time.Minute}}}
	config.Rooms = Rooms{ForceAfter: 2, DraftTTL: Duration{24 * time.Hour}}
	if len(data) == 0 {
		return config, nil
	}
	data = charset.Decode(data)
	written := struct {
		*Config
		Encodings map[string]string `toml:"encodings"`
	}{Config: &config}
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&written)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return config, fmt.Errorf("%s line %d: unknown key %q", File, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		complaint := withoutGoTypes(strings.TrimPrefix(bad.Error(), "toml: "))
		if advice := tomlfile.PasteAdvice(data, line); advice != "" {
			complaint += ". " + advice
		}
		return config, fmt.Errorf("%s line %d: %s", File, line, complaint)
	}
	err = cmp.Or(err, config.Rooms.check(), config.Read.check(), checkChecks(config.Checks))
	if bad, ok := errors.AsType[valueError](err); ok && bad.value != "" {
		if at := bytes.LastIndex(data, []byte(bad.value)); at >= 0 {
			return config, fmt.Errorf("%s line %d: %w", File, 1+bytes.Count(data[:at], []byte("\n")), err)
		}
	}
	if err != nil {
		return config, fmt.Errorf("%s: %w", File, err)
	}
	config.Encodings, err = parseEncodings(written.Encodings, data)
	return config, err
}

// withoutGoTypes takes Go's types out of the decoder's complaint about a value's kind.
func withoutGoTypes(complaint string) string {
	if match := regexp.MustCompile(`^cannot (?:decode|store) TOML (\w+)`).FindStringSubmatch(complaint); match != nil {
		return "this key does not take that kind of value (" + match[1] + "). The manual's page on commands shows each setting"
	}
	return complaint
}

// A valueError is a value that is well formed, and makes no sense.
type valueError struct{ value, message string }

func (e valueError) Error() string { return e.message }
