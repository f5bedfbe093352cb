package service_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	historypb "go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/sdk/client"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/workflows"
)

var record = flag.String("record", "", "write the histories to workflows/testdata, with this prefix")

// witness collects what leaves the database: histories, logs, metrics and prompts.
type witness struct {
	t        *testing.T
	temporal client.Client
	seen     strings.Builder
	secrets  []string
}

func (w *witness) closed(name, workflowID string) {
	_ = w.temporal.GetWorkflow(w.t.Context(), workflowID, "").Get(w.t.Context(), nil)
	w.history(name, workflowID, "")
}

func (w *witness) history(name, workflowID, runID string) {
	t := w.t
	history := &historypb.History{}
	for events := w.temporal.GetWorkflowHistory(t.Context(), workflowID, runID, false, 0); events.HasNext(); {
		event, err := events.Next()
		require.NoError(t, err)
		history.Events = append(history.Events, event)
	}
	// In the binary form, payloads are not hidden in base64.
	raw, err := history.Marshal()
	require.NoError(t, err)
	w.seen.Write(raw)
	if *record == "" {
		return
	}
	text, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(history)
	require.NoError(t, err)
	// These name the recording machine.
	text = regexp.MustCompile(`"identity":\s*"[^"]*"`).ReplaceAll(text, []byte(`"identity":"worker"`))
	text = regexp.MustCompile(`"name":\s*"[^"]*:[0-9a-f-]{36}"`).ReplaceAll(text, []byte(`"name":"sticky"`))
	require.NoError(t, os.WriteFile(filepath.Join(needs.Root(t), "workflows", "testdata", *record+"-"+name+".json"),
		append(text, '\n'), 0o600))
}

// ended waits for a job to end in a phase, and takes all that its reading names as secret.
func (w *witness) ended(name string, tenant *harness.Caller, id string, phase job.Phase) {
	j := tenant.Ended(id)
	require.Equal(w.t, phase, j.Phase, j.Description)
	for _, reading := range j.Readings {
		w.secrets = append(w.secrets, reading.Property.UniqueNumber, strings.Fields(reading.Property.Address)[2],
			reading.Owners[0].Name)
		for _, entry := range reading.Entries {
			for _, party := range entry.Parties {
				if !party.Corporate {
					w.secrets = append(w.secrets, party.Name)
				}
			}
		}
	}
	w.closed(name, "deed-"+id)
}

func (w *witness) requireNoSecrets(s *harness.Server) {
	require.Contains(w.t, w.seen.String(), "첨부된 파일을 분석중이에요", "Korean text can be found in what was collected")
	require.Contains(w.t, s.Output(), `"msg":"job ended"`)
	temporalLog, err := os.ReadFile(filepath.Join(s.Data, "temporal.log"))
	require.NoError(w.t, err)
	everything := w.seen.String() + s.Output() + string(temporalLog) + fetch(w.t, s.URL+"/metrics")
	for _, secret := range w.secrets {
		require.False(w.t, strings.Contains(everything, secret), "%q leaked", secret)
	}
}

var verbose = []string{"--log-level", "debug", "--log-format", "json"}

func TestNoPersonalDetailLeavesTheDatabase(t *testing.T) {
	t.Parallel()
	fake, flags := fakeModel(t, modeltest.Well())
	receiver := harness.StartReceiver(t)
	s := harness.Serve(t, slices.Concat(flags, verbose,
		[]string{"--daily-quota", "3", "--webhook-url", receiver.URL, "--webhook-secret", "s"})...)
	w := &witness{t: t, temporal: s.Temporal(t), secrets: []string{"비밀파일", "임대인이름", "승인한이름", "typed-key"}}
	tenant, named := harness.NewCaller(t, s.URL), job.File{Name: "비밀파일.pdf", Content: deed.Content}

	id := tenant.Start(harness.Fields{"landlordName": "임대인이름", "deposit": "2억", "price": "5억"}, named)
	w.ended("model", tenant, id, job.Completed)
	w.closed("operators-delivery", runs.DeliveryID(store.Operator+"-"+receiver.Next().ID))

	id, _ = tenant.Reviewing(named)
	tenant.Do("PATCH", jobs+id+"/options", `{"deposit":"임대인이름"}`).Refused(t, 400, "INVALID_OPTION")
	tenant.With("Idempotency-Key", "typed-key").Do("PATCH", jobs+id+"/options", `{"deposit":"1억"}`).Job(t, 200)
	tenant.Do("POST", jobs+id+"/approve", `{"landlordName":"승인한이름"}`).Job(t, 200)
	w.ended("approved", tenant, id, job.Completed)

	stall := modeltest.NewStall()
	fake.Script(stall.Reply)
	id = tenant.Start(nil, named)
	harness.Await(t, stall.Arrived, "the model call")
	overQuota, _ := tenant.Reviewing(named)
	tenant.Do("POST", jobs+overQuota+"/approve", "").Refused(t, 429, "DAILY_LIMIT_EXCEEDED")
	tenant.Do("POST", jobs+overQuota+"/cancel", "").Job(t, 202)
	w.ended("refused-then-signalled", tenant, overQuota, job.Cancelled)
	require.NoError(t, w.temporal.CancelWorkflow(t.Context(), "deed-"+id, ""))
	w.ended("cancelled-natively", tenant, id, job.Cancelled)

	fake.Script(modeltest.Fail(500), modeltest.Refuse())
	w.ended("model-failed", tenant, tenant.Start(nil, named), job.Completed)
	// This failure's message names both addresses.
	w.ended("unrelated", tenant, tenant.Start(nil, named, harness.PDF(specimen.RiskyVilla().PDF())), job.Failed)

	sweep, err := w.temporal.ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{TaskQueue: runs.UpkeepQueue},
		workflows.Sweep, runs.SweepInput{})
	require.NoError(t, err)
	w.closed("sweep", sweep.GetID())

	prompts, err := json.Marshal(fake.Requests())
	require.NoError(t, err)
	w.seen.Write(prompts)
	w.requireNoSecrets(s)
}

