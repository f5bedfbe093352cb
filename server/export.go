package server

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/store"
)

// archive is an export being written.
type archive struct {
	*zip.Writer
	now time.Time
}

func (a archive) create(name string) (io.Writer, error) {
	return a.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: a.now})
}

func (a archive) addJSON(name string, value any) error {
	file, err := a.create(name)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// export sends all that is kept of a caller as a ZIP file.
func (s *Server) export(c echo.Context, who caller) error {
	ctx := c.Request().Context()
	has, err := s.describeAccount(ctx, who)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentType, "application/zip")
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="deedcheck.zip"`)
	c.Response().WriteHeader(http.StatusOK)
	out := archive{zip.NewWriter(unhurried{s, c.Response()}), s.store.Now()}
	if err = out.addJSON("account.json", has); err == nil {
		err = s.exportRecords(ctx, out, who.Owner.ID)
	}
	if err == nil {
		err = out.Close()
	}
	if err != nil {
		s.log.Warn("export cut short", "error", err)
		// Breaking the connection is the only way left to tell the client.
		panic(http.ErrAbortHandler)
	}
	return nil
}

// unhurried gives each write the time that a whole answer usually has.
type unhurried struct {
	server   *Server
	response *echo.Response
}

func (w unhurried) Write(data []byte) (int, error) {
	if err := w.server.renewWriteDeadline(w.response); err != nil {
		return 0, err
	}
	return w.response.Write(data)
}

func (s *Server) exportRecords(ctx context.Context, out archive, ownerID string) error {
	err := eachListed(func(w store.Window) (store.Page[*store.Home], int, error) {
		return s.store.FindHomes(ctx, ownerID, store.HomeFilter{}, w)
	}, func(row *store.Home) error { return s.exportHome(ctx, out, row) })
	if err != nil {
		return err
	}
	return eachListed(func(w store.Window) (store.Page[*job.Job], int, error) {
		return s.store.FindJobs(ctx, ownerID, store.JobFilter{}, w)
	}, func(j *job.Job) error { return s.exportJob(ctx, out, j) })
}

// eachListed goes by cursor, so that rows which come or go meanwhile move no others. It skips one that has gone.
func eachListed[Row any](list func(store.Window) (store.Page[Row], int, error), visit func(Row) error) error {
	for w := (store.Window{Limit: maxPageSize}); ; {
		page, _, err := list(w)
		for i := 0; i < len(page.Rows) && err == nil; i++ {
			if err = visit(page.Rows[i]); err != nil && publicError(err).status == http.StatusNotFound {
				err = nil
			}
		}
		if w.After = page.Next; err != nil || w.After == nil {
			return err
		}
	}
}

func (s *Server) exportHome(ctx context.Context, out archive, row *store.Home) error {
	h, err := casefile.Current(ctx, s.store, row)
	if err != nil {
		return err
	}
	leases, err := s.store.LeasesOn(ctx, h.OwnerID, h.ID, "")
	for i := 0; i < len(leases) && err == nil; i++ {
		var detail leaseDetail
		if detail, err = s.describeLease(ctx, leases[i], leases[i].Language); err == nil {
			err = out.addJSON("leases/"+detail.LeaseID+".json", detail)
		}
	}
	return errors.Join(err, out.addJSON("homes/"+h.ID+".json", describeHome(h, "")))
}

func (s *Server) exportJob(ctx context.Context, out archive, j *job.Job) error {
	folder := "jobs/" + j.ID + "/"
	detail, detailErr := s.describeJob(ctx, j, j.ResolvedOptions().Language)
	shares, sharesErr := s.store.Shares(ctx, j)
	shares = slices.DeleteFunc(shares, func(share account.Share) bool { return share.JobID != j.ID })
	if err := errors.Join(detailErr, sharesErr); err != nil {
		return err
	}
	err := out.addJSON(folder+"job.json", detail)
	if err == nil && j.Phase == job.Completed {
		err = s.exportReport(ctx, out, folder, j)
	}
	if err == nil && len(shares) > 0 {
		err = out.addJSON(folder+"shares.json", summarizeShares(shares...))
	}
	for i := 0; i < len(detail.Files) && err == nil; i++ {
		err = s.exportFile(ctx, out, folder, j.ID, i)
	}
	return err
}

// exportReport adds one that a person can read. Unlike a PDF it needs no font, and is quick enough for a
// lender's whole book.
func (s *Server) exportReport(ctx context.Context, out archive, folder string, j *job.Job) error {
	lang := j.ResolvedOptions().Language
	subject, err := casefile.Printable(ctx, s.store, j, lang)
	if err != nil {
		return err
	}
	entry, err := out.create(folder + "report.html")
	if err != nil {
		return err
	}
	return report.WriteHTML(entry, subject, lang)
}

func (s *Server) exportFile(ctx context.Context, out archive, folder, jobID string, index int) error {
	file, err := s.store.File(ctx, jobID, index)
	if err != nil {
		if errors.Is(err, store.ErrNotFound) {
			// It is past retention.
			return nil
		}
		return err
	}
	entry, err := out.create(fmt.Sprint(folder, index+1, "-", document.SafeName(file.Name)))
	if err == nil {
		_, err = entry.Write(file.Content)
	}
	return err
}
