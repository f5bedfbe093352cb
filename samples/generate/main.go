// Command generate remakes the sample registries and their list in the current folder.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"time"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

type sample struct {
	File    string      `json:"file"`
	Title   locale.Text `json:"title"`
	Options options     `json:"options"`

	registry  specimen.Registry
	contracts []specimen.Contract
}

type options struct {
	// AsOf is the copy's own date, so that a sample never goes stale.
	AsOf          string `json:"asOf"`
	Deposit       int64  `json:"deposit,omitempty"`
	Price         int64  `json:"price"`
	OfficialPrice int64  `json:"officialPrice,omitempty"`
}

func main() {
	fontPath := flag.String("font", specimen.NanumMyeongjo, "path of NanumMyeongjo.ttf")
	flag.Parse()
	if err := generate(*fontPath); err != nil {
		log.Fatal(err)
	}
}

func generate(fontPath string) error {
	font, err := specimen.LoadFont(fontPath)
	if err != nil {
		return err
	}
	asOf := specimen.ViewedAt.Format(time.DateOnly)
	faulty := specimen.ApartmentContract()
	faulty.Clauses = append(faulty.Clauses, "보증금은 다음 임차인이 입주한 뒤에 돌려준다.")
	samples := []sample{
		{
			File: "safe-apartment.pdf", registry: specimen.CleanApartment(),
			Title:   locale.Text{Korean: "빚이 없는 아파트", English: "An apartment with no debt"},
			Options: options{AsOf: asOf, Deposit: 400_000_000, Price: 900_000_000, OfficialPrice: 630_000_000},
		},
		{
			File: "risky-villa.pdf", registry: specimen.RiskyVilla(),
			Title: locale.Text{
				Korean: "근저당과 가압류가 있는 빌라", English: "A villa with a mortgage and a provisional seizure",
			},
			Options: options{AsOf: asOf, Deposit: 180_000_000, Price: 260_000_000},
		},
		{
			File: "apartment-and-contract.pdf", registry: specimen.CleanApartment(),
			contracts: []specimen.Contract{faulty},
			Title:     locale.Text{Korean: "고칠 곳이 하나 있는 계약서", English: "A contract with one thing to change"},
			Options:   options{AsOf: asOf, Price: 900_000_000, OfficialPrice: 630_000_000},
		},
	}
	for _, s := range samples {
		pdf := specimen.File{Registries: []specimen.Registry{s.registry}, Contracts: s.contracts, Font: font}.PDF()
		if err := os.WriteFile(s.File, pdf, 0o644); err != nil {
			return err
		}
	}
	list, err := json.MarshalIndent(samples, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile("samples.json", append(list, '\n'), 0o644)
}
