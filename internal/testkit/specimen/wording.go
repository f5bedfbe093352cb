package specimen

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"
)

func koreanDate(day time.Time) string { return day.Format("2006년1월2일") }

// Won words a sum in figures: 금120,000,000원.
func Won(amount int64) string {
	digits := strconv.FormatInt(amount, 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return "금" + digits + "원"
}

// WonInHangul words a sum as older entries do: 금일억이천만원정.
func WonInHangul(amount int64) string {
	var words string
	for _, myriad := range []string{"", "만", "억", "조"} {
		var group string
		for _, place := range []string{"", "십", "백", "천"} {
			if digit := amount % 10; digit > 0 {
				group = string([]rune("영일이삼사오육칠팔구")[digit]) + place + group
			}
			amount /= 10
		}
		if group != "" {
			words = group + myriad + words
		}
	}
	return "금" + words + "원정"
}

func isCompany(name string) bool {
	return strings.Contains(name, "회사") || strings.HasSuffix(name, "조합") || strings.HasSuffix(name, "공사")
}

// numberOf makes up a registration number that is always the same for one name.
func numberOf(name string) string {
	n := crc32.ChecksumIEEE([]byte(name))
	if isCompany(name) {
		return fmt.Sprintf("000011-%07d", n%10_000_000)
	}
	return fmt.Sprintf("%02d%02d%02d-*******", 50+n%45, 1+n/45%12, 1+n/540%28)
}

func addressOf(name string) string {
	n := crc32.ChecksumIEEE([]byte(name))
	return fmt.Sprintf("서울특별시 마포구 가상로%d길 %d, %d호 (가상동,보기빌딩)", 1+n%40, 1+n/40%90, 101+n/3600%9*100)
}

// party words a label, a name and number, and an address under them.
func party(label, name string) string {
	const lineEms = 22.3
	head := label + "  " + name + "  " + numberOf(name)
	if parse(head)[0].ems() > lineEms {
		head = label + "  " + name + "\n        " + numberOf(name)
	}
	return head + "\n    " + addressOf(name)
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }
