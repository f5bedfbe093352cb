package casefile_test

import (
	"bytes"
	"image"
	"image/png"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

func TestDrawingAPhotoLoadsNoneOfThoseBeforeIt(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "d.db")
	db, err := store.OpenSQLite(ctx, path, store.ToServe, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	defer db.Close()
	var photo bytes.Buffer
	require.NoError(t, png.Encode(&photo, image.NewGray(image.Rect(0, 0, 700, 700))))
	upload, err := document.Receive(ctx, slices.Repeat([]job.File{{Content: photo.Bytes()}}, 3), "")
	require.NoError(t, err)
	j, err := casefile.Intake{Store: db}.Upload(ctx, account.NewVisitor("a", time.Now()), &job.Job{}, upload)
	require.NoError(t, err)

	_, err = harness.OpenSQLite(t, path).Exec(`UPDATE files SET content = NULL WHERE ordinal < 2`)
	require.NoError(t, err)
	_, err = casefile.RenderPage(ctx, db, j.ID, registry.Source{Pages: 3}, 3, 200, nil)
	require.NoError(t, err)
	_, err = casefile.RenderPage(ctx, db, j.ID, registry.Source{Pages: 3}, 2, 200, nil)
	require.ErrorIs(t, err, casefile.ErrFilesGone)
}
