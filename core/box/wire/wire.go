// Package wire carries messages, and open files with them, between Docket's own processes.
package wire

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"sync"
)

// Words are strings that keep every byte in JSON, as arguments and file names must.
type Words []string

// MarshalJSON writes each word in base64.
func (w Words) MarshalJSON() ([]byte, error) {
	raw := make([][]byte, len(w))
	for i, word := range w {
		raw[i] = []byte(word)
	}
	return json.Marshal(raw)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (w *Words) UnmarshalJSON(data []byte) error {
	var raw [][]byte
	err := json.Unmarshal(data, &raw)
	for _, word := range raw {
		*w = append(*w, string(word))
	}
	return err
}

// A Text is one string that keeps every byte in JSON.
type Text string

// MarshalJSON writes it in base64.
func (t Text) MarshalJSON() ([]byte, error) { return json.Marshal([]byte(t)) }

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Text) UnmarshalJSON(data []byte) error {
	var raw []byte
	err := json.Unmarshal(data, &raw)
	*t = Text(raw)
	return err
}

// The most that one message holds.
const mostBytes, mostFiles = 32 << 20, 3

// A Conn carries messages of one type. Any goroutine may send, and one at a time may receive.
type Conn[Message any] struct {
	*net.UnixConn
	sending sync.Mutex
}

// Adopt makes a Conn of a socket, and closes the file.
func Adopt[Message any](socket *os.File) (*Conn[Message], error) {
	defer socket.Close()
	conn, err := net.FileConn(socket)
	if local, ok := conn.(*net.UnixConn); ok {
		return &Conn[Message]{UnixConn: local}, nil
	}
	return nil, errors.Join(errors.New("this is not a local socket"), err)
}

// Send sends a message. The files stay the caller's to close.
func (c *Conn[Message]) Send(message Message, files ...*os.File) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	c.sending.Lock()
	defer c.sending.Unlock()
	if _, _, err := c.WriteMsgUnix(binary.BigEndian.AppendUint32(nil, uint32(len(data))), rights(files), nil); err != nil {
		return err
	}
	_, err = c.Write(data)
	return err
}

// Receive returns the next message, and the files that came with it.
func (c *Conn[Message]) Receive() (message Message, files []*os.File, err error) {
	head, control := make([]byte, 4), make([]byte, 32+4*mostFiles)
	n, controlled, _, _, err := c.ReadMsgUnix(head, control)
	if err != nil {
		return message, nil, err
	}
	files = filesIn(control[:controlled])
	if _, err := io.ReadFull(c, head[n:]); err != nil {
		return message, files, err
	}
	size := binary.BigEndian.Uint32(head)
	if size > mostBytes {
		return message, files, errors.New("a message is too long")
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(c, data); err != nil {
		return message, files, err
	}
	err = json.Unmarshal(data, &message)
	return message, files, err
}
