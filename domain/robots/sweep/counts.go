package sweep

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
)

// MaxCounts is the length of the longest list of counts.
const MaxCounts = 200

var (
	countsItem = regexp.MustCompile(`^(\d{1,4})(?:(?:-|–|\.\.)(\d{1,4})(?::(\d{1,4}))?)?$`)
	spacedSign = regexp.MustCompile(`\s*(-|–|\.\.|:)\s*`)
)

// ParseCounts reads a list of counts, such as "2, 4, 8", "1-6", or "10-50:10"
// for every tenth. It returns them in rising order, each once.
func ParseCounts(text string) ([]int, error) {
	var counts []int
	for item := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(spacedSign.ReplaceAllString(text, "$1"))) {
		first, last, step := 0, 0, 0
		if parts := countsItem.FindStringSubmatch(item); parts != nil { // so the parts are numbers
			first, _ = strconv.Atoi(parts[1])
			last, _ = strconv.Atoi(cmp.Or(parts[2], parts[1]))
			step, _ = strconv.Atoi(cmp.Or(parts[3], "1"))
		}
		if step == 0 || last < first {
			return nil, domain.Refuse("robots.sweep.bad_counts", "Text", item)
		}
		for count := first; count <= last; count += step {
			if i, found := slices.BinarySearch(counts, count); !found {
				counts = slices.Insert(counts, i, count)
			}
			if len(counts) > MaxCounts {
				return nil, domain.Refuse("robots.sweep.too_many_counts", "Max", MaxCounts)
			}
		}
	}
	return counts, nil
}
