package aspect

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// A Definition is an aspect that a user names, with examples of its targets.
type Definition struct {
	Name     string
	Examples []string
}

const maxDefinitionBytes = 1 << 20

// ReadDefinitions reads a file with an aspect on each line, its name first:
//
//	food: breakfast, dinner, coffee
//	staff: receptionist, waiter
//
// Any of : = , ; | and a tab part the words, and quotes and brackets around them are
// dropped, so a YAML map of lists and TOML read the same. So do a JSON object of lists
// and a .csv or .tsv table. A name may come again, and # starts a line of comment.
func ReadDefinitions(path string) ([]Definition, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := io.ReadAll(io.LimitReader(file, maxDefinitionBytes+1))
	var list []Definition
	if err == nil {
		list, err = parseDefinitions(path, content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return list, nil
}

func parseDefinitions(path string, content []byte) ([]Definition, error) {
	d := definitions{places: map[string]int{}, owners: map[string]int{}}
	var err error
	switch format, _ := data.FormatOf(path); {
	case len(content) > maxDefinitionBytes:
		err = errors.New("a list of aspects may be at most 1 MiB")
	case textfile.Check(content) != nil:
		err = errors.New("it is not UTF-8 text: save it as that")
	case format == data.CSV || format == data.TSV:
		err = d.addTable(path)
	case bytes.HasPrefix(bytes.TrimSpace(content), []byte("{")):
		err = d.addJSON(content)
	default:
		err = d.addLines(string(content))
	}
	if err == nil && len(d.list) == 0 {
		err = errors.New(`it names no aspect: write one a line, as in "food: breakfast, dinner"`)
	}
	return d.list, err
}

// definitions finds a definition's place by its name and by its examples' cores.
type definitions struct {
	list           []Definition
	places, owners map[string]int
}

func (d *definitions) add(name string, examples []string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("the aspect has no name")
	}
	place, ok := d.places[strings.ToLower(name)]
	if !ok {
		place, d.list = len(d.list), append(d.list, Definition{Name: name})
		d.places[strings.ToLower(name)] = place
	}
	for _, example := range examples {
		_, core, _ := analyse(example)
		if owner, ok := d.owners[core]; ok && owner != place {
			return fmt.Errorf("%.60q is an example of both %.60q and %.60q", example, d.list[owner].Name, name)
		}
		d.owners[core] = place
		d.list[place].Examples = append(d.list[place].Examples, example)
	}
	return nil
}

func (d *definitions) addJSON(content []byte) error {
	var lists map[string][]string
	if err := json.Unmarshal(content, &lists); err != nil {
		return fmt.Errorf(`JSON must be an object of lists, as in {"food": ["breakfast"]}: %w`, err)
	}
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		if err := d.add(name, lists[name]); err != nil {
			return err
		}
	}
	return nil
}

func (d *definitions) addLines(content string) error {
	name := ""
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content), "\n") {
		line = strings.TrimRight(line, " \t")
		item, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		words := splitWords(item)
		switch {
		case len(words) == 0 || isRemark(words[0]):
			continue
		case isItem && name != "" && !strings.Contains(item, ":"):
		default:
			name, words = words[0], words[1:]
			if before, after, ok := strings.Cut(item, ":"); ok && !strings.Contains(before, "\t") {
				name, words = trimWord(before), splitWords(after)
			}
		}
		if err := d.add(name, words); err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return nil
}

// addTable reads the rows under a header that has a name and examples. With no such
// header, a row is a name and then examples.
func (d *definitions) addTable(path string) error {
	var rows []data.Row
	var header []string
	nameColumn := 0
	for row, err := range data.Rows(path) {
		if err != nil {
			return err
		}
		if name := slices.IndexFunc(row.Cells, isNameHeading); name < 0 || !slices.ContainsFunc(row.Cells, isExampleHeading) {
			rows = append(rows, row)
		} else if header == nil {
			rows, header, nameColumn = nil, row.Cells, name // what stood above it was a title
		}
	}
	for _, row := range rows {
		var name string
		var examples []string
		for i, cell := range row.Cells {
			if i == nameColumn {
				name = trimWord(cell)
			} else if i >= len(header) || isExampleHeading(header[i]) || header[i] == "" && i > nameColumn {
				examples = append(examples, splitWords(cell)...)
			}
		}
		if before, after, ok := strings.Cut(name, ":"); ok && header == nil {
			name, examples = trimWord(before), append(splitWords(after), examples...)
		}
		if isRemark(name) {
			continue
		}
		if err := d.add(name, examples); err != nil {
			return fmt.Errorf("line %d: %w", row.Line, err)
		}
	}
	return nil
}

func isNameHeading(cell string) bool {
	return slices.Contains([]string{"aspect", "aspects", "name", "category", "topic"}, strings.ToLower(trimWord(cell)))
}

func isExampleHeading(cell string) bool {
	return slices.ContainsFunc([]string{"example", "word", "term", "target"}, func(s string) bool { return strings.Contains(strings.ToLower(cell), s) })
}

func isRemark(word string) bool {
	return strings.HasPrefix(word, "#") || strings.HasPrefix(word, "```") || word == "---"
}

func splitWords(line string) (words []string) {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(":=,;|\t\n：，、", r) }) {
		word = trimWord(word)
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

func trimWord(word string) string { return strings.Trim(word, " \u00a0\"'“”[]") }
