// Package clients knows where agents' clients keep their project settings, and adds
// Docket to them without disturbing what is there.
package clients

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"docket/parsers/charset"

	"github.com/natefinch/atomic"
	"github.com/pelletier/go-toml/v2"
)

// A Client is a program that runs an agent.
type Client struct {
	// Name is its word in `docket setup`, and its agent's name.
	Name, Title string
	// File holds its MCP servers, from the project's root, under the key Servers.
	File, Servers string
	// Folder is its variable for the project's root, where it may start a server elsewhere.
	Folder string
	// Next is what the person does after the setup.
	Next string
}

// All returns the clients.
func All() []Client {
	return []Client{
		{"claude", "Claude Code", ".mcp.json", "mcpServers", "", "Start `claude` in this folder, and allow the docket server when it asks."},
		{"codex", "Codex CLI", ".codex/config.toml", "mcp_servers", "", "Start `codex` in this folder. It reads this file only in a project that you have trusted."},
		{"cursor", "Cursor", ".cursor/mcp.json", "mcpServers", "${workspaceFolder}", "Open this folder in Cursor, and turn the docket server on in its MCP settings."},
		{"vscode", "VS Code", ".vscode/mcp.json", "servers", "${workspaceFolder}", "Open this folder in VS Code, and start the docket server from \"MCP: List Servers\"."},
		{"gemini", "Gemini CLI", ".gemini/settings.json", "mcpServers", "", "Start `gemini` in this folder."},
	}
}

// An Entry is how a client starts Docket's server.
type Entry struct {
	Type    string   `json:"type,omitempty"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

// Entry returns the client's, for a program that is called by a name or a path.
func (c Client) Entry(program string) Entry {
	entry := Entry{Command: program, Args: []string{"mcp", "--as", c.Name}}
	if c.Folder != "" {
		entry.Type, entry.Args = "stdio", append(entry.Args, "-C", c.Folder)
	}
	return entry
}

// AddServer returns the client's settings with a server called docket. If they have
// one already, they come back as they are.
func (c Client) AddServer(settings []byte, entry Entry) ([]byte, error) {
	if !strings.HasSuffix(c.File, ".toml") {
		return AddJSON(settings, []string{c.Servers, "docket"}, entry)
	}
	has := func(settings []byte) (bool, error) {
		var known struct {
			Servers struct {
				Docket *struct{} `toml:"docket"`
			} `toml:"mcp_servers"`
		}
		err := toml.Unmarshal(settings, &known)
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := bad.Position()
			err = fmt.Errorf("line %d: %w", line, err)
		}
		return known.Servers.Docket != nil, err
	}
	if there, err := has(settings); there || err != nil {
		return settings, err
	}
	// A JSON string, or list of them, is one in TOML too.
	command, _ := json.Marshal(entry.Command)
	args, _ := json.Marshal(entry.Args)
	table := fmt.Sprintf("[mcp_servers.docket]\ncommand = %s\nargs = %s\n", command, args)
	if len(settings) > 0 {
		table = "\n" + table
		if !bytes.HasSuffix(settings, []byte("\n")) {
			table = "\n" + table
		}
	}
	merged := append(bytes.Clone(settings), inLineEndingsOf(settings, table)...)
	if there, err := has(merged); !there || err != nil {
		return nil, errors.New("its mcp_servers is written in a way that a table cannot be added to")
	}
	return merged, nil
}

func inLineEndingsOf(settings []byte, text string) string {
	if bytes.Contains(settings, []byte("\r\n")) {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// Rewrite passes a file's text, or none, through a change, and replaces the file in
// one step, in the encoding that it had, if they differ. It reports whether they did.
func Rewrite(path string, change func([]byte) ([]byte, error)) (bool, error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	next, err := change(charset.Decode(old))
	if err == nil {
		next, err = charset.EncodeLike(old, next)
	}
	if err != nil {
		return false, fmt.Errorf("%s is left as it was: %w", path, err)
	}
	if bytes.Equal(old, next) {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(next)); err != nil || old != nil {
		return err == nil, err
	}
	return true, os.Chmod(path, 0o644) // A file that was there keeps its mode, and a new one would be private.
}
