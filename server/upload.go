package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/samples"
)

// accepted answers a request for a job.
type accepted struct {
	JobID     string `json:"jobId"`
	Duplicate bool   `json:"duplicate"`
}

func (a accepted) send(c echo.Context) error {
	if a.Duplicate {
		return succeed(c, http.StatusOK, a)
	}
	return succeed(c, http.StatusAccepted, a)
}

func (s *Server) upload(c echo.Context, who caller) error {
	return s.changeFiles(c, who, nil)
}

// changeFiles is upload with the options and the files of another job, if source is not nil.
func (s *Server) changeFiles(c echo.Context, who caller, source *job.Job) error {
	answer, err := s.acceptUpload(c, who, source)
	if err != nil {
		return err
	}
	return answer.send(c)
}

func (s *Server) analyze(c echo.Context, who caller) error {
	release, err := s.admitStream(who)
	if err != nil {
		return err
	}
	defer release()
	answer, err := s.acceptUpload(c, who, nil)
	if err != nil {
		return err
	}
	return s.stream(c, answer.JobID, 0)
}

func (s *Server) acceptUpload(c echo.Context, who caller, source *job.Job) (accepted, error) {
	request := c.Request()
	waiting, stopWaiting := context.WithCancel(request.Context())
	defer stopWaiting()
	whole := http.MaxBytesReader(c.Response().Writer, request.Body, maxUploadBytes)
	connection := http.NewResponseController(c.Response().Writer)
	body := s.uploadMemory.admit(whole, who.FairKey, func() {
		stopWaiting()
		_ = connection.SetReadDeadline(time.Now())
	})
	defer body.release()
	request.Body = body

	j, upload, err := s.readUpload(waiting, c, who, body, source)
	if err == nil {
		return s.accept(c, who, j, upload)
	}
	body.release()
	// A sender that is cut off sees a reset connection, not the refusal.
	switch _, rest := io.Copy(io.Discard, whole); {
	case body.evicted:
		// After a read that was cut short, the connection would fail its next request.
		c.Response().Header().Set(echo.HeaderConnection, "close")
		err = reject(http.StatusServiceUnavailable, uploadsBusy, nil).retryAfter(5)
	case errors.Is(rest, os.ErrDeadlineExceeded):
		err = reject(http.StatusRequestTimeout, "UPLOAD_TOO_SLOW", nil)
	}
	return accepted{}, err
}

// readUpload returns the job that a form asks for. The upload can be evicted until its turn to be opened comes.
func (s *Server) readUpload(
	waiting context.Context, c echo.Context, who caller, body *countedBody, source *job.Job,
) (j *job.Job, upload document.Upload, err error) {
	if err := s.store.CheckDisk(min(max(c.Request().ContentLength, 0), maxUploadBytes)); err != nil {
		return nil, upload, err
	}
	files, values, err := readForm(c)
	if err != nil {
		return nil, upload, err
	}
	var remove terms.Typed
	if source != nil {
		remove, _ = values.take("remove")
	}
	if j, err = s.newJob(c, who, values, afterFiles(source, len(files) > 0, remove != "")); err != nil {
		return nil, upload, err
	}
	ctx := c.Request().Context()
	err = s.opening.Do(waiting, body.fairKey, func() error {
		if err := body.pin(); err != nil {
			return err
		}
		if source != nil {
			if files, err = s.withKeptFiles(ctx, source, string(remove), files, body); err != nil {
				return err
			}
		}
		upload, err = values.receive(ctx, j, files)
		return err
	})
	return j, upload, err
}

// receive applies a request's fields to a new job, and opens its files.
func (f fields) receive(ctx context.Context, j *job.Job, files []job.File) (document.Upload, error) {
	if len(files) == 0 {
		return document.Upload{}, reject(http.StatusBadRequest, "FILE_REQUIRED", nil)
	}
	password, _ := f.take("password")
	if err := f.applyTo(j); err != nil {
		return document.Upload{}, err
	}
	return document.Receive(ctx, files, string(password))
}

