// Package rating reads the ratings that files have: 4, 4.5, "4,5", "4/5", "4 stars",
// "Rated 4 out of 5 stars", "Four stars" and "★★★★☆".
package rating

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

var obviousNames = []string{"stars", "starrating", "rating", "star", "ratings", "reviewrating", "reviewsrating", "userrating",
	"overallrating", "reviewscore", "overall", "score"}

var separators = strings.NewReplacer(" ", "", "_", "", "-", "", ".", "")

// Obviousness is 0 for a name that does not suggest ratings, and more the more it does.
func Obviousness(name string) int {
	if i := slices.Index(obviousNames, separators.Replace(strings.ToLower(name))); i >= 0 {
		return len(obviousNames) - i
	}
	return 0
}

var written = regexp.MustCompile(`^(?:\pL+ )?(-?\d{1,9}(?:[.,]\d+)?)(?:$|\s*/\s*\d+$|\s*[\pL★⭐*%]|\s+[-(])`)

var numberWords = []string{"one", "two", "three", "four", "five"}

// Parse returns NaN for a text that is no rating.
func Parse(text string) float64 {
	text = width.Fold.String(text)
	if m := written.FindStringSubmatch(text); m != nil {
		x, _ := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64) // the pattern is a number's
		return x
	}
	if stars := strings.Count(text, "★") + strings.Count(text, "⭐"); stars > 0 && strings.Trim(text, "★⭐☆ \ufe0f") == "" {
		return float64(stars)
	}
	word, rest, _ := strings.Cut(strings.ToLower(text), " ")
	if i := slices.Index(numberWords, word); i >= 0 && slices.Contains([]string{"", "star", "stars"}, rest) {
		return float64(i + 1)
	}
	return math.NaN()
}

// Scale returns the range that ratings are meant to be in. Outside it are the numbers
// that stand for no rating, such as 99, a lone -1, and 0 among five stars.
func Scale(ratings []float64) (low, high float64) {
	sorted := slices.DeleteFunc(slices.Clone(ratings), math.IsNaN)
	slices.Sort(sorted)
	low, high = math.Inf(-1), math.Inf(1)
	if len(sorted) == 0 {
		return low, high
	}
	quantile := func(q float64) float64 { return sorted[int(q*float64(len(sorted)-1))] }
	switch {
	case quantile(0.9) <= 10:
		high = 10
		if within, _ := slices.BinarySearch(sorted, 10.001); sorted[(within-1)*99/100] <= 5 && within >= 100 || sorted[within-1] <= 5 {
			high = 5
		}
	case quantile(0.9) <= 100:
		high = 100
	}
	negatives, _ := slices.BinarySearch(sorted, 0)
	if _, hasFive := slices.BinarySearch(sorted, 5); negatives == 0 || sorted[0] == sorted[negatives-1] {
		switch {
		case high == 5 && hasFive:
			low = 0.5
		case high > 5:
			low = 0
		}
	}
	return low, high
}
