package toolcall

import (
	"encoding/json"
	"slices"
	"strings"
)

// CutShort reports whether the text of a failure says that no answer came, so that the
// call may have run all the same. A client or a gateway passes on a time-out only as text.
func CutShort(message string) bool {
	message = strings.ToLower(message)
	return slices.ContainsFunc([]string{
		"timed out", "timeout", "deadline exceeded", "connection closed", "connection reset", "transport closed", "socket hang up", "econnreset", "broken pipe",
		"aborted", "request cancel", "request was cancel", "context canceled", "error -32000", "error -32001",
	}, func(sign string) bool { return strings.Contains(message, sign) })
}

// MayHaveRun reports whether a JSON-RPC error leaves it open whether its call ran.
func MayHaveRun(failure []byte) bool {
	// The first two are the MCP libraries'. An internal error can come after the work as well as before.
	const closed, timedOut, cancelled, internal = -32000, -32001, -32800, -32603
	var e struct {
		Code    int    `json:"code"`
		Message string `json:"message"`
	}
	return json.Unmarshal(failure, &e) != nil || slices.Contains([]int{closed, timedOut, cancelled, internal}, e.Code) || CutShort(e.Message)
}
