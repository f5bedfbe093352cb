package casefile

import (
	"context"

	"github.com/google/uuid"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

// Intake makes jobs, with what every one of them shares.
type Intake struct {
	Store *store.Store
	// Model is the workers' model, which is part of a job's identity.
	Model string
	// Webhooks says that each job's end is to be announced.
	Webhooks bool
	// IdempotencyKey is the request's, if it has one.
	IdempotencyKey string
}

// Upload stores j as a caller's new job on an upload, and returns it. If it repeats an earlier job, it returns that
// one instead.
func (in Intake) Upload(ctx context.Context, who account.Caller, j *job.Job, upload document.Upload) (*job.Job, error) {
	j.FileName, j.FileSize, j.Refusal = upload.Name, upload.Size, upload.Refusal
	var digests []string
	for _, d := range upload.Documents {
		digests = append(digests, d.Digest)
	}
	if err := in.open(ctx, who, j, digests); err != nil {
		return nil, err
	}
	return in.Store.Create(ctx, who, j, upload.Documents)
}

// Reanalyze is Upload with the documents of another job.
func (in Intake) Reanalyze(ctx context.Context, who account.Caller, j, source *job.Job) (*job.Job, error) {
	if err := CheckEntries(ctx, in.Store, source, j.NewEntries(j.Options)); err != nil {
		return nil, err
	}
	documents, err := in.Store.Documents(ctx, source.ID)
	if err != nil {
		return nil, err
	}
	j.FileName, j.FileSize = source.FileName, source.FileSize
	var digests []string
	for _, d := range documents {
		digests = append(digests, d.Digest)
	}
	if err := in.open(ctx, who, j, digests); err != nil {
		return nil, err
	}
	return in.Store.CreateFrom(ctx, who, j, source.ID)
}

func (in Intake) open(ctx context.Context, who account.Caller, j *job.Job, digests []string) error {
	lastImport, err := in.Store.LastImport(ctx)
	if err != nil {
		return err
	}
	// Only the system's source of randomness could fail, and Go ends the program if that does.
	j.ID = uuid.Must(uuid.NewV7()).String()
	j.OwnerID, j.CredentialID, j.Network = who.Owner.ID, who.Credential.ID, who.Network
	j.FairKey, j.WebhookDue = who.FairKey, in.Webhooks
	j.Open(job.Identity{
		Digests: digests, ReaderVersion: readers.Version(), RuleVersion: assess.RuleVersion, Model: in.Model,
		LastImport: lastImport,
	}, in.Store.Now())
	if in.IdempotencyKey != "" {
		j.Identify(in.IdempotencyKey, digests)
	}
	return nil
}
