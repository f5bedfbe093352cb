package harness

import (
	"database/sql"
	"log/slog"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"
	temporallog "go.temporal.io/sdk/log"
	"google.golang.org/grpc"
	_ "modernc.org/sqlite" // the driver
)

// Server is a running `deedcheck serve`, with a data folder and ports of its own.
type Server struct {
	*Process
	URL, TemporalAddress, TemporalUIURL, Data string

	args []string
}

// Serve starts a server and waits until it takes uploads.
func Serve(t testing.TB, flags ...string) *Server {
	t.Helper()
	return ServeOn(t, t.TempDir(), flags...)
}

// ServeOn is Serve on a data folder that may have been used before.
func ServeOn(t testing.TB, data string, flags ...string) *Server {
	t.Helper()
	port := Ports(t)
	s := &Server{
		TemporalAddress: Address(port), TemporalUIURL: "http://" + Address(port+8),
		URL: "http://" + Address(port+9), Data: data,
	}
	s.args = append([]string{
		"serve", "--data", s.Data, "--listen", Address(port + 9),
		"--temporal-port", strconv.Itoa(port), "--temporal-ui-port", strconv.Itoa(port + 8),
	}, flags...)
	s.Restart(t)
	return s
}

// Restart kills the server if it is running, and starts it on the same data and ports. The flags are
// added to those it first had.
func (s *Server) Restart(t testing.TB, flags ...string) {
	t.Helper()
	if s.Process != nil {
		s.Kill()
	}
	s.Process = Start(t, Command(t, slices.Concat(s.args, flags)...))
	s.AwaitOutput(t, "deedcheck    http://")
}

// Worker starts `deedcheck worker` on this server's Temporal and data folder.
func (s *Server) Worker(t testing.TB, flags ...string) *Process {
	t.Helper()
	worker := Start(t,
		Command(t, append([]string{"worker", "--data", s.Data, "--temporal-address", s.TemporalAddress}, flags...)...))
	worker.AwaitOutput(t, "is polling")
	return worker
}

// Temporal returns a client of the server's Temporal.
func (s *Server) Temporal(t testing.TB) client.Client { return s.Dial(t, client.DefaultNamespace) }

// Dial is Temporal in any namespace.
func (s *Server) Dial(t testing.TB, namespace string, options ...grpc.DialOption) client.Client {
	t.Helper()
	temporal, err := client.Dial(client.Options{
		HostPort: s.TemporalAddress, Namespace: namespace,
		Logger:            temporallog.NewStructuredLogger(slog.New(slog.DiscardHandler)),
		ConnectionOptions: client.ConnectionOptions{DialOptions: options},
	})
	require.NoError(t, err)
	t.Cleanup(temporal.Close)
	return temporal
}

// OpenSQLite opens one of a server's database files behind its back, until the test ends.
func OpenSQLite(t testing.TB, path string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", "file:"+path+"?_txlock=immediate&_pragma=busy_timeout(60000)")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}
