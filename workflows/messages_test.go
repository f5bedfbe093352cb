package workflows

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/activities"
)

// A slice or map anywhere inside one of these would stop a program that uses == on it from compiling.
func TestReleasedMessagesStayComparable(t *testing.T) {
	for _, message := range []any{Input{}, State{}, Approval{}, activities.SaveStateInput{}} {
		assert.True(t, reflect.TypeOf(message).Comparable(), "%T", message)
	}
}
