package server_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/server"
)

// modestLease is safe on the clean apartment, on the day of its copy.
var modestLease = harness.Fields{"deposit": "2억", "price": "10억", "asOf": locale.Day(specimen.ViewedAt).String()}

func TestAnUploadShowsEveryStepAndEndsInAReport(t *testing.T) {
	tenant := newGateway(t, nil).caller()
	file := job.File{Name: `C:\Users\me\` + norm.NFD.String("등기부 등본.txt"), Content: cleanDeed.Content}
	events := tenant.Analyze(modestLease, file)
	require.Equal(t, plainPhases, events.Phases())
	var shown []string
	for _, event := range events.Events {
		line, err := json.Marshal([]any{event.Status, event.Step, event.Message})
		require.NoError(t, err)
		shown = append(shown, string(line))
	}
	require.Equal(t, []string{
		`["PENDING",null,"분석 작업이 시작되었습니다."]`,
		`["IN_PROGRESS","PDF_PARSING","첨부된 파일을 분석중이에요"]`,
		`["IN_PROGRESS","LLM_ANALYSIS","등본의 권리관계를 분석중이에요"]`,
		`["IN_PROGRESS","POST_PROCESSING","분석한 내용을 정리중이에요"]`,
		`["COMPLETED","POST_PROCESSING","완료 됐습니다!"]`,
	}, shown)

	j := tenant.Job(events.Events[0].JobID)
	require.Equal(t, "등기부 등본.txt", j.FileName)
	require.Equal(t, "등기부 등본.txt", j.Readings[0].File)
	require.Equal(t, len(file.Content), j.FileSize)
	require.Equal(t, assess.Safe, j.Result.SafetyLevel)
	require.Equal(t, explain.FromRules, j.Result.Explanation.Source)
	require.EqualValues(t, 200_000_000, j.Result.Deposit.ExpectedRecovery)
}

func TestABadFileIsAFailedJobThatSaysWhy(t *testing.T) {
	g := newGateway(t, nil)
	tenant := g.caller()
	land := harness.PDF(specimen.RiskyVilla().PDF())
	for _, c := range []struct {
		code, words string
		files       []job.File
	}{
		{"EMPTY_FILE", "PDF 파일이 비어 있습니다.", []job.File{harness.PDF(nil)}},
		{"NOT_PDF", "PDF 파일이 아닙니다.", []job.File{harness.PDF([]byte("<html>"))}},
		{"TRUNCATED_PDF", "다시", []job.File{harness.PDF(cleanDeed.Content[:len(cleanDeed.Content)/2])}},
		{"UNRELATED_PROPERTIES", specimen.RiskyVilla().Address, []job.File{cleanDeed, land}},
	} {
		events := tenant.Analyze(nil, c.files...)
		last := events.Last()
		require.Equal(t, job.StatusFailed, last.Status)
		require.Equal(t, job.StepParsing, *last.Step)
		require.Equal(t, c.code, last.Code)
		require.Contains(t, last.Message, c.words)
		require.Nil(t, tenant.Job(last.JobID).Result)
		require.Zero(t, g.quotaUsed(last.JobID))
		require.NotEqual(t, last.JobID, tenant.Start(nil, c.files...), "a failed job can be tried again")
	}
}

func TestAWrongRequestIsRefusedByName(t *testing.T) {
	tenant := newGateway(t, nil).caller()
	for field, value := range map[string]string{
		"deposit": "25000", "price": "-1억", "asOf": "2026-13-01", "review": "maybe",
		"landlordName": "\xb1\xe8", "depozit": "3억",
		"auctionRate": strings.Repeat("1", 5000),
	} {
		answer := tenant.Upload(harness.Fields{field: value}, cleanDeed).Refused(t, 400, "INVALID_OPTION")
		require.Equal(t, field, answer.Details["field"])
		require.Contains(t, answer.Message, field)
	}
	require.Contains(t, tenant.Upload(harness.Fields{"price": "0", "language": "en"}, cleanDeed).Message,
		"cannot be zero")
	require.Contains(t, tenant.With("Accept-Language", "en-GB,ko;q=0.5").Upload(nil).Refused(t, 400, "FILE_REQUIRED").
		Message, "No file")
	tenant.Do("POST", "/api/deed/upload", `{}`).Refused(t, 400, "INVALID_FORM")
	tenant.Upload(nil, harness.PDF(make([]byte, pdfpage.MaxFileBytes+1))).Refused(t, 413, "FILE_TOO_LARGE")
	tenant.Do("GET", "/api/deed/jobs?size=0", "").Refused(t, 400, "INVALID_OPTION")
	tenant.Do("GET", "/api/deed/nothing", "").Refused(t, 404, "NOT_FOUND")

	contentType, form := harness.Form(t, nil, cleanDeed)
	tenant.UploadForm(contentType, bytes.NewReader(form.Bytes()[:form.Len()/2])).Refused(t, 400, "INVALID_FORM")
	require.Contains(t, string(tenant.Do("GET", "/api/deed/jobs", "").Data), `"totalItems":0`)

	require.JSONEq(t, `{"won":250000000,"text":"2억 5,000만원"}`,
		string(tenant.Do("GET", "/api/deed/amount?text=2.5억", "").Data))
	tenant.Do("GET", "/api/deed/amount?text=25000", "").Refused(t, 400, "AMOUNT_AMBIGUOUS")
}

// onRead is an empty reader that runs a function when a sender gets to it.
type onRead func()

func (f onRead) Read([]byte) (int, error) {
	f()
	return 0, io.EOF
}

func TestStalledUploadsGiveTheirRoomToAnotherCaller(t *testing.T) {
	g, largest := newGateway(t, nil), harness.PDF(make([]byte, pdfpage.MaxFileBytes))
	greedy, tenant := g.organisation(0), g.caller()
	// An upload that finds room is refused for a field, so that none is stored.
	wrong := harness.Fields{"deposit": "much"}
	contentType, form := harness.Form(t, wrong, largest, largest)
	const filling = 2
	stalled, answers := make(chan struct{}, filling), make(chan harness.Answer, filling)
	resume := make(chan struct{})
	for range filling {
		go func() {
			answers <- greedy.UploadForm(contentType, io.MultiReader(bytes.NewReader(form.Bytes()[:form.Len()-9]),
				onRead(func() { stalled <- struct{}{}; <-resume }), bytes.NewReader(form.Bytes()[form.Len()-9:])))
		}()
		harness.Await(t, stalled, "an upload that lacks only its end")
	}
	tenant.Upload(wrong, largest).Refused(t, 400, "INVALID_OPTION")
	turnedOut := harness.Await(t, answers, "the refusal").Refused(t, 503, "UPLOADS_BUSY")
	require.Equal(t, "5", turnedOut.Header.Get("Retry-After"))
	close(resume)
	harness.Await(t, answers, "the other answer").Refused(t, 400, "INVALID_OPTION")
}

func TestAnUploadRefusedHalfwayIsHeardToItsEnd(t *testing.T) {
	tenant := newGateway(t, nil).caller()
	contentType, form := harness.Form(t, nil, harness.PDF(make([]byte, 2*pdfpage.MaxFileBytes)))
	var sent atomic.Bool
	tenant.UploadForm(contentType, io.MultiReader(form, onRead(func() { sent.Store(true) }))).Refused(t,
		413, "FILE_TOO_LARGE")
	require.True(t, sent.Load(), "a browser reads no answer until it has sent all")
}

func TestAnUploadThatStallsIsToldSo(t *testing.T) {
	tenant := newGateway(t, func(c *server.Config, _ *activities.Activities) { c.RequestTimeout = time.Second }).
		caller()
	contentType, form := harness.Form(t, nil, cleanDeed)
	body := io.MultiReader(io.LimitReader(form, int64(form.Len()/2)), onRead(func() { <-t.Context().Done() }))
	tenant.UploadForm(contentType, body).Refused(t, 408, "UPLOAD_TOO_SLOW")
}

func TestFiftyIdenticalUploadsAtOnceAreOneJob(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, nil)
	tenant := g.caller()
	first := tenant.Start(nil, seizedDeed)
	tenant.Ended(first)

	answers := atOnce(50, func(i int) harness.Answer {
		return tenant.Upload(harness.Fields{"deposit": []string{"3억", "300,000,000원"}[i%2]}, cleanDeed)
	})
	id, created := answers[0].Job(t, answers[0].Status).JobID, 0
	for _, answer := range answers {
		j := answer.Job(t, answer.Status)
		require.Equal(t, id, j.JobID)
		require.Equal(t, answer.Status == http.StatusOK, j.Duplicate)
		if answer.Status == http.StatusAccepted {
			created++
		}
	}
	require.Equal(t, 1, created)
	require.Equal(t, job.Completed, tenant.Ended(id).Phase)
	require.Equal(t, 2, g.quotaUsed(id))

	var list struct {
		Items      []harness.Job
		Pagination map[string]int
	}
	require.NoError(t, json.Unmarshal(tenant.Do("GET", "/api/deed/jobs?page=1&size=1", "").Data, &list))
	require.Equal(t, first, list.Items[0].JobID)
	require.Equal(t, "DANGER", list.Items[0].SafetyLevel)
	require.Equal(t, "2026-09-14", list.Items[0].CopyDate)
	require.Equal(t, map[string]int{"page": 1, "size": 1, "totalItems": 2, "totalPages": 2}, list.Pagination)
}

func TestDeleteEndsARunningJobAndErasesIt(t *testing.T) {
	alsoOnPostgres(t)
	g, _ := withModel(t, "openai")
	tenant, held := g.caller(), g.holds.next(activities.PostProcessName)
	id := tenant.Start(nil, cleanDeed)
	events := tenant.Stream(id)
	harness.Await(t, held.reached, "the report")

	tenant.Do("DELETE", jobs+id, "").Job(t, 200)
	require.Equal(t, job.Cancelled, events.Last().Phase)
	require.Zero(t, g.quotaUsed(id))
	tenant.Do("GET", jobs+id, "").Refused(t, 404, "JOB_NOT_FOUND")
	require.NotContains(t, string(tenant.Do("GET", "/api/deed/jobs", "").Data), id)
	g.requireClosedAs(id, "Canceled")
}
