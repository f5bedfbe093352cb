package use

import "cmp"

// Approved returns the use in the light of what the building ledger says, which is the authority. It settles what
// the registry leaves open. Where either of them says that this is no housing, that stands.
func (u Use) Approved(printed string) Use {
	text := plain(printed)
	switch housing := housingWords.MatchString(text); {
	case u.Flaw == Commercial, u.Kind == BareLand:
	case isCommercial(text) && u.Kind == House:
		u.Flaw = Commercial
	case isCommercial(text):
		u.Kind, u.Flaw = Other, Commercial
	case !housing:
		u.Flaw = Unstated
	case shopWords.MatchString(text), lodgingWords.MatchString(text):
		u.Flaw = PartlyShops
	case u.Kind == House && u.Flaw == PartlyShops:
	case u.Kind == House:
		u.Flaw = Housing
	case u.Flaw == Housing && housingKind(text) == Apartment:
		// Of two kinds, the one that sells for less is kept.
	default:
		u.Kind, u.Flaw = cmp.Or(housingKind(text), u.Kind), Housing
	}
	return u
}
