-- +goose Up

CREATE TABLE homes (
    id            TEXT PRIMARY KEY,
    owner_id      TEXT NOT NULL REFERENCES owners (id),
    reference     TEXT NOT NULL,
    -- That of the building or the unit, or of the land while there is no other.
    unique_number TEXT NOT NULL,
    -- A JSON list. It is empty for a home made here, whose answers are then taken from its jobs and leases.
    answers       TEXT NOT NULL DEFAULT '[]',
    -- The rest follows from its jobs, answers and lease, and holds until the day that is due. An empty day is now.
    judged        TEXT NOT NULL DEFAULT '',
    level         TEXT NOT NULL DEFAULT '',
    outcome       TEXT NOT NULL DEFAULT '',
    stage         TEXT NOT NULL DEFAULT '',
    job_id        TEXT NOT NULL DEFAULT '',
    due           TEXT NOT NULL DEFAULT '',
    created_at    BIGINT NOT NULL
);

-- Every registry that a home has had a copy of.
CREATE TABLE home_numbers (
    owner_id      TEXT NOT NULL,
    unique_number TEXT NOT NULL,
    home_id       TEXT NOT NULL REFERENCES homes (id) ON DELETE CASCADE,
    PRIMARY KEY (home_id, unique_number)
);

ALTER TABLE jobs ADD COLUMN home_id TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN joined_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN trial BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE jobs ADD COLUMN inherited TEXT NOT NULL DEFAULT '{}';
ALTER TABLE jobs ADD COLUMN overall_level TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN overall_outcome TEXT NOT NULL DEFAULT '';
-- It is the same for jobs on the same documents, and empty until they are read and for a trial.
ALTER TABLE jobs ADD COLUMN papers TEXT NOT NULL DEFAULT '';
ALTER TABLE leases ADD COLUMN home_id TEXT NOT NULL DEFAULT '';

UPDATE jobs SET papers = (
    SELECT coalesce(string_agg(substr(digest, 1, 16), ' ' ORDER BY ordinal), '') || '.'
    FROM job_documents JOIN documents ON documents.id = document_id WHERE job_id = jobs.id
), joined_at = CASE WHEN phase = 'completed' THEN created_at ELSE 0 END
WHERE NOT deleted AND (phase = 'completed' OR unique_number <> '');

-- A tenant has one home for a 고유번호, and an organisation one for each reference to it. A home takes the ID of its
-- first job.
UPDATE jobs SET home_id = grouped.home_id FROM (
    SELECT jobs.id, min(jobs.id) OVER (PARTITION BY owner_id, unique_number, CASE
        WHEN unique_number = '' OR kind <> 'anonymous' AND reference = '' THEN jobs.id
        WHEN kind = 'anonymous' THEN '' ELSE '/' || reference END) AS home_id
    FROM jobs JOIN owners ON owners.id = owner_id WHERE papers <> ''
) AS grouped WHERE grouped.id = jobs.id;

UPDATE leases SET home_id = coalesce(
    (SELECT min(jobs.home_id) FROM lease_copies JOIN jobs ON jobs.id = job_id
        WHERE lease_id = leases.id AND jobs.home_id <> ''),
    (SELECT min(jobs.home_id) FROM jobs JOIN owners ON owners.id = jobs.owner_id
        WHERE jobs.owner_id = leases.owner_id AND jobs.unique_number = leases.unique_number
            AND kind = 'anonymous' AND jobs.home_id <> ''),
    id);

-- A lease's copies are one home, whatever their references.
CREATE TABLE home_moves AS
SELECT jobs.home_id AS from_id, min(leases.home_id) AS to_id
FROM lease_copies JOIN leases ON leases.id = lease_id JOIN jobs ON jobs.id = job_id
WHERE jobs.home_id <> '' GROUP BY jobs.home_id;
UPDATE jobs SET home_id = to_id FROM home_moves WHERE from_id = home_id;
UPDATE leases SET home_id = to_id FROM home_moves WHERE from_id = home_id;
DROP TABLE home_moves;
DROP TABLE lease_copies;

INSERT INTO homes (id, owner_id, reference, unique_number, created_at)
SELECT home_id, min(owner_id), max(reference), max(unique_number), min(created_at) FROM (
    SELECT home_id, owner_id, reference, unique_number, created_at FROM jobs WHERE joined_at > 0
    UNION ALL SELECT home_id, owner_id, '', unique_number, created_at FROM leases
) AS parts GROUP BY home_id;
UPDATE jobs SET home_id = '' WHERE home_id <> '' AND NOT EXISTS (SELECT 1 FROM homes WHERE homes.id = home_id);
INSERT INTO home_numbers (owner_id, unique_number, home_id)
SELECT owner_id, unique_number, id FROM homes WHERE unique_number <> '';

CREATE INDEX jobs_in_home ON jobs (home_id, papers, joined_at, id);
CREATE INDEX jobs_by_comparison ON jobs (since_id) WHERE since_id <> '';
CREATE INDEX leases_by_home ON leases (home_id);
CREATE INDEX home_numbers_by_owner ON home_numbers (owner_id, unique_number, home_id);
-- One index for each filter of the list, in the list's order.
CREATE INDEX homes_listed ON homes (owner_id, created_at, id);
CREATE INDEX homes_by_level ON homes (owner_id, level, created_at, id);
CREATE INDEX homes_by_stage ON homes (owner_id, stage, created_at, id);
CREATE INDEX homes_by_level_stage ON homes (owner_id, level, stage, created_at, id);
CREATE INDEX homes_by_reference ON homes (owner_id, reference, created_at, id);
CREATE INDEX homes_due ON homes (due);
CREATE INDEX homes_due_by_owner ON homes (owner_id, due);

-- Other sums that were tried on a lease's copy were not the lease's.
UPDATE jobs SET joined_at = 1 WHERE joined_at > 0 AND NOT leased AND EXISTS (
    SELECT 1 FROM jobs kept WHERE kept.home_id = jobs.home_id AND kept.papers = jobs.papers AND kept.leased);
