package store

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/google/uuid"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
)

// HomeFile is all that a home is judged on. The store loads it and saves it, and its caller judges it in between.
type HomeFile struct {
	*Home
	// Members are the latest job on each set of documents, in the order of joining.
	Members []Member
	// Leases come oldest first. Numbers are those of its registries, to be saved.
	Leases  []*lease.Lease
	Numbers []string
	// News, if its Lease is not nil, is to be told to the owner's webhook.
	News LeaseNews

	// loaded has each lease as it was.
	loaded map[string][]byte
}

// LeaseNews is one of a lease's events.
type LeaseNews struct {
	Lease              *lease.Lease
	Type, ChangesLevel string
}

// Member is a job with its readings and what was looked up. It has its report only if a model had a part in that.
type Member struct {
	*job.Job
	Readings  []Reading
	Artifacts map[Artifact][]byte
}

// Joiner judges a home that a completed job has joined, or that a trial is about, and sets the job's Overall.
type Joiner func(*HomeFile, *job.Job) error

const (
	// members picks those of the home $1. A job that has joined goes before one that has not.
	members = `SELECT (SELECT id FROM jobs WHERE home_id = $1 AND papers = sets.papers
		ORDER BY joined_at DESC, id DESC LIMIT 1)
		FROM (SELECT DISTINCT papers FROM jobs WHERE home_id = $1 AND papers > '') AS sets`
	isLeased       = `(id IN (` + members + `) AND EXISTS (SELECT 1 FROM leases WHERE home_id = $1))`
	markJobsLeased = `UPDATE jobs SET leased = NOT leased WHERE home_id = $1 AND leased <> ` + isLeased
	notePapers     = `UPDATE jobs SET papers = (
		SELECT coalesce(string_agg(substr(digest, 1, 16), ' ' ORDER BY ordinal), '') || '.'
		FROM job_documents JOIN documents ON documents.id = document_id WHERE job_id = $1) WHERE id = $1 AND NOT trial`
)

// HomeFile loads one to look at, with a trial as its last member unless trialID is empty.
func (s *Store) HomeFile(ctx context.Context, id, trialID string) (*HomeFile, error) {
	f, err := s.loadHomeFile(ctx, s.reader, id, trialID)
	return f, wrap(err, "load the file of home", id)
}

// ChangeHome lets edit change and judge a home, and saves it, in one transaction.
func (s *Store) ChangeHome(ctx context.Context, id string, edit func(*HomeFile) error) error {
	return wrap(s.transact(ctx, func(tx *sql.Tx) error {
		if err := s.lockOwnerOf(ctx, tx, "homes", id); err != nil {
			return err
		}
		f, err := s.loadHomeFile(ctx, tx, id, "")
		if err == nil {
			err = edit(f)
		}
		if err != nil {
			return err
		}
		return s.saveHomeFile(ctx, tx, f)
	}), "change home", id)
}

// Rejoin has a completed job join a home as if it had just completed, and leave any other.
func (s *Store) Rejoin(ctx context.Context, jobID, homeID string, join Joiner) error {
	_, err := s.changeInHome(ctx, jobID, func(tx *sql.Tx, j *job.Job) error {
		left := j.HomeID
		if j.HomeID = homeID; j.Deleted {
			return ErrNotFound
		}
		if err := s.joinHome(ctx, tx, j, join); err != nil || left == j.HomeID {
			return err
		}
		return unsettleHome(ctx, tx, left)
	})
	return wrap(err, "put into its home job", jobID)
}

// attach puts a job that has been read into the home that it named or is about, if there is one yet. The tenants of a
// 다가구 share its registry, so an organisation's job needs the home's reference too. Units share their land, so a lot
// leads only to a home that has nothing else.
func attach(ctx context.Context, tx *sql.Tx, j *job.Job, numbers []string) error {
	tenant := !account.IsOrganisation(j.OwnerID)
	for i := 0; i < len(numbers) && j.HomeID == "" && (tenant || j.Reference != ""); i++ {
		err := tx.QueryRowContext(ctx, `SELECT id FROM home_numbers known JOIN homes ON id = home_id
			WHERE known.owner_id = $1 AND known.unique_number = $2 AND ($3 OR reference = $4)
				AND ($5 OR homes.unique_number = $2) ORDER BY created_at DESC LIMIT 1`,
			j.OwnerID, numbers[i], tenant, j.Reference, i == 0).Scan(&j.HomeID)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
	}
	if err := execAll(ctx, tx, []string{notePapers}, j.ID); err != nil || j.ShownHome() == "" {
		return err
	}
	return execAll(ctx, tx, []string{`UPDATE homes SET due = '' WHERE id = $1`}, j.HomeID)
}

