// Package samples holds made-up registries and a contract for trying the product. No person, company or place
// below the district in them is real.
//
// Their glyphs are a renamed subset of Nanum Myeongjo; FONT-LICENSE.txt has its copyright and licence.
package samples

import "embed"

//go:generate go run ./generate

// Files holds the PDFs and samples.json, which lists each one's file name, title and job options.
//
//go:embed *.pdf samples.json
var Files embed.FS
