package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"go.temporal.io/sdk/client"
	temporallog "go.temporal.io/sdk/log"

	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/market/publicdata"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/store/keyring"
)

type logFlags struct {
	LogLevel  slog.Level `default:"warn" help:"debug, info, warn or error. Jobs are logged at info and requests at debug."`
	LogFormat string     `default:"text" enum:"text,json" help:"text or json."`
}

func (f logFlags) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

type storeFlags struct {
	Data           string `type:"path" placeholder:"DIR" help:"Folder for SQLite and the embedded Temporal. Default: deedcheck in the user's configuration folder."`
	DatabaseURL    string `name:"database-url" placeholder:"URL" help:"PostgreSQL to use in place of SQLite."`
	EncryptionKeys string `type:"path" placeholder:"FILE" help:"Keys to encrypt files, readings, reports and names with. See: encryption new-key."`
}

// dataDir creates the folder, unless it is only to be read, for its owner alone: it holds people's deeds.
func (f storeFlags) dataDir(purpose store.Purpose) (string, error) {
	dir := f.Data
	if dir == "" {
		parent, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("name a data folder with --data: %w", err)
		}
		dir = filepath.Join(parent, "deedcheck")
	}
	if purpose == store.ToRead {
		return dir, nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("make the data folder (--data): %w", err)
	}
	return dir, nil
}

func (f storeFlags) openStore(
	ctx context.Context, purpose store.Purpose, log *slog.Logger,
) (db *store.Store, err error) {
	var keys *keyring.Ring
	if f.EncryptionKeys != "" {
		if keys, err = keyring.Load(f.EncryptionKeys); err != nil {
			return nil, fmt.Errorf("--encryption-keys: %w", err)
		}
	}
	if db, err = f.openDatabase(ctx, purpose, log); err != nil {
		return nil, err
	}
	if err := db.UseKeys(ctx, keys); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (f storeFlags) openDatabase(ctx context.Context, purpose store.Purpose, log *slog.Logger) (*store.Store, error) {
	if f.DatabaseURL != "" {
		db, err := store.OpenPostgres(ctx, f.DatabaseURL, purpose, log)
		if err != nil {
			return nil, fmt.Errorf("--database-url: %w", err)
		}
		return db, nil
	}
	dir, err := f.dataDir(purpose)
	if err != nil {
		return nil, err
	}
	return store.OpenSQLite(ctx, filepath.Join(dir, "deedcheck.db"), purpose, log)
}

func (f storeFlags) withStore(ctx context.Context, purpose store.Purpose, work func(*store.Store) error) error {
	db, err := f.openStore(ctx, purpose, slog.Default())
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

type temporalFlags struct {
	TemporalAddress   string `placeholder:"HOST:PORT" help:"Temporal server to use in place of the embedded one."`
	TemporalNamespace string `default:"default" help:"Temporal namespace."`
	TemporalTLS       bool   `name:"temporal-tls" help:"Connect over TLS. An API key or any file below implies it."`
	TemporalTLSCA     string `name:"temporal-tls-ca" type:"existingfile" placeholder:"PEM" help:"Certificates to trust in place of the system's."`
	TemporalTLSCert   string `name:"temporal-tls-cert" type:"existingfile" placeholder:"PEM" and:"mtls" help:"Client certificate."`
	TemporalTLSKey    string `name:"temporal-tls-key" type:"existingfile" placeholder:"PEM" and:"mtls" help:"Its private key."`
	TemporalAPIKey    string `name:"temporal-api-key" placeholder:"KEY" help:"Temporal API key. Prefer the variable: flags show in the process list."`
}

func (f temporalFlags) dial(ctx context.Context, s *services) (client.Client, error) {
	options := client.Options{
		HostPort: f.TemporalAddress, Namespace: f.TemporalNamespace, Logger: temporallog.NewStructuredLogger(s.log),
	}
	if f.TemporalAPIKey != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(f.TemporalAPIKey)
	}
	var err error
	if options.MetricsHandler, err = s.metrics.Temporal(); err != nil {
		return nil, err
	}
	if options.ConnectionOptions.TLS, err = f.tlsConfig(); err != nil {
		return nil, err
	}
	temporal, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("reach Temporal at %s (--temporal-address): %w", f.TemporalAddress, err)
	}
	return temporal, nil
}

