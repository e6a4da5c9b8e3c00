//go:build unix

// Screenshot runs a command in a terminal, presses keys, and saves a picture of
// the screen. The README's picture is made by:
//
//	go run ./.ci/screenshot -out docs/screen.png -keys '\r ]' go run . demo
//
// A PNG needs rsvg-convert and the font DejaVu Sans Mono; an SVG needs neither.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/color"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

func main() {
	out := flag.String("out", "screen.png", "the picture's `FILE`, PNG or SVG")
	width, height := flag.Int("width", 132, "columns"), flag.Int("height", 30, "rows")
	keys := flag.String("keys", "", "keys to press, with a space between presses and Go's escapes in them")
	light := flag.Bool("light", false, "use a white background")
	flag.Parse()
	look := colours{ink: color.RGBA{0xd8, 0xdc, 0xe2, 0xff}, paper: color.RGBA{0x16, 0x18, 0x1d, 0xff}}
	if *light {
		look = colours{ink: color.RGBA{0x20, 0x22, 0x26, 0xff}, paper: color.White}
	}
	screen := &screen{Emulator: vt.NewEmulator(*width, *height), drawn: make(chan struct{}, 1)}
	screen.SetBackgroundColor(look.paper)
	if err := screen.shoot(flag.Args(), strings.Fields(*keys), look, *out); err != nil {
		fmt.Fprintln(os.Stderr, "screenshot:", err)
		os.Exit(1)
	}
}

type screen struct {
	*vt.Emulator
	mu    sync.Mutex
	drawn chan struct{}
}

func (s *screen) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.drawn <- struct{}{}:
	default:
	}
	return s.Emulator.Write(data)
}

// settle returns once nothing has been drawn for a moment.
func (s *screen) settle() {
	const quiet, longest = 500 * time.Millisecond, 5 * time.Second
	for end := time.Now().Add(longest); time.Now().Before(end); {
		select {
		case <-s.drawn:
		case <-time.After(quiet):
			return
		}
	}
}

func (s *screen) shoot(args, keys []string, look colours, out string) error {
	if len(args) == 0 {
		return fmt.Errorf("name a command to run")
	}
	command := exec.Command(args[0], args[1:]...)
	command.Env = append(os.Environ(), "TERM=xterm-256color", "COLORTERM=truecolor", "TMUX=", "USER=reviewer")
	file, err := pty.StartWithSize(command, &pty.Winsize{Cols: uint16(s.Width()), Rows: uint16(s.Height())})
	if err != nil {
		return err
	}
	defer func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGINT)
		_ = command.Wait()
	}()
	go func() { _, _ = io.Copy(file, s.Emulator) }()
	go func() { _, _ = io.Copy(s, file) }()
	<-s.drawn
	s.settle()
	for _, key := range keys {
		if key, err = strconv.Unquote(`"` + key + `"`); err != nil {
			return fmt.Errorf("read the keys: %w", err)
		}
		if _, err := io.WriteString(file, key); err != nil {
			return err
		}
		s.settle()
	}
	s.mu.Lock()
	picture := drawSVG(s.Emulator, look)
	s.mu.Unlock()
	if strings.HasSuffix(out, ".svg") {
		return os.WriteFile(out, picture, 0o666)
	}
	convert := exec.Command("rsvg-convert", "-o", out)
	convert.Stdin, convert.Stderr = bytes.NewReader(picture), os.Stderr
	return convert.Run()
}
