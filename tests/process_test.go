package tests

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// running is a game in the background, whose output is read as it comes.
type running struct {
	t       *testing.T
	command *exec.Cmd
	stdout  *bufio.Reader
	stderr  bytes.Buffer
}

func startProcess(t *testing.T, command *exec.Cmd) *running {
	t.Helper()
	r := &running{t: t, command: command}
	command.Stderr = &r.stderr
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	r.stdout = bufio.NewReader(stdout)
	return r
}

// await reads lines until one starts with prefix, and returns it.
func (r *running) await(prefix string) string {
	r.t.Helper()
	for {
		line, err := r.stdout.ReadString('\n')
		if strings.HasPrefix(line, prefix) {
			return strings.TrimSpace(line)
		}
		if err != nil {
			r.t.Fatalf("the game ended before it printed %q:\n%s", prefix, r.wait().stderr)
		}
	}
}

// signal sends a signal and waits for the end.
func (r *running) signal(signal os.Signal) result {
	r.t.Helper()
	if err := r.command.Process.Signal(signal); err != nil {
		r.t.Fatal(err)
	}
	return r.wait()
}

// wait returns how the game ended, with the output that was not yet read.
func (r *running) wait() result {
	rest, _ := io.ReadAll(r.stdout)
	_ = r.command.Wait() // the exit status says it all
	return result{string(rest), r.stderr.String(), r.command.ProcessState.ExitCode()}
}
