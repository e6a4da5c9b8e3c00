package hooks

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"docket/cli/mcp"
	"docket/core"
)

// ownServer is what `docket setup` calls Docket's MCP server.
const ownServer = "docket"

// fitsOwnTool reports whether Docket's server has a tool of that name, which takes those
// arguments. It tells Docket's calls from others where a client names no server.
func fitsOwnTool(ctx context.Context, name string, args []byte) bool {
	const ask = `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`
	var out bytes.Buffer
	var reply struct {
		Result struct {
			Tools []struct {
				Name   string `json:"name"`
				Schema struct {
					Properties map[string]json.RawMessage `json:"properties"`
				} `json:"inputSchema"`
			} `json:"tools"`
		} `json:"result"`
	}
	var given map[string]json.RawMessage
	if len(args) > 0 && json.Unmarshal(args, &given) != nil ||
		(mcp.Server{}).ServeStdio(ctx, core.Actor{}, strings.NewReader(ask+"\n"), &out) != nil || json.Unmarshal(out.Bytes(), &reply) != nil {
		return false
	}
	for _, tool := range reply.Result.Tools {
		if tool.Name != name {
			continue
		}
		for key := range given {
			if tool.Schema.Properties[key] == nil {
				return false
			}
		}
		return true
	}
	return false
}