func (f temporalFlags) tlsConfig() (*tls.Config, error) {
	if !f.TemporalTLS && f.TemporalAPIKey+f.TemporalTLSCA+f.TemporalTLSCert == "" {
		return nil, nil
	}
	config := &tls.Config{}
	if f.TemporalTLSCA != "" {
		pem, err := os.ReadFile(f.TemporalTLSCA)
		if err != nil {
			return nil, fmt.Errorf("--temporal-tls-ca: %w", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, errors.New("--temporal-tls-ca: the file holds no PEM certificate")
		}
	}
	if f.TemporalTLSCert != "" {
		certificate, err := tls.LoadX509KeyPair(f.TemporalTLSCert, f.TemporalTLSKey)
		if err != nil {
			return nil, fmt.Errorf("--temporal-tls-cert: %w", err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

type publicDataFlags struct {
	PublicDataKey        string  `placeholder:"KEY" help:"Key of data.go.kr, which turns on look-ups of 실거래가 and 건축HUB. Prefer the variable: flags show in the process list."`
	PublicDataURL        string  `name:"public-data-url" placeholder:"URL" help:"Address to use in place of data.go.kr's."`
	VWorldKey            string  `name:"vworld-key" placeholder:"KEY" help:"Key of VWorld, which turns on look-ups of 공시가격. Prefer the variable."`
	VWorldDomain         string  `name:"vworld-domain" placeholder:"ADDRESS" help:"The address that was registered with that key."`
	VWorldURL            string  `name:"vworld-url" placeholder:"URL" help:"Address to use in place of VWorld's."`
	PublicDataDailyQuota int     `default:"10000" help:"Requests a day to each dataset, for all workers together."`
	PublicDataRate       float64 `default:"20" help:"Requests a second, for all workers together."`
}

func (f publicDataFlags) validate() error {
	switch {
	case f.PublicDataDailyQuota <= 0:
		return errors.New("--public-data-daily-quota must be more than zero")
	case f.PublicDataRate <= 0:
		return errors.New("--public-data-rate must be more than zero")
	}
	return cmp.Or(checkAddress("public-data-url", f.PublicDataURL), checkAddress("vworld-url", f.VWorldURL))
}

func (f publicDataFlags) config() lookup.Config {
	return lookup.Config{DailyQuota: f.PublicDataDailyQuota, Rate: f.PublicDataRate, Config: publicdata.Config{
		Key: f.PublicDataKey, URL: f.PublicDataURL,
		VWorldKey: f.VWorldKey, VWorldURL: f.VWorldURL, VWorldDomain: f.VWorldDomain,
	}}
}

type modelFlags struct {
	LLMProvider    string        `name:"llm-provider" placeholder:"NAME" help:"openai (also for compatible servers) or anthropic. Unset: built-in wording, and no outside call."`
	LLMBaseURL     string        `name:"llm-base-url" placeholder:"URL" help:"Address of a compatible server."`
	LLMModel       string        `name:"llm-model" placeholder:"NAME" help:"The model to ask."`
	LLMAPIKey      string        `name:"llm-api-key" placeholder:"KEY" help:"Provider's key. Prefer the variable: flags show in the process list."`
	LLMTimeout     time.Duration `name:"llm-timeout" placeholder:"TIME" help:"Longest wait for one answer."`
	LLMInputBudget int           `name:"llm-input-budget" placeholder:"TOKENS" help:"Largest prompt."`
	LLMOutputLimit int           `name:"llm-output-limit" placeholder:"TOKENS" help:"Longest answer, reasoning included."`
	LLMTemperature *float64      `name:"llm-temperature" placeholder:"NUMBER" help:"0 for a small local model. Unset: the provider's own."`
}

// model returns nil if none is configured.
func (f modelFlags) model() (*model.Client, error) {
	if f.LLMProvider+f.LLMBaseURL+f.LLMModel == "" {
		return nil, nil
	}
	return model.New(model.Config{
		Provider: f.LLMProvider, BaseURL: f.LLMBaseURL, Model: f.LLMModel, APIKey: f.LLMAPIKey,
		Timeout: f.LLMTimeout, InputBudget: f.LLMInputBudget, MaxOutputTokens: f.LLMOutputLimit,
		Temperature: f.LLMTemperature,
	})
}
