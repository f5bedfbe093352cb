package server

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

type amount struct {
	Won  int64  `json:"won"`
	Text string `json:"text"`
	// Rent is set if one was typed with a deposit.
	Rent *int64 `json:"rent,omitempty"`
}

// echoAmount lets a page show how an amount will be understood, without a parser of its own.
func echoAmount(c echo.Context, _ caller) error {
	text, option := c.QueryParam("text"), c.QueryParam("option")
	read, err := readAmount(text, option)
	if err == nil && option != "" {
		_, err = terms.Options{}.Apply(terms.Patch{option: terms.Typed(text)})
		if wrong, ok := errors.AsType[*terms.FieldError](err); ok {
			err = &refusal.Error{Code: job.CodeInvalidOption, Message: wrong.Cause}
		}
	}
	if err != nil {
		answer := publicError(err)
		answer.status, answer.details = http.StatusBadRequest, map[string]string{"field": "text"}
		var meanings []string
		for _, meant := range won.Meanings(text) {
			meanings = append(meanings, strconv.FormatInt(meant, 10))
		}
		if meanings != nil {
			answer.details["meanings"] = strings.Join(meanings, ",")
		}
		return answer
	}
	read.Text = won.Format(requestLanguage(c), read.Won)
	return succeed(c, http.StatusOK, read)
}

func readAmount(text, option string) (read amount, err error) {
	switch deposit, rent, found := won.SplitRent(text); {
	case option == "rent":
		read.Won, err = won.ParseRent(text)
	case found && cmp.Or(option, "deposit") == "deposit":
		monthly, rentErr := won.ParseRent(rent)
		read.Won, err = won.ParseTyped(deposit)
		read.Rent, err = &monthly, cmp.Or(err, rentErr)
	default:
		read.Won, err = won.ParseTyped(text)
	}
	return read, err
}
