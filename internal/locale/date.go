package locale

import (
	"fmt"

	"cloud.google.com/go/civil"
)

// Date writes a day in full.
func Date(lang Language, day civil.Date) string {
	if lang == English {
		return fmt.Sprintf("%d %s %d", day.Day, day.Month, day.Year)
	}
	return fmt.Sprintf("%d년 %d월 %d일", day.Year, day.Month, day.Day)
}
