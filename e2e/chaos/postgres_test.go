//go:build unix

package chaos

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

const appDatabase = "deedcheck"

// postgres is a cluster of the test's own.
type postgres struct {
	t        testing.TB
	process  *harness.Process
	bin, dir string
	port     int
	// owner is nil unless the test runs as root, which PostgreSQL refuses to.
	owner *syscall.Credential
}

func startPostgres(t testing.TB, port int) *postgres {
	bin, err := exec.Command(needs.Program(t, "pg_config"), "--bindir").Output()
	require.NoError(t, err)
	p := &postgres{t: t, bin: strings.TrimSpace(string(bin)), port: port}
	if _, err := os.Stat(filepath.Join(p.bin, "initdb")); err != nil {
		needs.Missing(t, "PostgreSQL's server programs in pg_config --bindir")
	}
	// Not t.TempDir, whose parent another user cannot enter.
	p.dir, err = os.MkdirTemp("", "deedcheck-postgres")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(p.dir) })
	if os.Getuid() == 0 {
		nobody, err := user.Lookup("nobody")
		require.NoError(t, err)
		uid, _ := strconv.Atoi(nobody.Uid)
		gid, _ := strconv.Atoi(nobody.Gid)
		p.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		require.NoError(t, os.Chown(p.dir, uid, gid))
	}

	run(t,
		p.serverCommand("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"))
	p.start()
	p.client("createdb", appDatabase)
	return p
}

func (p *postgres) serverCommand(program string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(p.bin, program), append([]string{"-D", p.dir}, args...)...)
	command.Dir, command.SysProcAttr = p.dir, &syscall.SysProcAttr{Credential: p.owner}
	return command
}

// client runs a program such as pg_dump against the cluster.
func (p *postgres) client(program string, args ...string) {
	p.t.Helper()
	where := []string{"--host=127.0.0.1", "--port=" + strconv.Itoa(p.port), "--username=postgres"}
	run(p.t, exec.Command(filepath.Join(p.bin, program), append(where, args...)...))
}

func (p *postgres) url(database string) string {
	return fmt.Sprintf("postgres://postgres@%s/%s?sslmode=disable", harness.Address(p.port), database)
}

func (p *postgres) start() {
	p.t.Helper()
	eventually(p.t, "PostgreSQL to take connections", func(ctx context.Context) error {
		// A new server gives up while any process of a killed one is still dying.
		if p.process == nil || !running(p.process) {
			p.launch()
		}
		conn, err := pgx.Connect(ctx, p.url("postgres"))
		if err != nil {
			return err
		}
		return conn.Close(ctx)
	})
}

func (p *postgres) launch() {
	process := harness.Start(p.t, p.serverCommand("postgres", "-p", strconv.Itoa(p.port),
		"-c", "listen_addresses=127.0.0.1", "-c", "unix_socket_directories=", "-c", "max_connections=200"))
	p.process = process
	p.t.Cleanup(func() {
		if running(process) {
			// Unlike the harness's kill, this takes the children and the shared memory with it.
			_ = syscall.Kill(process.PID(), syscall.SIGQUIT)
			<-process.Exited()
		}
	})
}

// processes returns the server and every child.
func (p *postgres) processes() []int {
	children := query(p, pgx.RowTo[int], `SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()`)
	return append([]int{p.process.PID()}, children...)
}

// kill is kill -9 of them all, since the children would otherwise finish what they are doing.
func (p *postgres) kill() {
	signal(syscall.SIGKILL, p.processes()...)
	<-p.process.Exited()
}

// signal passes over a process that has just ended.
func signal(which syscall.Signal, pids ...int) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, which)
	}
}

// pause stops processes, as a frozen machine would: their connections stay open, and say nothing.
func pause(t testing.TB, pids ...int) (resume func()) {
	resume = sync.OnceFunc(func() { signal(syscall.SIGCONT, pids...) })
	t.Cleanup(resume)
	signal(syscall.SIGSTOP, pids...)
	return resume
}

// query reads the application's database, on a connection that no earlier kill can have broken.
func query[T any](p *postgres, scan pgx.RowToFunc[T], statement string, args ...any) []T {
	p.t.Helper()
	conn, err := pgx.Connect(p.t.Context(), p.url(appDatabase))
	require.NoError(p.t, err)
	defer conn.Close(p.t.Context())
	rows, err := conn.Query(p.t.Context(), statement, args...)
	require.NoError(p.t, err)
	all, err := pgx.CollectRows(rows, scan)
	require.NoError(p.t, err)
	return all
}
