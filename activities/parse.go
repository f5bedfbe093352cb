package activities

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"go.temporal.io/sdk/activity"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/fair"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
)

// How long one upload's files may take to read. Past that they are refused, not retried.
const (
	TextTimeLimit = time.Minute
	OCRTimeLimit  = 25 * time.Minute
)

// maxOCRSignals keeps a long scan's event list short.
const maxOCRSignals = 20

// textReaders bounds the memory that files being read can take. There are more than cores, so that
// one caller's slow files do not hold up the rest.
var textReaders = fair.NewGate(4*runtime.GOMAXPROCS(0), 2*runtime.GOMAXPROCS(0))

// usualPages is more than any registry of the corpus has. A scan with more is a long one.
const usualPages = 20

// ParseInput asks for a job's files to be read.
type ParseInput struct {
	JobID string `json:"jobId"`
	// OCR allows reading from images. It is set only on the task queue meant for that.
	OCR bool `json:"ocr,omitempty"`
}

// ParseResult says how the job goes on.
type ParseResult struct {
	// NeedsOCR means that nothing was stored, and Parse must run again with OCR.
	NeedsOCR bool `json:"needsOcr,omitempty"`
	// LongScan then says that it belongs on the queue for those.
	LongScan bool `json:"longScan,omitempty"`
	// OverQuota means that the job could not be approved now, so nothing scarce is to be spent on it yet.
	OverQuota bool `json:"overQuota,omitempty"`
	// UsesModel is whether the workers have a model that this job may ask.
	UsesModel bool `json:"usesModel,omitempty"`
	// AsksServices is whether they have a key to any of the government's services.
	AsksServices bool `json:"asksServices,omitempty"`
	// Strays names the options that the job inherited from what has turned out to be another home.
	Strays []string `json:"strays,omitempty"`
}

// OCRProgress is the payload of OCRProgressSignal.
type OCRProgress struct {
	Page  int `json:"page"`
	Pages int `json:"pages"`
}

// Parse reads a job's files and stores the readings, or the reason why it cannot.
func (a *Activities) Parse(ctx context.Context, in ParseInput) (ParseResult, error) {
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	result, err := a.parse(ctx, in)
	return result, a.refuse(ctx, in.JobID, err)
}

func (a *Activities) parse(ctx context.Context, in ParseInput) (ParseResult, error) {
	j, err := a.Store.Job(ctx, in.JobID)
	if err != nil {
		return ParseResult{}, err
	}
	// A job with review may be approved tomorrow, and reading text costs little.
	hasQuota, err := a.Store.HasQuota(ctx, j)
	if err != nil || !hasQuota && (!j.Review || in.OCR) {
		return ParseResult{}, cmp.Or(err, store.ErrQuotaExceeded)
	}
	switch err = a.read(ctx, j, in.OCR); {
	case errors.Is(err, document.ErrNeedsOCR) && hasQuota:
		return a.queueScan(ctx, j.ID)
	case errors.Is(err, document.ErrNeedsOCR):
		err = store.ErrQuotaExceeded
	case err == nil && hasQuota && a.PublicData.AsksServices():
		err = a.Store.JoinQueue(ctx, j.ID, job.LookUpQueue)
	}
	return ParseResult{
		OverQuota: !hasQuota, UsesModel: a.usesModel(j), AsksServices: a.PublicData.AsksServices(), Strays: j.Strays(),
	}, err
}

func (a *Activities) usesModel(j *job.Job) bool { return a.Model != nil && !j.Sample }

func (a *Activities) queueScan(ctx context.Context, jobID string) (ParseResult, error) {
	pages, err := casefile.CountPages(ctx, a.Store, jobID)
	if err != nil {
		return ParseResult{}, err
	}
	result, queue := ParseResult{NeedsOCR: true, LongScan: pages > usualPages}, job.ScanQueue
	if result.LongScan {
		queue = job.LongScanQueue
	}
	return result, a.Store.JoinQueue(ctx, jobID, queue)
}

func (a *Activities) read(ctx context.Context, j *job.Job, byOCR bool) error {
	if !byOCR {
		return textReaders.Do(ctx, j.FairKey, func() error {
			return casefile.Read(ctx, a.Store, j, limited(TextTimeLimit, document.Read))
		})
	}
	if err := a.Store.LeaveQueue(ctx, j); err != nil {
		return err
	}
	return casefile.Read(fair.For(ctx, j.FairKey), a.Store, j, limited(OCRTimeLimit, a.ocrReader(ctx, j.ID)))
}

// limited returns a reader that refuses an upload once its documents have taken that long in all.
func limited(left time.Duration, read analysis.Reader) analysis.Reader {
	return func(ctx context.Context, files ...job.File) (readers.List, error) {
		tooSlow, started := job.Refuse(job.CodeReadTimeout), time.Now()
		ctx, cancel := context.WithTimeoutCause(ctx, left, tooSlow)
		defer cancel()
		readings, err := read(ctx, files...)
		left -= time.Since(started)
		if errors.Is(context.Cause(ctx), tooSlow) {
			return nil, tooSlow
		}
		return readings, err
	}
}

func (a *Activities) ocrReader(ctx context.Context, jobID string) analysis.Reader {
	return document.Progress(func(page, pages int) {
		if every := 1 + pages/maxOCRSignals; page%every == 0 || page == pages {
			a.signalProgress(ctx, jobID, OCRProgress{Page: page, Pages: pages})
		}
	}).ReadWithOCR
}

// signalProgress only logs a failure: a missed page number is not worth reading the file again.
func (a *Activities) signalProgress(ctx context.Context, jobID string, progress OCRProgress) {
	run := activity.GetInfo(ctx).WorkflowExecution
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if err := a.Temporal.SignalWorkflow(ctx, run.ID, run.RunID, runs.OCRProgressSignal, progress); err != nil {
		a.Log.Debug("OCR progress not sent", "job", jobID, "error", err)
	}
}
