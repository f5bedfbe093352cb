package server

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

type jobDetail = job.Detail[json.RawMessage, json.RawMessage]

func (s *Server) getJob(c echo.Context, _ caller, j *job.Job) error {
	lang, err := shownLanguage(c, j.ResolvedOptions().Language)
	if err != nil {
		return err
	}
	detail, err := s.describeJob(c.Request().Context(), j, lang)
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, detail)
}

func (s *Server) describeJob(ctx context.Context, j *job.Job, lang locale.Language) (jobDetail, error) {
	readings, err := casefile.RawReadings(ctx, s.store, j.ID)
	if err != nil {
		return jobDetail{}, err
	}
	found, err := casefile.Market(ctx, s.store, j.ID)
	if err != nil {
		return jobDetail{}, err
	}
	files, err := s.store.ListFiles(ctx, j.ID)
	if err != nil {
		return jobDetail{}, err
	}
	standing, err := casefile.Standing(ctx, s.store, j, lang)
	if err != nil {
		return jobDetail{}, err
	}
	detail, failure := jobDetail{Summary: summarize(j), GivenOptions: j.Options, Files: []job.ListedFile{}}, j.Failure()
	detail.Readings = append([]json.RawMessage{}, readings[readers.Registry]...)
	detail.Papers, detail.Market = analysis.Papers(readings), found.In(lang)
	for _, file := range files {
		detail.Files = append(detail.Files, listFile(file, failure))
	}
	if failure != nil && lang != j.ResolvedOptions().Language {
		detail.Error.Message = failure.Message.In(lang)
	}
	if j.Phase == job.Completed {
		if detail.Result, err = casefile.Report(ctx, s.store, j, lang); err != nil {
			return jobDetail{}, err
		}
	}
	comparison, err := s.store.Comparison(ctx, j)
	detail.Changes, detail.Standing = comparison.In(lang), standing
	return detail, err
}

func listFile(file job.File, failure *refusal.Error) job.ListedFile {
	listed := job.ListedFile{Name: file.Name}
	if failure == nil {
		return listed
	}
	if listed.Home = failure.Homes[file.SHA256]; slices.Contains(failure.Files, file.SHA256) {
		listed.Refused, listed.Code = true, cmp.Or(failure.Codes[file.SHA256], failure.Code)
	}
	return listed
}

func summarize(j *job.Job) job.Summary {
	latest := j.Latest()
	level, outcome := overall(j)
	summary := job.Summary{
		Head: job.Head{
			Status: latest.Status, Options: j.ResolvedOptions(), SafetyLevel: j.Verdict, Outcome: string(outcome),
		},
		JobID: j.ID, Reference: j.Reference, FileName: j.FileName, FileSize: j.FileSize,
		Step: latest.Step, Phase: j.Phase, Description: latest.Message, QueuePosition: j.Position,
		OptionsVersion: j.OptionsVersion, Review: j.Review, LandlordName: j.Landlord(),
		Sample: j.Sample, UniqueNumber: j.UniqueNumber, ViewedAt: j.ViewedAt,
		Address: j.Address, MultiTenant: j.MultiTenant, CopyDate: j.CopyDate,
		HomeID: j.ShownHome(), Trial: j.Trial,
		OverallLevel: string(level), SinceJobID: j.SinceID, Leased: j.Leased,
		FilesKept: j.FilesKept, CreatedAt: j.CreatedAt.In(locale.Seoul),
	}
	if latest.Code != "" {
		summary.Error = &job.Fault{Code: latest.Code, Message: latest.Message}
	}
	return summary
}
