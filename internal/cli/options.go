package cli

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/deedcheck/deedcheck/internal/terms"
)

// OptionFlags has a flag for each option. Kong reads flags from struct tags, so the struct is made from terms.All.
type OptionFlags struct{ kong.Plugins }

// NewOptionFlags leaves out the language, which a command declares itself in order to word its own errors.
func NewOptionFlags() OptionFlags {
	var flags []reflect.StructField
	for _, option := range terms.All {
		if option.Name != "language" {
			flags = append(flags, reflect.StructField{
				Name: strings.ToUpper(option.Name), Type: reflect.TypeFor[string](),
				Tag: reflect.StructTag(fmt.Sprintf("option:%q name:%q placeholder:%q help:%q",
					option.Name, flagName(option.Name), option.Takes, option.Help)),
			})
		}
	}
	return OptionFlags{kong.Plugins{reflect.New(reflect.StructOf(flags)).Interface()}}
}

// fields returns what was typed, by the options' names.
func (f OptionFlags) fields() map[string]string {
	fields := map[string]string{}
	for flag, value := range reflect.ValueOf(f.Plugins[0]).Elem().Fields() {
		fields[flag.Tag.Get("option")] = value.String()
	}
	return fields
}

var capital = regexp.MustCompile(`[A-Z]`)

func flagName(field string) string { return strings.ToLower(capital.ReplaceAllString(field, "-$0")) }
