package server

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

// withKeptFiles returns a job's files, less those whose places remove lists, with the added ones. Together they are
// held to the limits of one upload.
func (s *Server) withKeptFiles(
	ctx context.Context, source *job.Job, remove string, added []job.File, body *countedBody,
) ([]job.File, error) {
	listed, err := s.store.ListFiles(ctx, source.ID)
	if err != nil {
		return nil, err
	}
	removed := map[int]bool{}
	for text := range strings.SplitSeq(remove, ",") {
		index, err := wholeNumber("remove", strings.TrimSpace(text), -1, 0, len(listed)-1)
		if err != nil {
			return nil, err
		}
		removed[index] = true
	}

	var kept []job.File
	for index := range listed {
		if removed[index] {
			continue
		}
		file, err := s.store.File(ctx, source.ID, index)
		if errors.Is(err, store.ErrNotFound) {
			return nil, casefile.ErrFilesGone
		} else if err != nil {
			return nil, err
		}
		kept = append(kept, file)
		switch err := body.count(len(file.Content)); {
		case err != nil:
			return nil, err
		case body.read > maxUploadBytes:
			return nil, formError(&http.MaxBytesError{})
		case len(kept)+len(added) > maxFiles:
			return nil, tooManyFiles()
		}
	}
	return document.Merge(ctx, kept, added), nil
}
