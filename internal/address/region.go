package address

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Region is a 법정동, under names that outlast the renaming of provinces and districts. A registry prints the
// address of its last filing, which may be decades old, and the government's tables use today's.
type Region struct {
	// City is the province and its 시, 군 or 구, as in "경기 성남". It is a key, not for showing.
	City string
	// Ward is the 구 of a 시 that has them. Wards come and go, so it only tells apart towns of one name.
	Ward string
	// Town is the 동, or the 읍 or 면 with its 리.
	Town string
}

// Place is the start of an address as it is printed, which the law's tables go by.
type Place struct {
	// Province is the short name of the 시·도, such as 서울 or 충남; empty if it is not recognised.
	Province string
	// District is the 시, 군 or 구 below it, and Town the 동, 읍 or 면 below that.
	District, Town string
}

const (
	provinceSyntax = `^(전남광주|서울|부산|대구|인천|광주|대전|울산|세종|경기|강원|제주|충청?[남북]|전라?[남북]|경상?[남북])`
	provinceEnding = `(?:(?:통합특별|특별자치|특별|광역|직할)?[시도])`
	regionSyntax   = provinceSyntax + provinceEnding + `?_(?:(\pL+?[시군구])(?: ?(\pL+구))?_)?` +
		`(\pL+[읍면](?:_\pL[\pL\d]*?[리동])?|\pL+(?:\d+[가동리]|[동가로리]))(?: |$|산?\d+(?:[^\d가길번동리]|번지|$))`
)

var (
	spacedRegion = regexp.MustCompile(strings.ReplaceAll(regionSyntax, "_", " "))
	// A page may lose spaces. Without them 압구정동 could be a 구 and a 동, so this is the second choice.
	unspacedRegion = regexp.MustCompile(strings.ReplaceAll(regionSyntax, "_", " ?"))
	// placeAlone is the last choice, for an address that names a road, stops short, or has spaces within its words.
	placeAlone    = regexp.MustCompile(provinceSyntax + provinceEnding + `(\pL+?[시군구])?(\pL+?[동읍면])?`)
	provinceNames = strings.NewReplacer("충청", "충", "전라", "전", "경상", "경")
	hanja         = regexp.MustCompile(`\(\p{Han}+\)`)
)

// successors name what a province or a city has become. Those that were split or regrouped share one key.
var successors = map[string]string{
	"광주": "전남광주", "전남": "전남광주",
	"인천 중": "인천 제물포", "인천 동": "인천 제물포", "인천 영종": "인천 제물포",
	"인천 서": "인천 서해", "인천 검단": "인천 서해", "인천 남": "인천 미추홀",
	"경북 군위": "대구 군위", "경남 마산": "경남 창원", "경남 진해": "경남 창원", "충북 청원": "충북 청주",
	"충남 연기": "세종 세종", "세종 ": "세종 세종", "제주 북제주": "제주 제주", "제주 남제주": "제주 서귀포",
}

// RegionOf reads the region that an address begins with, and returns what follows it. The Region is zero if the
// address stops short of a town, or names a road instead.
func RegionOf(text string) (region Region, rest string) {
	region, _, rest = readRegion(tidy(text))
	return region, rest
}

func readRegion(text string) (_ Region, place Place, rest string) {
	at := spacedRegion.FindStringSubmatchIndex(text)
	if at == nil {
		at = unspacedRegion.FindStringSubmatchIndex(text)
	}
	if at != nil {
		part := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		place = Place{Province: provinceNames.Replace(part(1)), District: part(2), Town: part(4)}
		// Without its ending a 군 stays the same when it becomes a 시.
		district := []rune(place.District)
		city := cmp.Or(successors[place.Province], place.Province) + " " + string(district[:max(len(district)-1, 0)])
		if city = cmp.Or(successors[city], city); !strings.HasSuffix(city, " ") {
			return Region{City: city, Ward: part(3), Town: place.Town}, place, strings.TrimSpace(text[at[9]:])
		}
	}
	if match := placeAlone.FindStringSubmatch(squeeze(text)); match != nil {
		return Region{}, Place{Province: provinceNames.Replace(match[1]), District: match[2], Town: match[3]}, ""
	}
	return Region{}, Place{}, ""
}

// Is reports whether two regions are one, allowing for a ward that only one of them names.
func (r Region) Is(other Region) bool {
	return r.City == other.City && sameTown(r.Town, other.Town) &&
		(r.Ward == other.Ward || r.Ward == "" || other.Ward == "")
}

// sameTown allows for a 면 that has become an 읍.
func sameTown(a, b string) bool {
	return a == b || len(a) == len(b) && strings.Replace(a, "면 ", "읍 ", 1) == strings.Replace(b, "면 ", "읍 ", 1)
}

// TownOf returns a town's name as Region has it.
func TownOf(name string) string { return tidy(name) }

// LastName returns the 동 or the 리.
func (r Region) LastName() string { return r.Town[strings.LastIndex(r.Town, " ")+1:] }

// tidy folds the ways of typing one address into one.
func tidy(address string) string {
	return hanja.ReplaceAllString(strings.Join(strings.Fields(dashes.Replace(norm.NFKC.String(address))), " "), "")
}

var dashes = strings.NewReplacer("‐", "-", "–", "-", "—", "-", "−", "-", "\u200b", "", "\ufeff", "")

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
