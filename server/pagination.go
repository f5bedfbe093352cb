package server

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

const maxPageSize = 100

type pagination struct {
	Page       int `json:"page"`
	Size       int `json:"size"`
	TotalItems int `json:"totalItems"`
	TotalPages int `json:"totalPages"`
	// Capped says that there may be more items than were counted.
	Capped bool `json:"capped,omitempty"`
}

func readPage(c echo.Context) (pagination, error) {
	page, pageErr := wholeNumber("page", c.QueryParam("page"), 0, 0, 1_000_000)
	size, sizeErr := wholeNumber("size", c.QueryParam("size"), 20, 1, maxPageSize)
	return pagination{Page: page, Size: size}, errors.Join(pageErr, sizeErr)
}

func (p pagination) offset() int { return p.Page * p.Size }

func (p pagination) of(total int) pagination {
	p.TotalItems, p.TotalPages = total, (total+p.Size-1)/p.Size
	return p
}

// cursorList is one page of a list. NextCursor is empty on the last.
type cursorList[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"nextCursor,omitempty"`
}

func listOf[Row, Item any](page store.Page[Row], describe func(Row) Item) cursorList[Item] {
	list := cursorList[Item]{Items: make([]Item, len(page.Rows))}
	for i, row := range page.Rows {
		list.Items[i] = describe(row)
	}
	if next := page.Next; next != nil {
		list.NextCursor = base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%d %s", next.At, next.ID))
	}
	return list
}

// readWindow reads the part of a list that a query asks for. filters are the list's own parameters.
func readWindow(c echo.Context, filters ...string) (w store.Window, page pagination, err error) {
	if err := checkFilters(c, append(filters, "page", "size", "cursor", "from", "to")...); err != nil {
		return w, page, err
	}
	var fromErr, toErr, cursorErr error
	page, err = readPage(c)
	w.Offset, w.Limit = page.offset(), page.Size
	w.From, _, fromErr = readPeriod("from", c.QueryParam("from"))
	_, w.Before, toErr = readPeriod("to", c.QueryParam("to"))
	w.After, cursorErr = readCursor(c.QueryParam("cursor"))
	switch {
	case err != nil:
	case w.After != nil && page.Page > 0:
		err = invalidField("page", "page_and_cursor", nil)
	case !w.Before.IsZero() && w.Before.Before(w.From):
		err = invalidField("to", "before_from", nil)
	}
	return w, page, errors.Join(err, fromErr, toErr, cursorErr)
}

// checkFilters is checkQuery for a list, which would otherwise answer an unknown filter with everything. A name that
// begins with an underscore is the client's own, to get past caches.
func checkFilters(c echo.Context, known ...string) error {
	if err := checkQuery(c, known); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(c.QueryParams())) {
		if !slices.Contains(known, name) && name != "language" && !strings.HasPrefix(name, "_") {
			return invalidField(name, "no_filter", locale.Args{"names": strings.Join(append(known, "language"), ", ")})
		}
	}
	return nil
}

// checkQuery refuses a known parameter that is misspelt or repeated.
func checkQuery(c echo.Context, known []string) error {
	plain := strings.NewReplacer("_", "", "-", "", "[]", "")
	for name, values := range c.QueryParams() {
		for _, meant := range known {
			switch {
			case name != meant && strings.EqualFold(plain.Replace(name), meant):
				return invalidField(name, "misspelt", locale.Args{"name": meant})
			case name == meant && slices.Min(values) != slices.Max(values) && name != "page" && name != "size":
				return invalidField(name, "repeated", nil)
			}
		}
	}
	return nil
}

// readPeriod reads a day in Seoul, or a moment, which both begins and ends there.
func readPeriod(field, text string) (start, end time.Time, err error) {
	if text = strings.TrimSpace(text); text == "" {
		return start, end, nil
	}
	// An offset's plus sign arrives as a space unless it was escaped.
	if moment, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "+", 1)); err == nil {
		return moment, moment, nil
	}
	day, err := terms.ParseDate(field, terms.Typed(text))
	if err != nil {
		return start, end, err
	}
	return day.In(locale.Seoul), day.AddDays(1).In(locale.Seoul), nil
}

var cursorPattern = regexp.MustCompile(`^(\d{1,18}) ([\w-]+)$`)

func readCursor(text string) (*store.Cursor, error) {
	if text == "" {
		return nil, nil
	}
	decoded, err := base64.RawURLEncoding.DecodeString(text)
	parts := cursorPattern.FindStringSubmatch(string(decoded))
	if err != nil || parts == nil {
		return nil, invalidField("cursor", "cursor", nil)
	}
	at, err := strconv.ParseInt(parts[1], 10, 64)
	return &store.Cursor{At: at, ID: parts[2]}, err
}

// readChoice reads a parameter that is one of some words, in any case, or is not given.
func readChoice[T ~string](c echo.Context, field string, words ...T) (T, error) {
	return terms.ParseWord(field, terms.Typed(c.QueryParam(field)), words...)
}
