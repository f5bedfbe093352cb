package server

import (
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

// echoAmount lets a page show how an amount will be understood, without a parser of its own.
func echoAmount(c echo.Context, _ caller) error {
	text := c.QueryParam("text")
	amount, err := won.ParseTyped(text)
	if option := c.QueryParam("option"); err == nil && option != "" {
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
	return succeed(c, http.StatusOK, struct {
		Won  int64  `json:"won"`
		Text string `json:"text"`
	}{amount, won.Format(requestLanguage(c), amount)})
}
