// Package harness runs the real deedcheck binary for end-to-end tests, and talks to it as a user would.
package harness

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// Timeout bounds every wait. It is long because it only matters when a test is failing.
const Timeout = 2 * time.Minute

var building sync.Once

// Binary returns the path of deedcheck: the one that make built, or else one built now.
func Binary(t testing.TB) string {
	t.Helper()
	path := os.Getenv("DEEDCHECK_TEST_BINARY")
	if path == "" {
		path = filepath.Join(needs.Root(t), "bin", "deedcheck")
		building.Do(func() {
			output, err := exec.Command("make", "-C", needs.Root(t), "build").CombinedOutput()
			require.NoError(t, err, "%s", output)
		})
	}
	// This also ties Go's cache of test results to the binary.
	require.FileExists(t, path)
	return path
}

// Command returns a deedcheck command that the developer's own settings do not reach.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.Command(Binary(t), args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "DEEDCHECK_") })
	return command
}

// Process is a running program, killed when the test ends.
type Process struct {
	command *exec.Cmd
	exited  chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
	wrote  chan struct{}
}

// Start starts a command. If the test fails, its output is logged.
func Start(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	p := &Process{command: command, exited: make(chan struct{}), wrote: make(chan struct{}, 1)}
	command.Stdout, command.Stderr = p, p
	// A child that outlives its parent must not keep Wait waiting on the pipes.
	command.WaitDelay = time.Second
	require.NoError(t, command.Start())
	go func() {
		_ = command.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.Kill()
		if output := p.Output(); t.Failed() {
			t.Logf("%s printed:\n%s", command, output[max(0, len(output)-4000):])
		}
	})
	return p
}

// Write collects the program's output.
func (p *Process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case p.wrote <- struct{}{}:
	default:
	}
	return p.output.Write(data)
}

// Output returns all that the program has printed.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// PID returns the program's process ID.
func (p *Process) PID() int { return p.command.Process.Pid }

// Exited is closed when the program has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// AwaitOutput waits until the program has printed text.
func (p *Process) AwaitOutput(t testing.TB, text string) {
	t.Helper()
	timeout := time.After(Timeout)
	for !strings.Contains(p.Output(), text) {
		select {
		case <-p.wrote:
		case <-p.exited:
			require.Contains(t, p.Output(), text, "the program exited")
		case <-timeout:
			require.FailNow(t, "never printed", text)
		}
	}
}

// Kill is kill -9.
func (p *Process) Kill() {
	_ = p.command.Process.Kill()
	<-p.exited
}

// Stop sends SIGTERM and returns the exit code.
func (p *Process) Stop(t testing.TB) int {
	t.Helper()
	require.NoError(t, p.command.Process.Signal(syscall.SIGTERM))
	Await(t, p.exited, "the program to stop")
	return p.command.ProcessState.ExitCode()
}

// Await receives from a channel, or fails the test.
func Await[T any](t testing.TB, channel <-chan T, what string) T {
	t.Helper()
	select {
	case value := <-channel:
		return value
	case <-time.After(Timeout):
		require.FailNow(t, "gave up waiting for "+what)
		panic("unreachable")
	}
}

// Ports returns the first of 15 free ports in a row. They lie below the range that the system gives
// to outgoing connections, and a listener on the next one keeps other tests away from them.
func Ports(t testing.TB) int {
	t.Helper()
	const block = 16
	for range 100 {
		first := 20_000 + block*rand.IntN(700)
		guard, err := net.Listen("tcp", Address(first+block-1))
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = guard.Close() })
		if allFree(first, block-1) {
			return first
		}
	}
	require.FailNow(t, "no free ports")
	return 0
}

func allFree(first, count int) bool {
	for port := first; port < first+count; port++ {
		listener, err := net.Listen("tcp", Address(port))
		if err != nil || listener.Close() != nil {
			return false
		}
	}
	return true
}

// Address returns a port's address on loopback.
func Address(port int) string {
	return fmt.Sprintf("127.0.0.1:%d", port)
}
