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
	out := archive{zip.NewWriter(c.Response()), s.store.Now()}
	err = out.addJSON("account.json", has)
	for offset, more := 0, true; more && err == nil; offset += maxPageSize {
		more, err = s.exportPage(ctx, out, who.Owner.ID, offset)
	}
	if err != nil {
		// With no directory at its end, the file cannot be taken for a whole one.
		s.log.Warn("export cut short", "error", err)
		return nil
	}
	return out.Close()
}

func (s *Server) exportPage(ctx context.Context, out archive, ownerID string, offset int) (more bool, err error) {
	leases, _, leasesErr := s.store.OwnLeases(ctx, ownerID, offset, maxPageSize)
	jobs, _, jobsErr := s.store.OwnJobs(ctx, ownerID, offset, maxPageSize)
	homes, _, homesErr := s.store.FindHomes(ctx, ownerID, store.HomeFilter{},
		store.Window{Offset: offset, Limit: maxPageSize})
	err = errors.Join(leasesErr, jobsErr, homesErr)
	for i := 0; i < len(homes.Rows) && err == nil; i++ {
		var h *casefile.Home
		if h, err = casefile.Current(ctx, s.store, homes.Rows[i]); err == nil {
			err = out.addJSON("homes/"+h.ID+".json", describeHome(h, ""))
		}
	}
	for i := 0; i < len(leases) && err == nil; i++ {
		var detail leaseDetail
		if detail, err = s.describeLease(ctx, leases[i], leases[i].Language); err == nil {
			err = out.addJSON("leases/"+detail.LeaseID+".json", detail)
		}
	}
	for i := 0; i < len(jobs) && err == nil; i++ {
		err = s.exportJob(ctx, out, jobs[i])
	}
	return len(leases)+len(jobs)+len(homes.Rows) > 0, err
}

func (s *Server) exportJob(ctx context.Context, out archive, j *job.Job) error {
	folder := "jobs/" + j.ID + "/"
	detail, detailErr := s.describeJob(ctx, j, j.ResolvedOptions().Language)
	shares, sharesErr := s.store.Shares(ctx, j)
	shares = slices.DeleteFunc(shares, func(share account.Share) bool { return share.JobID != j.ID })
	err := errors.Join(detailErr, sharesErr, out.addJSON(folder+"job.json", detail))
	if err == nil && len(shares) > 0 {
		err = out.addJSON(folder+"shares.json", summarizeShares(shares...))
	}
	for i := 0; i < len(detail.Files) && err == nil; i++ {
		err = s.exportFile(ctx, out, folder, j.ID, i)
	}
	return err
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
