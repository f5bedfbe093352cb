package activities

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"go.temporal.io/sdk/activity"
	"golang.org/x/sync/semaphore"

	"github.com/deedcheck/deedcheck/internal/casefile"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// How long one upload's files may take to read. Past that they are refused, not retried.
const (
	TextTimeLimit = time.Minute
	OCRTimeLimit  = 25 * time.Minute
)

// OCRProgressSignal is the signal by which Parse tells its workflow how far OCR has come.
const OCRProgressSignal = "ocr_progress"

// maxOCRSignals keeps a long scan's event list short.
const maxOCRSignals = 20

// textReaders bounds the memory that files being read can take. There are more than cores, so that
// a few slow files do not hold up the rest.
var textReaders = semaphore.NewWeighted(int64(4 * runtime.GOMAXPROCS(0)))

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
	// UsesModel is whether the workers have a model that this job may ask.
	UsesModel bool `json:"usesModel,omitempty"`
	// AsksServices is whether they have a key to any of the government's services.
	AsksServices bool `json:"asksServices,omitempty"`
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
	err := a.read(ctx, in)
	if errors.Is(err, document.ErrNeedsOCR) {
		return ParseResult{NeedsOCR: true}, nil
	}
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		// The message may quote the document, so it goes by way of the row.
		err = cmp.Or(a.Store.SaveRefusal(ctx, in.JobID, refused), err)
	}
	result := ParseResult{AsksServices: a.PublicData.AsksServices()}
	if err == nil && a.Model != nil {
		var j *job.Job
		j, err = a.Store.Job(ctx, in.JobID)
		result.UsesModel = err == nil && !j.Sample
	}
	return result, classify(err)
}

func (a *Activities) read(ctx context.Context, in ParseInput) error {
	if in.OCR {
		return casefile.Read(ctx, a.Store, in.JobID, limited(OCRTimeLimit, a.ocrReader(in.JobID)))
	}
	if err := textReaders.Acquire(ctx, 1); err != nil {
		return err
	}
	defer textReaders.Release(1)
	return casefile.Read(ctx, a.Store, in.JobID, limited(TextTimeLimit, casefile.ReadText))
}

// limited returns a reader that refuses an upload once its documents have taken that long in all.
func limited(left time.Duration, read casefile.Reader) casefile.Reader {
	return func(ctx context.Context, d document.Document) (document.Contents, error) {
		tooSlow, started := job.Refuse(job.CodeReadTimeout), time.Now()
		ctx, cancel := context.WithTimeoutCause(ctx, left, tooSlow)
		defer cancel()
		contents, err := read(ctx, d)
		left -= time.Since(started)
		if errors.Is(context.Cause(ctx), tooSlow) {
			return document.Contents{}, tooSlow
		}
		return contents, err
	}
}

func (a *Activities) ocrReader(jobID string) casefile.Reader {
	return func(ctx context.Context, d document.Document) (document.Contents, error) {
		return d.ReadWithOCR(ctx, func(page, pages int) {
			if every := 1 + pages/maxOCRSignals; page%every == 0 || page == pages {
				a.signalProgress(ctx, jobID, OCRProgress{Page: page, Pages: pages})
			}
		})
	}
}

// signalProgress only logs a failure: a missed page number is not worth reading the file again.
func (a *Activities) signalProgress(ctx context.Context, jobID string, progress OCRProgress) {
	run := activity.GetInfo(ctx).WorkflowExecution
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if err := a.Temporal.SignalWorkflow(ctx, run.ID, run.RunID, OCRProgressSignal, progress); err != nil {
		a.Log.Debug("OCR progress not sent", "job", jobID, "error", err)
	}
}
