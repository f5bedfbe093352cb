// Package pdfium repairs, decrypts, decodes and draws PDFs with PDFium, the engine inside Chrome, compiled to
// WebAssembly.
//
// Every call gets a fresh instance with no files, a memory cap and a time limit, so a hostile PDF can
// spoil only its own call. The engine is compiled on first use, cached in the user's cache folder,
// and unloaded when it has been idle for a while.
package pdfium

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	gopdfium "github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// What can be wrong with a file. Any other error is the context's, or a fault of the machine.
var (
	ErrPassword   = errors.New("the password is missing or wrong")
	ErrDamaged    = errors.New("the PDF is beyond repair")
	ErrTooCostly  = errors.New("the PDF needs more time or memory than allowed")
	ErrNoSuchPage = errors.New("no such page")
)

const (
	memoryLimit  = 512 << 20 // bytes, for one instance
	timeLimit    = 20 * time.Second
	maxInstances = 4
	idleLimit    = 2 * time.Minute
	wasmPageSize = 64 << 10
)

// engine is the compiled module, shared by all calls.
type engine struct {
	timeLimit, idleLimit time.Duration

	mu      sync.Mutex
	current *loading // nil when unloaded
	users   int
	idle    *time.Timer
}

// loading is one compilation. Its fields are set before done is closed.
type loading struct {
	done  chan struct{}
	cache wazero.CompilationCache
	pool  gopdfium.Pool
	err   error
}

var shared = &engine{timeLimit: timeLimit, idleLimit: idleLimit}

// document is a PDF that is open in an instance of its own.
type document struct {
	gopdfium.Pdfium
	ref references.FPDF_DOCUMENT
}

// open runs use on a PDF. An error from use is taken to be the file's fault.
func (e *engine) open(ctx context.Context, data []byte, password string, use func(document) error) error {
	loaded := e.acquire()
	defer e.release()
	// A compilation cannot be interrupted, but nobody has to wait for it.
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-loaded.done:
	}
	if loaded.err != nil {
		return fmt.Errorf("load PDFium: %w", loaded.err)
	}
	instance, err := loaded.pool.GetInstanceWithContext(ctx)
	if err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("start PDFium: %w", err))
	}
	// Dropping the instance frees all that it holds, so nothing inside is closed one by one.
	kill := sync.OnceFunc(func() { _ = instance.Kill() })
	defer kill()
	limited, cancel := context.WithTimeout(ctx, e.timeLimit)
	defer cancel()
	context.AfterFunc(limited, kill)

	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data, Password: &password})
	if err == nil {
		err = use(document{instance, opened.Document})
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return ErrTooCostly
	}
	return classify(err)
}

func classify(err error) error {
	switch {
	case errors.Is(err, ErrNoSuchPage), errors.Is(err, ErrDamaged):
		return err
	case errors.Is(err, pdfiumerrors.ErrPassword):
		return ErrPassword
	case errors.Is(err, pdfiumerrors.ErrFormat), errors.Is(err, pdfiumerrors.ErrFile),
		errors.Is(err, pdfiumerrors.ErrSecurity), errors.Is(err, pdfiumerrors.ErrPage),
		errors.Is(err, pdfiumerrors.ErrUnknown), errors.Is(err, pdfiumerrors.ErrSuccess):
		return ErrDamaged
	}
	// What is left is a trap, which is how PDFium ends when it runs out of memory.
	return fmt.Errorf("%w: %w", ErrTooCostly, err)
}

func (e *engine) acquire() *loading {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.users++
	if e.idle != nil {
		e.idle.Stop()
	}
	if e.current == nil {
		e.current = &loading{done: make(chan struct{})}
		go e.current.compile()
	}
	return e.current
}

func (e *engine) release() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.users--; e.users == 0 {
		e.idle = time.AfterFunc(e.idleLimit, e.unload)
	}
}

func (e *engine) unload() {
	e.mu.Lock()
	loaded := e.current
	if e.users > 0 || loaded == nil {
		e.mu.Unlock()
		return
	}
	e.current = nil
	e.mu.Unlock()

	<-loaded.done
	if loaded.err == nil {
		_ = loaded.pool.Close()
	}
	_ = loaded.cache.Close(context.Background())
	debug.FreeOSMemory()
}

func (l *loading) compile() {
	defer close(l.done)
	if dir, err := os.UserCacheDir(); err == nil {
		if l.cache, err = wazero.NewCompilationCacheWithDir(filepath.Join(dir, "deedcheck", "pdfium")); err == nil {
			if l.pool, l.err = newPool(l.cache); l.err == nil {
				return
			}
			_ = l.cache.Close(context.Background())
		}
	}
	// A missing, read-only or damaged cache costs only the seconds that it would have saved.
	l.cache = wazero.NewCompilationCache()
	l.pool, l.err = newPool(l.cache)
}

func newPool(cache wazero.CompilationCache) (gopdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		MaxIdle:  maxInstances,
		MaxTotal: maxInstances,
		FSConfig: wazero.NewFSConfig(), // left nil, it would mount the whole disk
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(memoryLimit / wasmPageSize).
			WithCloseOnContextDone(true).
			WithCompilationCache(cache),
	})
}
