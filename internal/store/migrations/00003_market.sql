-- +goose Up

-- A month of one kind of deal in one city, from one source. A city is read whole for an estimate, and a month
-- is replaced whole when it is fetched again.
CREATE TABLE deals (
    city     TEXT NOT NULL,
    housing  TEXT NOT NULL,
    kind     TEXT NOT NULL,
    -- As 202605.
    month    INTEGER NOT NULL,
    -- The code of the district that the service was asked for, or empty for imported files.
    district TEXT NOT NULL,
    saved_at BIGINT NOT NULL,
    -- A gob of []market.Deal.
    body     BYTEA NOT NULL,
    PRIMARY KEY (city, housing, kind, month, district)
);
CREATE INDEX deals_by_age ON deals (district, saved_at);

CREATE TABLE place_codes (
    code    TEXT PRIMARY KEY,
    city    TEXT NOT NULL,
    ward    TEXT NOT NULL,
    town    TEXT NOT NULL,
    retired BOOLEAN NOT NULL
);
CREATE INDEX place_codes_by_city ON place_codes (city);

-- When the next request to the government's services may be sent, by any worker. It has one row.
CREATE TABLE request_pace (
    next_at BIGINT NOT NULL
);
INSERT INTO request_pace (next_at) VALUES (0);
