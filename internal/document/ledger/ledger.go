// Package ledger reads a building ledger (건축물대장) from what its pages draw: what the home is approved for, how
// large it is, its 공시가격, and whether it is marked as a 위반건축물. It does not read the owners.
//
// The rules divide a page into cells (cells.go), and each value is found by its label or under its header (read.go).
// Whatever is missing or does not fit becomes a doubt.
package ledger

import (
	"embed"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Version is this reader's, and is raised as registry.Version is.
const Version = 8

// Section is that of every citation of a ledger.
const Section registry.Section = "건축물대장"

// Form is which of the official forms a ledger is.
type Form string

// The forms.
const (
	UnitForm     Form = "전유부" // one unit of a 집합건물
	BuildingForm Form = "표제부" // one whole 동 of it
	HouseForm    Form = "일반"  // a building that is not divided
)

// Ledger is everything read from one. Its JSON is stored and is part of the API.
type Ledger struct {
	registry.Source

	// Form is empty if it is none that is known here.
	Form Form `json:"form"`
	// Address is the 대지위치 with the 지번. Name is the 명칭, which may end in a 동, and Unit the 호명칭.
	Address string `json:"address"`
	Name    string `json:"name"`
	Unit    string `json:"unit"`
	// Use and Area are those of the 전유부분, or a whole building's 주용도 and 연면적.
	Use  string  `json:"use"`
	Area float64 `json:"area"`
	// Rows are the 전유부분 or the 건축물 현황, less outbuildings.
	Rows []Row `json:"rows"`
	// Violation is the 위반건축물 mark.
	Violation bool `json:"violation"`
	// OfficialPrice is the latest of Prices, in won.
	OfficialPrice *int64     `json:"officialPrice"`
	Prices        []Price    `json:"prices"`
	ApprovedOn    civil.Date `json:"approvedOn,omitzero"`
	IssuedOn      civil.Date `json:"issuedOn,omitzero"`

	// Cited points at where some of those are printed.
	Cited Cited `json:"cited"`
	// Doubts is empty when the ledger can be relied on.
	Doubts []registry.Doubt `json:"doubts"`
}

// Row is one use on one floor.
type Row struct {
	// Floor is negative below ground, and 0 if the row is not of one floor.
	Floor int                `json:"floor"`
	Use   string             `json:"use"`
	Area  float64            `json:"area"`
	Cited *registry.Citation `json:"cited"`
}

// Price is a 공동주택가격 and its 기준일.
type Price struct {
	Date  civil.Date         `json:"date"`
	Price int64              `json:"price"`
	Cited *registry.Citation `json:"cited"`
}

// Cited holds a citation for each value that was read.
type Cited struct {
	Address   *registry.Citation `json:"address,omitempty"`
	Unit      *registry.Citation `json:"unit,omitempty"`
	Use       *registry.Citation `json:"use,omitempty"`
	Violation *registry.Citation `json:"violation,omitempty"`
}

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// The codes of doubts, each also the key of its message.
const (
	doubtForm      = "LEDGER_FORM_UNKNOWN"
	doubtAddress   = "LEDGER_ADDRESS_UNREAD"
	doubtUse       = "LEDGER_USE_UNREAD"
	doubtPrice     = "LEDGER_PRICE_UNREAD"
	doubtDate      = "LEDGER_DATE_UNREAD"
	doubtPages     = "LEDGER_PAGES_MISSING"
	doubtMixed     = "LEDGER_PAGES_MIXED"
	doubtAltered   = "LEDGER_ALTERED"
	doubtPicture   = "LEDGER_PICTURE"
	doubtMark      = "LEDGER_MARK_UNREAD"
	doubtViolation = "LEDGER_VIOLATION_UNCURED"
)
