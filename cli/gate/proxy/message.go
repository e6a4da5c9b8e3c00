package proxy

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"docket/core/policy/value"
	"docket/core/reply"
)

// JSON-RPC's codes.
const (
	codeParse    = -32700
	codeRequest  = -32600
	codeParams   = -32602
	codeInternal = -32603
)

// maxLine bounds what a client sends. It is well over the gate's limit on arguments,
// so that a call past that one is answered under its own id.
const maxLine = 64 << 20

// An object is a JSON object's members, as they were written.
type object map[string]json.RawMessage

// strictObject reads a JSON object. Programs differ over a key that is repeated, or
// that is one of the known ones in other letter case, so the server could see another
// call than the gate did. That is an error, beside which the members are still given.
func strictObject(data []byte, known ...string) (object, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return nil, errors.New("a JSON object was expected")
	}
	members := object{}
	var ambiguous error
	for decoder.More() {
		var member json.RawMessage
		token, err := decoder.Token()
		if err == nil {
			err = decoder.Decode(&member)
		}
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		if members[key] != nil {
			ambiguous = fmt.Errorf("the key %q is given twice", value.Clip(key, 80))
		}
		for _, name := range known {
			if key != name && strings.EqualFold(key, name) {
				ambiguous = fmt.Errorf("the key %q should be spelled %q", key, name)
			}
		}
		members[key] = member
	}
	return members, ambiguous
}

// parseLine reads a line from the client. An error comes with its JSON-RPC code.
func parseLine(line []byte) (object, int, error) {
	switch {
	case !utf8.Valid(line) || !json.Valid(line):
		return nil, codeParse, errors.New("the line is not JSON in UTF-8")
	case line[0] == '[':
		return nil, codeRequest, errors.New("a batch cannot be checked; send one message a line")
	}
	message, err := strictObject(line, "id", "method", "params")
	if method := message.text("method"); err == nil && method != methodCall && strings.EqualFold(method, methodCall) {
		err = fmt.Errorf("the method %q should be spelled %q", method, methodCall)
	} else if err == nil && message["method"] != nil && method == "" {
		err = errors.New("the method should be text")
	} else if err == nil && bytes.IndexByte(line, '\r') >= 0 {
		err = errors.New("the line has a carriage return in it, where some servers would split it")
	}
	return message, codeRequest, err
}

const methodCall = "tools/call"

// text returns a member that is a string, or "".
func (o object) text(key string) (text string) {
	_ = json.Unmarshal(o[key], &text)
	return text
}

// object returns a member that is an object, or nil.
func (o object) object(key string) (inner object) {
	_ = json.Unmarshal(o[key], &inner)
	return inner
}

// idKey is the same for every spelling of an id, and "" for what is not a string or a number.
func idKey(id json.RawMessage) string {
	parsed, err := value.Parse(id)
	if kind := value.KindOf(parsed); err != nil || kind != value.String && kind != value.Number {
		return ""
	}
	return string(value.JSON(parsed))
}

func quote(text string) []byte {
	quoted, _ := reply.Marshal(text) // A string always encodes.
	return quoted
}

func errorReply(id json.RawMessage, code int, why string) []byte {
	if idKey(id) == "" {
		id = []byte("null")
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`+"\n", id, code, quote("docket: "+why))
}

// failure is a tool's result that the model reads. It has no structured content, which
// a client would hold to the tool's own schema.
func (c *call) failure(text string) []byte {
	kind := ""
	if c.wantsResultType {
		kind = `"resultType":"complete",`
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":{%s"isError":true,"content":[{"type":"text","text":%s}]}}`+"\n", c.id, kind, quote(text))
}
