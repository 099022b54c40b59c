package main

import (
	"log"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var register = regexp.MustCompile(`<([vg]\d+)([xyf]?)>`)

// allocate names the registers by a linear scan and returns the lines. A
// register lives from its first mention to its last, or to the end of a loop
// that it enters. Nothing is spilled: a description must fit.
func (c *code) allocate() []string {
	first, last := map[string]int{}, map[string]int{}
	for i, line := range c.lines {
		for _, m := range register.FindAllStringSubmatch(line, -1) {
			if _, seen := first[m[1]]; !seen {
				first[m[1]] = i
			}
			last[m[1]] = i
		}
	}
	for _, loop := range c.loops {
		for r := range first {
			if first[r] < loop[0] && last[r] > loop[0] {
				last[r] = max(last[r], loop[1])
			}
		}
	}
	busyUntil := map[byte][]int{'v': make([]int, c.vectors), 'g': make([]int, len(c.generals))}
	numbers := map[string]int{}
	for i, line := range c.lines {
		c.lines[i] = register.ReplaceAllStringFunc(line, func(s string) string {
			m := register.FindStringSubmatch(s)
			r, class := m[1], m[1][0]
			n, named := numbers[r]
			if !named {
				// An instruction may write a register that it is the last to read.
				if n = slices.IndexFunc(busyUntil[class], func(end int) bool { return end <= i }); n < 0 {
					log.Fatalf("%s is out of registers at %q, with arguments %v", c.name, line, c.arguments)
				}
				numbers[r], busyUntil[class][n] = n, last[r]
			}
			switch {
			case class == 'g':
				return c.generals[n]
			case m[2] != "":
				return strings.ToUpper(m[2]) + strconv.Itoa(n)
			}
			return c.prefix + strconv.Itoa(n)
		})
	}
	return slices.DeleteFunc(c.lines, movesToItself)
}

func movesToItself(line string) bool {
	op, operands, _ := strings.Cut(line, " ")
	from, to, _ := strings.Cut(operands, ", ")
	return strings.Contains(op, "MOV") && from == to
}
