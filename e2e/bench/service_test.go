package bench_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tmaxmax/go-sse"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
)

const bareQueue = "bare"

// service is `deedcheck serve` with its defaults. Its client is lighter than the harness's, whose
// checks would take CPU from the server.
type service struct {
	*harness.Server
	b        *testing.B
	temporal client.Client
	http     *http.Client
	deed     job.File
	uploads  atomic.Int64
}

func serve(b *testing.B, flags ...string) *service {
	return &service{
		Server: harness.Serve(b, flags...), b: b, deed: harness.EightPages(b),
		http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}},
	}
}

// startService adds the baseline's worker, and warms both up.
func startService(b *testing.B) *service {
	s := serve(b)
	s.temporal = s.Temporal(b)
	bare := worker.New(s.temporal, bareQueue, worker.Options{})
	bare.RegisterWorkflow(bareWorkflow)
	bare.RegisterActivity(bareActivity)
	require.NoError(b, bare.Start())
	b.Cleanup(bare.Stop)
	atOnce(b, 8, 40, s.analyze)
	atOnce(b, 8, 40, s.runBareWorkflow)
	return s
}

func generatedRegistries(b *testing.B) (paths []string) {
	dir := b.TempDir()
	for seed := range uint64(100) {
		path := filepath.Join(dir, fmt.Sprint(seed, ".pdf"))
		require.NoError(b, os.WriteFile(path, harness.LegibleRegistry(b, seed), 0o600))
		paths = append(paths, path)
	}
	return paths
}

func bareWorkflow(ctx workflow.Context) error {
	ctx = workflow.WithStartToCloseTimeout(ctx, time.Minute)
	for range 3 {
		if err := workflow.ExecuteActivity(ctx, bareActivity).Get(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}

func bareActivity(context.Context) error { return nil }

func (s *service) runBareWorkflow() error {
	run, err := s.temporal.ExecuteWorkflow(s.b.Context(),
		client.StartWorkflowOptions{TaskQueue: bareQueue, EnableEagerStart: true}, bareWorkflow)
	if err != nil {
		return err
	}
	return run.Get(s.b.Context(), nil)
}

// analyze uploads the deed and follows its stream to the final event.
func (s *service) analyze() error {
	var last job.Event
	if err := s.follow("false", func(event job.Event) { last = event }); err != nil || last.Phase == job.Completed {
		return err
	}
	return fmt.Errorf("the stream ended on %+v", last)
}

func (s *service) follow(review string, heard func(job.Event)) error {
	// No two deposits are the same, or the uploads would be one job.
	fields := harness.Fields{"review": review, "price": "10억", "deposit": strconv.FormatInt(2e8+s.uploads.Add(1), 10)}
	contentType, form := harness.Form(s.b, fields, s.deed)
	body, err := s.send(http.MethodPost, "/api/deed/analyze", contentType, form)
	if err != nil {
		return err
	}
	defer body.Close()
	for frame, err := range sse.Read(body, nil) {
		var event job.Event
		if err := cmp.Or(err, json.Unmarshal([]byte(frame.Data), &event)); err != nil {
			return err
		}
		heard(event)
	}
	return nil
}

func (s *service) changeOptions(id string) error {
	body, err := s.send(http.MethodPatch, harness.Jobs+id+"/options", "application/json",
		strings.NewReader(`{"price":"9억"}`))
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(io.Discard, body)
	return err
}

func (s *service) send(method, path, contentType string, body io.Reader) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(s.b.Context(), method, s.URL+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", contentType)
	request.AddCookie(&http.Cookie{Name: "deedcheck", Value: "one-caller-for-the-whole-benchmark"})
	response, err := s.http.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		return nil, fmt.Errorf("%s %s: %s", method, path, response.Status)
	}
	return response.Body, nil
}

// megabytes returns a figure of the server's from /proc, which counts the binary's own mapped pages too.
func (s *service) megabytes(field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.PID()))
	require.NoError(s.b, err)
	kibibytes, err := strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	require.NoError(s.b, err)
	return kibibytes * 1024 / 1e6
}
