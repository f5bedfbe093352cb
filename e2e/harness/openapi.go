package harness

import (
	"encoding/json"
	"maps"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

var description struct {
	sync.Once
	document *openapi3.T
	router   routers.Router
}

// OpenAPI returns the API's description, made stricter than it is published: a field that it does not
// name is an error, so that none goes undocumented.
func OpenAPI(t testing.TB) *openapi3.T {
	t.Helper()
	description.Do(func() {
		document, err := openapi3.NewLoader().LoadFromFile(filepath.Join(needs.Root(t), "server", "openapi.yaml"))
		require.NoError(t, err)
		for _, named := range document.Components.Schemas {
			if schema := flattened(named.Value); len(schema.Properties) > 0 && schema.AdditionalProperties.Has == nil {
				schema.AdditionalProperties.Has = new(false)
			}
		}
		description.router, err = legacy.NewRouter(document)
		require.NoError(t, err)
		description.document = document
	})
	require.NotNil(t, description.document, "openapi.yaml is not valid")
	return description.document
}

// flattened merges a schema that extends another, since neither part alone names all of its fields.
func flattened(schema *openapi3.Schema) *openapi3.Schema {
	if len(schema.AllOf) != 2 || len(schema.AllOf[0].Value.Properties) == 0 {
		return schema
	}
	merged := openapi3.NewObjectSchema()
	for _, part := range schema.AllOf {
		maps.Copy(merged.Properties, part.Value.Properties)
		merged.Required = append(merged.Required, part.Value.Required...)
	}
	*schema = *merged
	return schema
}

func checkResponse(t testing.TB, response *http.Response, body []byte) {
	t.Helper()
	OpenAPI(t)
	route, _, err := description.router.FindRoute(response.Request)
	if err != nil {
		served := response.StatusCode < http.StatusBadRequest && response.Request.Method != http.MethodOptions
		require.False(t, served && strings.HasPrefix(response.Request.URL.Path, "/api/"), "%s is not described",
			response.Request.URL.Path)
		return
	}
	described := route.Operation.Responses.Status(response.StatusCode)
	require.NotNil(t, described, "%s %s: status %d is not described: %s", route.Method, route.Path,
		response.StatusCode, body)
	if len(body) == 0 {
		return
	}
	content := described.Value.Content.Get(response.Header.Get("Content-Type"))
	require.NotNil(t, content, "%s %s: %s is not described", route.Method, route.Path,
		response.Header.Get("Content-Type"))
	if response.Header.Get("Content-Type") == "application/json" {
		checkJSON(t, content.Schema.Value, body)
	}
}

// CheckSchema requires JSON to be as a schema of the description says.
func CheckSchema(t testing.TB, name string, data []byte) {
	t.Helper()
	checkJSON(t, OpenAPI(t).Components.Schemas[name].Value, data)
}

func checkJSON(t testing.TB, schema *openapi3.Schema, data []byte) {
	t.Helper()
	var value any
	require.NoError(t, json.Unmarshal(data, &value))
	require.NoError(t,
		schema.VisitJSON(value, openapi3.SetSchemaErrorMessageCustomizer(func(err *openapi3.SchemaError) string {
			if err.Origin != nil {
				return ""
			}
			return "openapi.yaml at /" + strings.Join(err.JSONPointer(), "/") + ": " + err.Reason
		})))
}
