package server

import (
	"errors"

	"github.com/labstack/echo/v4"
)

const maxPageSize = 100

type pagination struct {
	Page       int `json:"page"`
	Size       int `json:"size"`
	TotalItems int `json:"totalItems"`
	TotalPages int `json:"totalPages"`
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
