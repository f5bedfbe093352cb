package assess

import "cloud.google.com/go/civil"

// Action is something to do at the tenant's stage.
type Action struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Text gives any deadline in words. Due is set where the options fix its day.
	Text string     `json:"text"`
	Due  civil.Date `json:"due,omitzero"`
}

// Contact is a body to call for help.
type Contact struct {
	Name  string `json:"name"`
	Phone string `json:"phone"`
}

// Clause is a 특약 for the lease.
type Clause struct {
	// ID is K1 to K8.
	ID    string `json:"id"`
	Title string `json:"title"`
	// Text is always Korean, ready to paste. Translation is set in an English report.
	Text        string `json:"text"`
	Translation string `json:"translation,omitempty"`
	// Findings are the IDs of the findings that call for it; empty for a clause that every lease needs.
	Findings []string `json:"findings"`
}

// HiddenRisk is something that no registry shows, and the document that does.
type HiddenRisk struct {
	ID       string `json:"id"`
	Risk     string `json:"risk"`
	Document string `json:"document"`
	// How says where and when to get the document.
	How string `json:"how"`
}
