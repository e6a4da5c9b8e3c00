package endtoend_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"docket/cli"
)

// A batch is one process that runs many command lines in turn, for a test that has thousands.
type batch struct {
	w       *workspace
	lines   *json.Encoder
	results *json.Decoder
}

type batchResult struct {
	Code int
	// Output has both streams.
	Output []byte
}

// A sharedOutput takes what a command and the programs that it starts print.
type sharedOutput struct {
	sync.Mutex
	data []byte
}

func (o *sharedOutput) Write(data []byte) (int, error) {
	o.Lock()
	defer o.Unlock()
	o.data = append(o.data, data...)
	return len(data), nil
}

func batchMain() {
	lines, results := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var output sharedOutput
		system := cli.System{Environ: os.Environ(), In: strings.NewReader(""), Out: &output, Err: &output}
		if lines.Decode(&system.Args) != nil {
			return
		}
		code := cli.Run(context.Background(), system)
		if results.Encode(batchResult{code, output.data}) != nil {
			return
		}
	}
}

func (w *workspace) batch(env ...string) batch {
	w.t.Helper()
	process := exec.Command("docket-batch")
	process.Dir, process.Env, process.Stderr = w.dir, slices.Concat(w.command().Env, env), os.Stderr
	in, err := process.StdinPipe()
	w.check(err)
	out, err := process.StdoutPipe()
	w.check(err)
	w.check(process.Start())
	w.t.Cleanup(func() {
		w.check(in.Close())
		w.check(process.Wait())
	})
	return batch{w, json.NewEncoder(in), json.NewDecoder(out)}
}

// try runs one command, and returns its exit code and all that it printed.
func (b batch) try(args ...string) (int, string) {
	b.w.t.Helper()
	var result batchResult
	b.w.check(b.lines.Encode(args))
	b.w.check(b.results.Decode(&result))
	return result.Code, string(result.Output)
}
