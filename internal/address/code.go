package address

import "slices"

// Code is a 법정동코드.
type Code struct {
	Region
	// Digits are the ten.
	Digits  string
	Retired bool
}

// District returns the code of the 시, 군 or 구.
func (c Code) District() string { return c.Digits[:5] }

// CodesOf picks a region's codes from some, with today's first. It returns none unless exactly one is in force.
func CodesOf(region Region, codes []Code) []Code {
	var live, retired []Code
	for _, code := range codes {
		switch {
		case !region.Is(code.Region):
		case code.Retired:
			retired = append(retired, code)
		case !slices.Contains(live, code):
			live = append(live, code)
		}
	}
	if len(live) != 1 {
		return nil
	}
	return append(live, retired...)
}
