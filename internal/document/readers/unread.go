package readers

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// Paper is one that was not read. Beside a registry it is only named, and without one its Cause fails the job.
type Paper struct {
	registry.Source
	Cause refusal.Error `json:"cause"`
}

// PaperSection is that of evidence that points at one.
const PaperSection registry.Section = "기타 서류"

// Code is that of the refusal of a kind.
func (k Kind) Code() string { return strings.ToUpper(string(k)) }

// IsOther reports whether enough of it was read to know that it is no registry of a home.
func (p Paper) IsOther() bool {
	others := []Kind{CorporateRegistry, DisclosureForm, LandLedger, Unrecognised}
	return slices.ContainsFunc(others, func(k Kind) bool { return k.Code() == p.Cause.Code })
}
