package server

import "github.com/labstack/echo/v4"

// Routes returns all that the router serves.
func (s *Server) Routes() []*echo.Route { return s.http.Handler.(*echo.Echo).Routes() }
