-- +goose Up

-- The operator owns deliveries as an organisation does. Its URL and secret stay in the workers' flags.
INSERT INTO owners (id, kind, name, daily_quota, seen_at) VALUES ('operator', 'operator', '', 0, 0);
INSERT INTO webhooks (owner_id, url, secret, old_secret) VALUES ('operator', '', '', '');
