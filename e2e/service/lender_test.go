package service_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// operate runs an operator's command on a server's data, and returns what it prints.
func operate(t *testing.T, s *harness.Server, args ...string) string {
	printed, err := harness.Command(t, append(args, "--data", s.Data)...).Output()
	require.NoError(t, err)
	return strings.TrimSpace(string(printed))
}

func keyID(secret string) string { return strings.Split(secret, "_")[1] }

func TestAReplacedKeyKeepsItsJobsAndItsWebhookAndNoReferenceLeaks(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, verbose...)
	with := func(secret string) *harness.Caller {
		return harness.NewCaller(t, s.URL).With("Authorization", "Bearer "+secret)
	}
	type post struct {
		header http.Header
		body   []byte
	}
	posts := make(chan post, 10)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posts <- post{r.Header, body}
	}))
	defer receiver.Close()
	old := operate(t, s, "keys", "create", "보기 은행", "--expires", "2099-01-01")
	verifier, err := standardwebhooks.NewWebhook(operate(t, s, "webhooks", "set", keyID(old), receiver.URL+"/비밀주소"))
	require.NoError(t, err)
	w := &witness{t: t, temporal: s.Temporal(t), secrets: []string{"대출번호", "비밀주소", "typed-key", old}}
	id := with(old).With("Idempotency-Key", "typed-key").
		Start(harness.Fields{"review": "true", "reference": "대출번호"}, deed)
	with(old).Stream(id).Until(job.AwaitingApproval)

	replacement := operate(t, s, "keys", "replace", keyID(old), "--overlap", "0s")
	with(old).Do("GET", jobs+id, "").Refused(t, 401, "API_KEY_EXPIRED")
	reader := operate(t, s, "keys", "add", "key:"+keyID(replacement), "--read-only")
	with(operate(t, s, "keys", "replace", keyID(reader))).
		Do("POST", jobs+id+"/approve", "").Refused(t, 403, "READ_ONLY_KEY")
	with(replacement).Do("POST", jobs+id+"/approve", "").Job(t, 200)
	w.ended("approved-by-another-key", with(reader), id, job.Completed)

	heard := harness.Await(t, posts, "the webhook")
	require.NoError(t, verifier.Verify(heard.body, heard.header))
	assert.Contains(t, string(heard.body), `"reference":"대출번호"`)
	w.closed("delivery", runs.DeliveryID(heard.header.Get("Webhook-Id")))
	assert.Contains(t, operate(t, s, "audit", id), `"actor":"key:`+keyID(replacement)+`","action":"approved"`)
	assert.Regexp(t, `expired .*key:`+keyID(old)+` +full .*\n.*active .* full +never.*\n.*active .* read-only +\d{4}-`,
		operate(t, s, "keys", "list", "--long"))
	assert.Equal(t, 1, strings.Count(operate(t, s, "webhooks", "list"), receiver.URL))
	operate(t, s, "webhooks", "remove", keyID(reader))
	assert.JSONEq(t, `{"items":[]}`, string(with(reader).Do("GET", "/api/deed/deliveries", "").Data))
	w.requireNoSecrets(s)
}

// withoutNulls drops what a generated type may write as null or leave out.
func withoutNulls(value any) any {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			withoutNulls(item)
		}
	case map[string]any:
		for name, field := range value {
			if withoutNulls(field) == nil {
				delete(value, name)
			}
		}
	}
	return value
}

func TestAClientGeneratedFromTheDescriptionWorks(t *testing.T) {
	generator := needs.Program(t, "oapi-codegen")
	t.Parallel()
	s, dir := harness.Serve(t), t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/lender")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "openapi.yaml"), []byte(fetch(t, s.URL+"/openapi.yaml")), 0o600))
	run := func(program string, args ...string) string {
		var stderr strings.Builder
		command := exec.Command(program, args...)
		command.Dir, command.Stderr = dir, &stderr
		printed, err := command.Output()
		require.NoError(t, err, stderr.String())
		return string(printed)
	}
	require.NoError(t, os.Mkdir(filepath.Join(dir, "api"), 0o700))
	run(generator, "-generate", "types,client", "-package", "api", "-o", "api/api.go", "openapi.yaml")
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	key := operate(t, s, "keys", "create", "보기 은행")
	operate(t, s, "webhooks", "set", keyID(key), receiver.URL)

	assert.Equal(t, "repeat true\njob loan-1 DANGER\ndeposit 2200000000\nlisted 1\nboxes 15\ntraced DANGER 1\n"+
		"event job.completed pending\nkeys 1\ngone JOB_NOT_FOUND\n",
		run("go", "run", ".", s.URL, key, filepath.Join(needs.Root(t), "samples", "risky-villa.pdf")))
	var jobs [2]any
	for i, name := range []string{"sent.json", "typed.json"} {
		require.NoError(t, json.Unmarshal([]byte(readAll(t, filepath.Join(dir, name))), &jobs[i]))
	}
	assert.Equal(t, withoutNulls(jobs[0]), withoutNulls(jobs[1]))
}