func (s *Server) accept(c echo.Context, who caller, j *job.Job, upload document.Upload) (accepted, error) {
	stored, err := s.intakeFor(c).Upload(c.Request().Context(), who.Caller, j, upload)
	if err != nil {
		return accepted{}, err
	}
	return s.start(c, who, stored, j)
}

func (s *Server) intakeFor(c echo.Context) casefile.Intake {
	intake := s.intake
	intake.IdempotencyKey = c.Request().Header.Get("Idempotency-Key")
	return intake
}

func (s *Server) trySample(c echo.Context, who caller) error {
	name := c.Param("file")
	content, err := samples.Files.ReadFile(name)
	if err != nil || path.Ext(name) != ".pdf" {
		return echo.ErrNotFound
	}
	values, err := readJSON(c)
	if err != nil {
		return err
	}
	j, err := s.newJob(c, who, values, &job.Job{Sample: true})
	if err != nil {
		return err
	}
	upload, err := values.receive(c.Request().Context(), j, []job.File{{Name: name, Content: content}})
	if err != nil {
		return err
	}
	answer, err := s.accept(c, who, j, upload)
	if err != nil {
		return err
	}
	return answer.send(c)
}

func (s *Server) reanalyze(c echo.Context, who caller, source *job.Job) error {
	values, err := readJSON(c)
	if err != nil {
		return err
	}
	j, err := s.newJob(c, who, values, successor(source))
	if err == nil {
		err = values.applyTo(j)
	}
	if err != nil {
		return err
	}
	if j.Trial && j.HomeID == "" {
		j.HomeID = source.HomeID
	}
	stored, err := s.intakeFor(c).Reanalyze(c.Request().Context(), who.Caller, j, source)
	if err != nil {
		return err
	}
	answer, err := s.start(c, who, stored, j)
	if err != nil {
		return err
	}
	return answer.send(c)
}

// start sees to it that a stored job's workflow runs, and that its caller can come back to it. The job may be an
// earlier one, which the one that was asked for repeats.
func (s *Server) start(c echo.Context, who caller, j, asked *job.Job) (accepted, error) {
	duplicate := j.ID != asked.ID
	// A retry is no change of mind.
	if duplicate && asked.Request == (job.Request{}) {
		if err := casefile.Repeat(c.Request().Context(), s.store, j, asked); err != nil {
			return accepted{}, err
		}
	}
	s.remember(c, who)
	s.log.Info("job accepted", "job", j.ID, "duplicate", duplicate)
	if j.Phase == job.Queued {
		// A job is accepted once it is stored, even if its client leaves or Temporal is down.
		if err := s.workflows.Start(context.WithoutCancel(c.Request().Context()), j); err != nil {
			s.log.Warn("workflow not started; Sweep will start it", "job", j.ID, "error", err)
		}
	}
	return accepted{JobID: j.ID, Duplicate: duplicate}, nil
}

// withKeptFiles returns a job's files, less those whose places remove lists, with the added ones. Together they are
// held to the limits of one upload.
func (s *Server) withKeptFiles(
	ctx context.Context, source *job.Job, remove string, added []job.File, body *countedBody,
) ([]job.File, error) {
	listed, err := s.store.ListFiles(ctx, source.ID)
	if err != nil {
		return nil, err
	}
	removed := map[int]bool{}
	for text := range strings.SplitSeq(remove, ",") {
		index, err := wholeNumber("remove", strings.TrimSpace(text), -1, 0, len(listed)-1)
		if err != nil {
			return nil, err
		}
		removed[index] = true
	}

	var kept []job.File
	for index := range listed {
		if removed[index] {
			continue
		}
		file, err := s.store.File(ctx, source.ID, index)
		if errors.Is(err, store.ErrNotFound) {
			return nil, casefile.ErrFilesGone
		} else if err != nil {
			return nil, err
		}
		kept = append(kept, file)
		switch err := body.count(len(file.Content)); {
		case err != nil:
			return nil, err
		case body.read > maxUploadBytes:
			return nil, formError(&http.MaxBytesError{})
		case len(kept)+len(added) > maxFiles:
			return nil, tooManyFiles()
		}
	}
	return document.Merge(ctx, kept, added), nil
}
