package brief

import (
	"regexp"
	"strings"
)

// routine matches what every entry says: placeholders, figures, the labels of its fields, and the
// note that it was copied from paper.
var routine = regexp.MustCompile(`\[\w+\]|금?[\d,]+원정?|[\d.]+(?:년|월|일|번|분의)?|` +
	`소유자|공유자|합유자|권리자|채권자|채무자|수탁자|근?저당권자|전세권자|임차권자|가등기권자|처분청|` +
	`채권최고액|채권액|청구금액|거래가액|전세금|임차보증금|매매목록|공동담보(?:목록)?|신탁(?:원부)?|지분|` +
	`범위|존속기간|주거용|건물의?|토지|전부|부터|까지|임대차계약일자|주민등록일자|점유개시일자|확정일자|` +
	`부동산등기법[^전]{0,80}전산이기|등기는건물만에관한것임|의?주소|의?성명|명칭|주식회사|부기|등기|국|[[:punct:]]`)

// Routine reports whether masked text says nothing that the rules have not already read.
func Routine(text string) bool {
	const fewestSyllables = 2
	return len([]rune(routine.ReplaceAllString(strings.ReplaceAll(text, " ", ""), ""))) < fewestSyllables
}
