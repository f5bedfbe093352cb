package store

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// Cursor is a row's place in a list: its time, in the list's own unit, and its ID.
type Cursor struct {
	At int64
	ID string
}

// Window is a part of a list that runs from the newest row to the oldest.
type Window struct {
	// From and Before bound the rows' times. Either may be zero.
	From, Before time.Time
	// After, unless nil, is the last row that has been seen.
	After         *Cursor
	Offset, Limit int
}

// Page is the rows of a Window. Next is nil if no row follows them.
type Page[T any] struct {
	Rows []T
	Next *Cursor
}

// selection is a WHERE clause being put together.
type selection struct {
	// hint follows the table's name.
	hint       string
	conditions []string
	args       []any
}

// and adds a condition that has a question mark for each argument.
func (s selection) and(condition string, args ...any) selection {
	for _, arg := range args {
		s.args = append(slices.Clip(s.args), arg)
		condition = strings.Replace(condition, "?", fmt.Sprint("$", len(s.args)), 1)
	}
	s.conditions = append(slices.Clip(s.conditions), condition)
	return s
}

func (s selection) where() string { return s.hint + "WHERE " + strings.Join(s.conditions, " AND ") }

// within bounds a column of times. There is one upper bound, since SQLite would seek to only one of two.
func (s selection) within(w Window, column string, unit func(time.Time) int64) selection {
	if !w.From.IsZero() {
		s = s.and(column+" >= ?", unit(w.From))
	}
	end := Cursor{At: math.MaxInt64}
	if !w.Before.IsZero() {
		end.At = unit(w.Before)
	}
	if w.After != nil && w.After.At < end.At {
		end = *w.After
	}
	return s.and("("+column+", id) < (?, ?)", end.At, end.ID)
}

// newestFirst asks for one row more than the window has, which tells pageOf that there is a next page.
func (s selection) newestFirst(w Window, column string) string {
	return fmt.Sprintf("%s ORDER BY %s DESC, id DESC LIMIT %d OFFSET %d", s.where(), column, w.Limit+1, w.Offset)
}

func pageOf[T any](rows []T, w Window, place func(T) Cursor) Page[T] {
	page := Page[T]{Rows: rows[:min(len(rows), w.Limit)]}
	if len(rows) > w.Limit && w.Limit > 0 {
		page.Next = new(place(rows[w.Limit-1]))
	}
	return page
}