func TestAJobThatNobodyApprovesExpires(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, append(verbose, "--approval-timeout", "1s")...)
	w, tenant := &witness{t: t, temporal: s.Temporal(t)}, harness.NewCaller(t, s.URL)
	w.ended("expired", tenant, tenant.Start(harness.Fields{"review": "true"}, deed), job.Expired)
	w.ended("rules", tenant, tenant.Start(nil, deed), job.Completed)
	w.requireNoSecrets(s)
}

func TestAPasswordIsUsedOnceAndNeverKept(t *testing.T) {
	if testing.Short() {
		t.Skip("starts PDFium")
	}
	t.Parallel()
	const password = "열려라-sesame"
	locked := harness.Locked(t, deed.Content, password)
	s := harness.Serve(t, verbose...)
	tenant := harness.NewCaller(t, s.URL)

	require.Equal(t, "PASSWORD_REQUIRED", tenant.Analyze(nil, harness.PDF(locked)).Last().Code)
	require.Equal(t, "WRONG_PASSWORD",
		tenant.Analyze(harness.Fields{"password": "other"}, harness.PDF(locked)).Last().Code)
	id := tenant.Start(harness.Fields{"password": password}, harness.PDF(locked))
	plain, unlocked := tenant.Ended(tenant.Start(nil, deed)).Result, tenant.Ended(id).Result
	require.Equal(t, fmt.Sprintf("%x", sha256.Sum256(locked)), unlocked.Files[0].SHA256, "as it was uploaded")
	unlocked.Files = plain.Files
	require.Equal(t, plain, unlocked)
	require.Equal(t, id, tenant.Upload(harness.Fields{"password": password}, harness.PDF(locked)).Job(t, 200).JobID)

	require.False(t, strings.Contains(readAll(t, filepath.Join(s.Data, "*"))+s.Output(), password))
}

func TestScannedPagesAreReadByOCRWithProgress(t *testing.T) {
	if testing.Short() {
		t.Skip("runs OCR")
	}
	t.Parallel()
	dir := t.TempDir()
	sample := filepath.Join(needs.Root(t), "samples", "safe-apartment.pdf")
	require.NoError(t,
		exec.Command(needs.Program(t, "pdftoppm"), "-r", "200", "-jpeg", sample, filepath.Join(dir, "page")).Run())
	paths, err := filepath.Glob(filepath.Join(dir, "*.jpg"))
	require.NoError(t, err)
	var scans []job.File
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		scans = append(scans, job.File{Name: filepath.Base(path), Content: content})
	}
	s := harness.Serve(t, verbose...)
	w, tenant := &witness{t: t, temporal: s.Temporal(t)}, harness.NewCaller(t, s.URL)

	cancelled := tenant.Analyze(nil, scans...)
	cancelled.Until(job.Parsing)
	id := cancelled.Until(job.Parsing).JobID
	tenant.Do("POST", jobs+id+"/cancel", "").Job(t, 202)
	require.Equal(t, job.Cancelled, cancelled.Last().Phase)

	events := tenant.Analyze(nil, scans...)
	id = events.Last().JobID
	w.ended("ocr", tenant, id, job.Completed)
	for page := 1; page <= len(scans); page++ {
		require.Equal(t, page, events.Events[page+1].Page)
		require.Equal(t, len(scans), events.Events[page+1].Pages)
	}
	require.NotEmpty(t, tenant.Job(id).Result.OCRNotice)
	require.Equal(t, 200, tenant.Do("GET", jobs+id+"/readings/0/pages/2", "").Status)
	w.requireNoSecrets(s)
}
