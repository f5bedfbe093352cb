package server

import (
	"encoding/json"
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// jobSummary is a job as it is listed.
type jobSummary struct {
	JobID          string             `json:"jobId"`
	Reference      string             `json:"reference,omitempty"`
	FileName       string             `json:"fileName"`
	FileSize       int64              `json:"fileSize"`
	Status         job.Status         `json:"status"`
	Step           *job.Step          `json:"step"`
	Phase          job.Phase          `json:"phase"`
	Description    string             `json:"description"`
	QueuePosition  int                `json:"queuePosition,omitempty"`
	Options        terms.Options      `json:"options"`
	OptionsVersion int                `json:"optionsVersion"`
	Review         bool               `json:"review"`
	Sample         bool               `json:"sample,omitempty"`
	LandlordName   string             `json:"landlordName,omitempty"`
	UniqueNumber   string             `json:"uniqueNumber,omitempty"`
	ViewedAt       *time.Time         `json:"viewedAt,omitempty"`
	Address        string             `json:"address,omitempty"`
	MultiTenant    bool               `json:"multiTenant"`
	SafetyLevel    string             `json:"safetyLevel,omitempty"`
	OverallLevel   assess.SafetyLevel `json:"overallLevel,omitempty"`
	SinceJobID     string             `json:"sinceJobId,omitempty"`
	Leased         bool               `json:"leased,omitempty"`
	CopyDate       *civil.Date        `json:"copyDate,omitempty"`
	FilesKept      bool               `json:"filesKept"`
	Error          *jobError          `json:"error,omitempty"`
	CreatedAt      time.Time          `json:"createdAt"`
}

type jobError struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// jobDetail passes the readings and the report on as they were stored, so that one written by an
// earlier release loses nothing.
type jobDetail struct {
	jobSummary
	GivenOptions terms.Options     `json:"givenOptions"`
	Files        []jobFile         `json:"files"`
	Readings     []json.RawMessage `json:"readings"`
	Ledgers      []json.RawMessage `json:"ledgers"`
	Market       *market.Market    `json:"market"`
	Result       json.RawMessage   `json:"result"`
	Changes      json.RawMessage   `json:"changes,omitempty"`
}

type jobFile struct {
	Name    string `json:"name"`
	Refused bool   `json:"refused"`
}

func describeFiles(j *job.Job, files []document.File) []jobFile {
	failure, described := j.Failure(), make([]jobFile, len(files))
	for i, file := range files {
		described[i] = jobFile{file.Name, failure != nil && slices.Contains(failure.Files, file.SHA256)}
	}
	return described
}

func summarize(j *job.Job) jobSummary {
	latest := j.Latest()
	summary := jobSummary{
		JobID: j.ID, Reference: j.Reference, FileName: j.FileName, FileSize: j.FileSize,
		Status: latest.Status, Step: latest.Step, Phase: j.Phase, Description: latest.Message, QueuePosition: j.Position,
		Options: j.ResolvedOptions(), OptionsVersion: j.OptionsVersion, Review: j.Review, LandlordName: j.Landlord(),
		Sample: j.Sample, UniqueNumber: j.UniqueNumber, ViewedAt: j.ViewedAt,
		Address: j.Address, MultiTenant: j.MultiTenant, SafetyLevel: j.Verdict, CopyDate: j.CopyDate,
		OverallLevel: overallLevel(j), SinceJobID: j.SinceID, Leased: j.Leased,
		FilesKept: j.FilesKept, CreatedAt: j.CreatedAt.In(locale.Seoul),
	}
	if latest.Code != "" {
		summary.Error = &jobError{Code: latest.Code, Message: latest.Message}
	}
	return summary
}
