package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/deedcheck/deedcheck/internal/market/publicdata"
	"github.com/deedcheck/deedcheck/internal/store"
)

type pricesCommand struct {
	Store    storeFlags      `embed:""`
	Import   importCommand   `cmd:"" help:"Load the ministry's 실거래가 downloads, or a table of 법정동코드."`
	Estimate estimateCommand `cmd:"" help:"Price each home on standard input, a line of JSON each, from the stored sales."`
}

type importCommand struct {
	Files    []string `arg:"" name:"file" help:"CSV as it was downloaded, or CSV or .xlsx as Excel saves it."`
	Encoding string   `default:"euc-kr" placeholder:"NAME" help:"Of text with no byte order mark, such as utf-8. The default is the ministry's, CP949."`
}

// progressRows is how often a long import says where it is.
const progressRows = 20_000

func (c importCommand) Run(ctx context.Context, prices *pricesCommand) error {
	enc, err := htmlindex.Get(c.Encoding)
	if err != nil {
		return fmt.Errorf("--encoding %q is not the name of one: try euc-kr or utf-8", c.Encoding)
	}
	return prices.Store.withStore(ctx, store.ToWrite, func(db *store.Store) (status error) {
		for _, path := range c.Files {
			summary, err := importFile(ctx, db, path, enc)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				fmt.Fprintf(os.Stderr, "deedcheck: %s: nothing was loaded: %v\n", path, err)
				status = exitCode(1)
			default:
				fmt.Printf("%s: %s\n", path, summary)
			}
		}
		return status
	})
}

func importFile(ctx context.Context, db *store.Store, path string, enc encoding.Encoding) (summary string, err error) {
	content, err := os.ReadFile(path)
	if unread, ok := errors.AsType[*fs.PathError](err); ok {
		return "", unread.Err
	}
	download, err := publicdata.ReadDownload(content, enc, func(rows int) {
		if rows%progressRows == 0 {
			fmt.Fprintf(os.Stderr, "%s: %d rows read\n", path, rows)
		}
	})
	if err != nil {
		return "", err
	}
	if len(download.Listings) == 0 {
		return fmt.Sprintf("%d place codes", len(download.Codes)), db.SaveCodes(ctx, download.Codes)
	}
	done, err := db.Import(ctx, download.Listings)
	var parts []string
	for _, listing := range download.Listings {
		if listing.Useful() {
			parts = append(parts, fmt.Sprintf("%d %s %ss", listing.Count(), listing.Housing, listing.Kind))
		}
	}
	if len(parts) > 0 {
		parts = append(parts, fmt.Sprintf("%d new, %d newly cancelled", done.Added, done.Cancelled))
	}
	if download.Masked > 0 || len(parts) == 0 {
		parts = append(parts,
			fmt.Sprintf("%d leases in houses (단독, 다가구) left out: they name no lot", download.Masked))
	}
	return strings.Join(parts, ", "), err
}
