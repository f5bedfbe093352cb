package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/won"
)

// echoAmount lets a page show how an amount will be understood, without a parser of its own.
func echoAmount(c echo.Context, _ caller) error {
	amount, err := won.ParseTyped(c.QueryParam("text"))
	if err != nil {
		answer := publicError(err)
		answer.status, answer.details = http.StatusBadRequest, map[string]string{"field": "text"}
		return answer
	}
	return succeed(c, http.StatusOK, struct {
		Won  int64  `json:"won"`
		Text string `json:"text"`
	}{amount, won.Format(requestLanguage(c), amount)})
}
