// Package plural counts things in English messages.
package plural

import "fmt"

// Count puts a number before a noun whose plural ends in s.
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