func (s *Store) joinHome(ctx context.Context, tx *sql.Tx, j *job.Job, join Joiner) error {
	if err := attach(ctx, tx, j, []string{j.UniqueNumber}); err != nil || j.Trial && j.HomeID == "" {
		return err
	}
	if j.HomeID == "" {
		if err := s.createHome(ctx, tx, j); err != nil {
			return err
		}
	}
	if !j.Trial {
		j.JoinedAt = s.Now().UnixMilli()
	}
	if err := s.saveJob(ctx, tx, j); err != nil {
		return err
	}
	f, err := s.loadHomeFile(ctx, tx, j.HomeID, j.ID)
	if errors.Is(err, sql.ErrNoRows) {
		// The home that it named was deleted as it was being made.
		j.HomeID = ""
		return s.joinHome(ctx, tx, j, join)
	}
	if err == nil {
		err = join(f, j)
	}
	if err != nil || j.Trial {
		return err
	}
	f.Reference, j.Leased = cmp.Or(f.Reference, j.Reference), len(f.Leases) > 0
	return s.saveHomeFile(ctx, tx, f)
}

// createHome also takes in the jobs on the same registry that were read before there was a home.
func (s *Store) createHome(ctx context.Context, tx *sql.Tx, j *job.Job) error {
	h := &Home{
		ID: uuid.Must(uuid.NewV7()).String(), OwnerID: j.OwnerID, Answers: []json.RawMessage{[]byte("{}")},
		CreatedAt: s.Now(),
	}
	j.HomeID = h.ID
	tenant := !account.IsOrganisation(j.OwnerID)
	_, err := tx.ExecContext(ctx, upsertHome, s.homeFields(h)...)
	if err != nil || j.UniqueNumber == "" || !tenant && j.Reference == "" {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE jobs SET home_id = $1 WHERE id IN (SELECT id FROM jobs
		WHERE owner_id = $2 AND unique_number = $3) AND home_id || '' = '' AND ($4 OR reference = $5)`,
		h.ID, j.OwnerID, j.UniqueNumber, tenant, j.Reference)
	return err
}

// loadHomeFile makes the job lastID its last member, unless that is empty.
func (s *Store) loadHomeFile(ctx context.Context, db querier, id, lastID string) (*HomeFile, error) {
	homes, err := collect(ctx, db, s.scanHome, selectHome+`WHERE id = $1`, id)
	if err != nil || len(homes) == 0 {
		return nil, cmp.Or(err, sql.ErrNoRows)
	}
	f := &HomeFile{Home: homes[0], loaded: map[string][]byte{}}
	jobs, jobsErr := collect(ctx, db, s.scanJob,
		selectJob+`WHERE id IN (`+members+` UNION SELECT $2) ORDER BY id = $2, joined_at, id`, id, lastID)
	f.Leases, err = collect(ctx, db, s.scanLease, selectLease+`WHERE home_id = $1 ORDER BY created_at, id`, id)
	for i := 0; i < len(f.Leases) && err == nil; i++ {
		f.loaded[f.Leases[i].ID], err = json.Marshal(f.Leases[i])
	}
	for i := 0; i < len(jobs) && err == nil; i++ {
		f.Members = append(f.Members, Member{Job: jobs[i], Artifacts: map[Artifact][]byte{}})
		err = s.loadMember(ctx, db, &f.Members[i])
	}
	return f, errors.Join(jobsErr, err)
}

func (s *Store) loadMember(ctx context.Context, db querier, m *Member) (err error) {
	if m.Readings, err = collect(ctx, db, s.scanReading, selectJobReadings, m.ID); err != nil {
		return err
	}
	_, err = collect(ctx, db, func(row scanner) (kind Artifact, err error) {
		var body []byte
		err = row.Scan(&kind, s.sealed(&body))
		m.Artifacts[kind] = body
		return kind, err
	}, `SELECT kind, body FROM artifacts WHERE job_id = $1 AND (kind = $2
		OR kind = $3 AND EXISTS (SELECT 1 FROM artifacts WHERE job_id = $1 AND kind = $4))`,
		m.ID, Market, Report, Answer)
	return err
}

func (s *Store) saveHomeFile(ctx context.Context, tx *sql.Tx, f *HomeFile) error {
	_, err := tx.ExecContext(ctx, upsertHome, s.homeFields(f.Home)...)
	for i := 0; i < len(f.Numbers) && err == nil; i++ {
		_, err = tx.ExecContext(ctx, `INSERT INTO home_numbers (owner_id, unique_number, home_id) VALUES ($1, $2, $3)
			ON CONFLICT DO NOTHING`, f.OwnerID, f.Numbers[i], f.ID)
	}
	if err != nil || len(f.Leases) == 0 {
		return err
	}
	for _, l := range f.Leases {
		now, err := json.Marshal(l)
		if f.loaded[l.ID] == nil && err == nil {
			err = checkLeaseCount(ctx, tx, f.OwnerID)
		}
		if err == nil && (l == f.News.Lease || !bytes.Equal(now, f.loaded[l.ID])) {
			err = s.saveLease(ctx, tx, l)
		}
		if err != nil {
			return err
		}
	}
	err = execAll(ctx, tx, []string{markJobsLeased}, f.ID)
	if err == nil {
		err = execAll(ctx, tx, []string{markOwnerLeased}, f.OwnerID)
	}
	if err != nil || f.News.Lease == nil {
		return err
	}
	event := outbox.LeaseEvent(f.News.Type, f.News.Lease, s.Now())
	event.ChangesLevel = f.News.ChangesLevel
	return s.announce(ctx, tx, event)
}
