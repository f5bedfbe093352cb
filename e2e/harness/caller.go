package harness

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Jobs is the path under which jobs are found.
const Jobs = "/api/deed/jobs/"

// Caller is one user of the API, with a cookie jar. Every answer it gets is checked against openapi.yaml.
type Caller struct {
	t      testing.TB
	url    string
	header http.Header
	client *http.Client
}

// NewCaller returns a caller that the server has not seen.
func NewCaller(t testing.TB, url string) *Caller {
	jar, _ := cookiejar.New(nil)
	return &Caller{t: t, url: url, header: http.Header{}, client: &http.Client{Jar: jar, Timeout: Timeout}}
}

// With returns the same caller, sending one more header.
func (c Caller) With(name, value string) *Caller {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return &c
}

// At returns the same caller at another gateway.
func (c Caller) At(url string) *Caller {
	c.url = url
	return &c
}

// Client returns the caller's own, with its cookies.
func (c *Caller) Client() *http.Client { return c.client }

// Answer is a response, with its envelope opened if it has one.
type Answer struct {
	Status  int               `json:"-"`
	Header  http.Header       `json:"-"`
	Body    []byte            `json:"-"`
	Data    json.RawMessage   `json:"data"`
	Code    string            `json:"code"`
	Message string            `json:"message"`
	Details map[string]string `json:"details"`
}

// Job is a job as the API shows it, or as much of one as an answer has.
type Job struct {
	JobID, FileName, Description, SafetyLevel, Outcome, CopyDate string
	OverallLevel, SinceJobID, Reference, HomeID                  string
	Changes                                                      *compare.Changes
	Standing                                                     *home.Standing
	LandlordName, UniqueNumber, ViewedAt                         string
	Error                                                        struct{ Code, Message string }
	Files                                                        []job.ListedFile
	Duplicate, FilesKept                                         bool
	FileSize, OptionsVersion                                     int
	Status                                                       job.Status
	Phase                                                        job.Phase
	Options                                                      terms.Options
	Readings                                                     []registry.Reading
	Ledgers                                                      []ledger.Ledger
	Market                                                       *market.Market
	Result                                                       *explain.Report
}

// Job requires the status, and decodes the data.
func (a Answer) Job(t testing.TB, status int) Job {
	t.Helper()
	return Decode[Job](t, a, status)
}

// Refused requires an error with that status and code.
func (a Answer) Refused(t testing.TB, status int, code string) Answer {
	t.Helper()
	require.Equal(t, status, a.Status, "%s", a.Body)
	require.Equal(t, code, a.Code, "%s", a.Body)
	return a
}

// Open sends a request and leaves the body unread.
func (c *Caller) Open(method, path, contentType string, body io.Reader) *http.Response {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, body)
	require.NoError(c.t, err)
	request.Header.Set("Content-Type", contentType)
	maps.Copy(request.Header, c.header)
	response, err := c.client.Do(request)
	require.NoError(c.t, err)
	c.t.Cleanup(func() { _ = response.Body.Close() })
	return response
}

// Do sends a request with a JSON body, which may be empty.
func (c *Caller) Do(method, path, body string) Answer {
	c.t.Helper()
	return c.read(c.Open(method, path, "application/json", strings.NewReader(body))) //nolint:bodyclose // Open does.
}

func (c *Caller) read(response *http.Response) Answer {
	c.t.Helper()
	body, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	answer := Answer{Status: response.StatusCode, Header: response.Header, Body: body}
	if strings.HasPrefix(response.Request.URL.Path, "/api/") &&
		response.Header.Get("Content-Type") == "application/json" {
		require.NoError(c.t, json.Unmarshal(body, &answer))
	}
	checkResponse(c.t, response, body)
	return answer
}

// Fields are the text fields of an upload.
type Fields map[string]string

// PDF names content as a file.
func PDF(content []byte) job.File {
	return job.File{Name: "deed.pdf", Content: content}
}

// Form encodes an upload.
func Form(t testing.TB, fields Fields, files ...job.File) (contentType string, body *bytes.Buffer) {
	body = &bytes.Buffer{}
	form := multipart.NewWriter(body)
	for _, file := range files {
		part, err := form.CreateFormFile("file", file.Name)
		require.NoError(t, err)
		_, err = part.Write(file.Content)
		require.NoError(t, err)
	}
	for name, value := range fields {
		require.NoError(t, form.WriteField(name, value))
	}
	require.NoError(t, form.Close())
	return form.FormDataContentType(), body
}

// Upload posts files.
func (c *Caller) Upload(fields Fields, files ...job.File) Answer {
	c.t.Helper()
	contentType, body := Form(c.t, fields, files...)
	return c.UploadForm(contentType, body)
}

// UploadForm posts a form that is already encoded, so that a test can cut or stall it.
func (c *Caller) UploadForm(contentType string, body io.Reader) Answer {
	c.t.Helper()
	return c.read(c.Open(http.MethodPost, "/api/deed/upload", contentType, body)) //nolint:bodyclose // Open does.
}

// ChangeFiles posts files to be added to a job's.
func (c *Caller) ChangeFiles(id string, fields Fields, files ...job.File) Answer {
	c.t.Helper()
	contentType, body := Form(c.t, fields, files...)
	return c.read(c.Open(http.MethodPost, Jobs+id+"/files", contentType, body)) //nolint:bodyclose // Open does.
}

// Start uploads files and returns the new job's ID.
func (c *Caller) Start(fields Fields, files ...job.File) string {
	c.t.Helper()
	return c.Upload(fields, files...).Job(c.t, http.StatusAccepted).JobID
}

// Reviewing starts a job with review, and returns once it waits for approval.
func (c *Caller) Reviewing(file job.File) (id string, events *Stream) {
	c.t.Helper()
	id = c.Start(Fields{"review": "true"}, file)
	events = c.Stream(id)
	events.Until(job.AwaitingApproval)
	return id, events
}

// Job fetches a job.
func (c *Caller) Job(id string) Job {
	c.t.Helper()
	return c.Do(http.MethodGet, Jobs+id, "").Job(c.t, http.StatusOK)
}

// Ended waits for a job to end, and fetches it.
func (c *Caller) Ended(id string) Job {
	c.t.Helper()
	c.Stream(id).Last()
	return c.Job(id)
}
