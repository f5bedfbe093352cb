package job

import (
	"encoding/json"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// A job's JSON, for the gateway, its client and the command line alike. openapi.yaml describes it.

// Head is what is said of every analysis, whether or not a job made it.
type Head struct {
	Status      Status        `json:"status"`
	Options     terms.Options `json:"options"`
	SafetyLevel string        `json:"safetyLevel,omitempty"`
	Outcome     string        `json:"outcome,omitempty"`
}

// Summary is a job as it is listed.
type Summary struct {
	Head
	JobID          string      `json:"jobId"`
	Reference      string      `json:"reference,omitempty"`
	FileName       string      `json:"fileName"`
	FileSize       int64       `json:"fileSize"`
	Step           *Step       `json:"step"`
	Phase          Phase       `json:"phase"`
	Description    string      `json:"description"`
	QueuePosition  int         `json:"queuePosition,omitempty"`
	OptionsVersion int         `json:"optionsVersion"`
	Review         bool        `json:"review"`
	Sample         bool        `json:"sample,omitempty"`
	LandlordName   string      `json:"landlordName,omitempty"`
	UniqueNumber   string      `json:"uniqueNumber,omitempty"`
	ViewedAt       *time.Time  `json:"viewedAt,omitempty"`
	Address        string      `json:"address,omitempty"`
	MultiTenant    bool        `json:"multiTenant"`
	HomeID         string      `json:"homeId,omitempty"`
	Trial          bool        `json:"trial,omitempty"`
	OverallLevel   string      `json:"overallLevel,omitempty"`
	SinceJobID     string      `json:"sinceJobId,omitempty"`
	Leased         bool        `json:"leased,omitempty"`
	CopyDate       *civil.Date `json:"copyDate,omitempty"`
	FilesKept      bool        `json:"filesKept"`
	Error          *Fault      `json:"error,omitempty"`
	CreatedAt      time.Time   `json:"createdAt"`
}

// Fault is why a job, or a request, failed.
type Fault struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Contents are what an analysis read and found. The gateway leaves each type as a json.RawMessage, so that what an
// earlier release stored loses nothing.
type Contents[Registry, Report any] struct {
	Readings []Registry `json:"readings"`
	Papers
	Market *market.Market `json:"market"`
	Result Report         `json:"result"`
}

// Papers are the readings of all that came beside the registries.
type Papers struct {
	Ledgers   []json.RawMessage `json:"ledgers"`
	Contracts []json.RawMessage `json:"contracts"`
	Unread    []json.RawMessage `json:"unread"`
}

// Detail is a whole job.
type Detail[Registry, Report any] struct {
	Summary
	Contents[Registry, Report]
	GivenOptions terms.Options   `json:"givenOptions"`
	Files        []ListedFile    `json:"files"`
	Changes      json.RawMessage `json:"changes,omitempty"`
	// Standing is its home's today, or for a trial what that would be. It is a home.Standing.
	Standing json.RawMessage `json:"standing,omitempty"`
}

// ListedFile is one of a job's files, and whether the job failed on it.
type ListedFile struct {
	Name    string `json:"name"`
	Refused bool   `json:"refused"`
	// Code says why it was refused.
	Code string `json:"code,omitempty"`
	// Home is the one that it is about, if the job failed for having the registries of several.
	Home string `json:"home,omitempty"`
}
