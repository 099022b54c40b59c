package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var arm64 = architecture{name: "arm64", sets: []*instructionSet{neon}, encode: encodeNEON}

// NEON has no masks, so partial operations go lane by lane, for 1 to 4 lanes.
func laterLanes(move string) string {
	lane := func(i string) string { return strings.ReplaceAll(move, "#", i) }
	return "CMP $2, {n}; BLT 6(PC); " + lane("1") + "; BEQ 4(PC); " + lane("2") + "; TBZ $2, {n}, 2(PC); " + lane("3")
}

var neon = &instructionSet{
	name: "neon", lanes: 4, prefix: "V", vectors: 32, tileVectors: 4,
	generals: strings.Fields("R0 R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 R14 R15"),
	indexed: func(c *code, base, index general, scale, offset int) string {
		return at(c.general("addShifted", base, index, scale/2), offset)
	},
	ops: map[string]string{
		"enter":     "",
		"return":    "RET",
		"align":     "PCALIGN $16",
		"goto":      "B {0}",
		"ifLess":    "CMP ${2}, {1}; BLT {0}",
		"ifAtLeast": "CMP ${2}, {1}; BGE {0}",
		"countDown": "SUBS $1, {1}, {1}; BNE {0}",

		"get":              "MOVD {1}, {0}",
		"set":              "MOVD ${1}, {0}",
		"put":              "MOVD {1}, {0}",
		"addGeneral":       "ADD {1}, {0}",
		"addFrom":          "MOVD {1}, {r}; ADD {r}, {0}",
		"addConstant":      "ADD ${1}, {0}",
		"subtractConstant": "SUB ${1}, {0}",
		"addTwice":         "ADD {2}<<1, {1}, {0}",
		"addShifted":       "ADD {2}<<{3}, {1}, {0}",
		"multiplyGeneral":  "MUL {1}, {0}",
		"shiftGeneral":     "LSL ${1}, {0}",
		"prefetch":         "PRFM {0}, PLDL1KEEP",

		"load":       "FMOVQ {1}, {0f}",
		"store":      "FMOVQ {1f}, {0}",
		"loadFour":   "FMOVQ {1}, {0f}",
		"storeFour":  "FMOVQ {1f}, {0}",
		"loadHalves": "FMOVD {1}, {tf}; fcvtl {t}, {0}",
		"storeBytes": "sqxtn.h {1}, {t}; sqxtn.b {t}, {t}; FMOVS {tf}, {0}", // signed, for sdot
		"broadcast":  "MOVD ${1}, {r}; VLD1R ({r}), [{0}.S4]",
		"setResult":  "FMOVS {1f}, {0}",

		"limitLanes":   "MOVD $lanes<>+32(SB), {r}; SUB {1}<<2, {r}; FMOVQ ({r}), {0f}",
		"loadPartial":  "MOVD ${1}, {r}; VLD1R.P 4({r}), [{0}.S4]; " + laterLanes("VLD1.P 4({r}), {0}.S[#]"),
		"storePartial": "MOVD ${0}, {r}; VST1.P {1}.S[0], 4({r}); " + laterLanes("VST1.P {1}.S[#], 4({r})"),
		"copyPartial":  "VBIT {m}.B16, {1}.B16, {0}.B16",

		"copy":         "VMOV {1}.B16, {0}.B16",
		"zipLow":       "VZIP1 {2}.S4, {1}.S4, {0}.S4",
		"zipHigh":      "VZIP2 {2}.S4, {1}.S4, {0}.S4",
		"and":          "VAND {2}.B16, {1}.B16, {0}.B16",
		"xor":          "VEOR {2}.B16, {1}.B16, {0}.B16",
		"addInts":      "VADD {2}.S4, {1}.S4, {0}.S4",
		"toExponent":   "VSHL $23, {1}.S4, {0}.S4",
		"addProduct":   "VFMLA {2}.S4, {1}.S4, {0}.S4",
		"add":          "fadd {2}, {1}, {0}",
		"subtract":     "fsub {2}, {1}, {0}",
		"multiply":     "fmul {2}, {1}, {0}",
		"divide":       "fdiv {2}, {1}, {0}",
		"max":          "fmax {2}, {1}, {0}",
		"min":          "fmin {2}, {1}, {0}",
		"multiplyInts": "mul {2}, {1}, {0}",
		"addDots":      "sdot {2}, {1}, {0}",
		"sqrt":         "fsqrt {1}, {0}",
		"toInt":        "fcvtns {1}, {0}",
		"toFloat":      "scvtf {1}, {0}",
		"zeroBelow":    "fcmgt {2}, {3}, {t}; bic {t}, {1}, {0}",
		"fold":         "VEXT $8, {1}.B16, {1}.B16, {t}.B16; {2} {t}, {1}, {t}; VEXT $4, {t}.B16, {t}.B16, {u}.B16; {2} {u}, {t}, {0}",
	},
}

// opcodes holds the instructions that Go's assembler lacks, written in lower case.
var opcodes = map[string]int{
	"fadd": 0x4e20d400, "fsub": 0x4ea0d400, "fmul": 0x6e20dc00, "fdiv": 0x6e20fc00, "fmax": 0x4e20f400, "fmin": 0x4ea0f400,
	"fsqrt": 0x6ea1f800, "fcvtns": 0x4e21a800, "scvtf": 0x4e21d800, "fcvtl": 0x0e217800, "fcmgt": 0x6ea0e400,
	"mul": 0x4ea09c00, "bic": 0x4e601c00, "sdot": 0x4e809400, "sqxtn.h": 0x0e614800, "sqxtn.b": 0x0e214800,
}

var vectorName = regexp.MustCompile(`V(\d+)`)

func encodeNEON(line string) string {
	mnemonic, operands, _ := strings.Cut(line, " ")
	word, ok := opcodes[mnemonic]
	if !ok {
		return line
	}
	registers := vectorName.FindAllStringSubmatch(operands, -1)
	for i, m := range registers {
		n, _ := strconv.Atoi(m[1]) // digits, by the pattern
		word |= n << []int{0, 5, 16}[len(registers)-1-i]
	}
	return fmt.Sprintf("WORD $%#08x // %s", word, line)
}
