package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/deedcheck/deedcheck/internal/store"
)

const contentSecurityPolicy = "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; " +
	"form-action 'self'; frame-ancestors 'none'"

// observe logs and counts a request by its route. The path, query and address can all be personal.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		started := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		took, status := time.Since(started), c.Response().Status
		s.metrics.Requests.WithLabelValues(c.Path(), strconv.Itoa(status)).Observe(took.Seconds())
		s.log.Debug("request", "route", c.Path(), "job", jobID(c), "status", status, "took", took)
		return nil
	}
}

func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // It is a panic's value.
				panic(cause)
			} else if cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		return next(c)
	}
}

type clientKey struct{}

// clientGone is closed when a request's client leaves, and unlike its context not in an outage.
func clientGone(c echo.Context) <-chan struct{} {
	return c.Request().Context().Value(clientKey{}).(context.Context).Done()
}

// endInOutages stops a request that would hang on a database that does not answer.
func (s *Server) endInOutages(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		ctx, stop := s.store.WhileUp(request.Context())
		defer stop()
		c.SetRequest(request.WithContext(context.WithValue(ctx, clientKey{}, request.Context())))
		defer c.SetRequest(request)
		err := next(c)
		if errors.Is(context.Cause(ctx), store.ErrUnavailable) && err != nil && !c.Response().Committed &&
			publicError(err).status >= http.StatusInternalServerError {
			// The outage has been logged once.
			return unavailable("database", nil)
		}
		return err
	}
}

// browserGuards are what keeps other sites away from a visitor's jobs.
func (s *Server) browserGuards() ([]echo.MiddlewareFunc, error) {
	crossSite := http.NewCrossOriginProtection()
	for _, origin := range s.config.AllowedOrigins {
		if err := crossSite.AddTrustedOrigin(origin); err != nil || strings.ContainsAny(origin, "*?") {
			return nil, fmt.Errorf("--allowed-origins: %q is not an origin such as https://app.example.com", origin)
		}
	}
	guards := []echo.MiddlewareFunc{func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			header := c.Response().Header()
			header.Set("Content-Security-Policy", contentSecurityPolicy)
			header.Set("X-Content-Type-Options", "nosniff")
			header.Set("Referrer-Policy", "same-origin")
			header.Set("Cache-Control", "no-store")
			if crossSite.Check(c.Request()) != nil {
				return reject(http.StatusForbidden, "CROSS_SITE_REQUEST", nil)
			}
			return next(c)
		}
	}}
	if len(s.config.AllowedOrigins) > 0 {
		guards = append(guards, middleware.CORSWithConfig(middleware.CORSConfig{
			AllowOrigins: s.config.AllowedOrigins, AllowCredentials: true,
		}))
	}
	return guards, nil
}
