package main

import (
	"fmt"
	"maps"
)

var amd64 = architecture{name: "amd64", sets: []*instructionSet{avx2, avx512}}

// foldHalves ends a reduction of {t} by operation {2}, in all lanes of {0}.
const foldHalves = "VEXTRACTF128 $1, {ty}, {ux}; {2} {ux}, {tx}, {tx}; " +
	"VPERMILPS $0x4e, {tx}, {ux}; {2} {ux}, {tx}, {tx}; " +
	"VPERMILPS $0xb1, {tx}, {ux}; {2} {ux}, {tx}, {tx}; VBROADCASTSS {tx}, {0}"

var avx2 = x86(instructionSet{name: "avx2", lanes: 8, prefix: "Y", vectors: 16, tileVectors: 2, ops: map[string]string{
	"enter":        "CMPB ·active(SB), $const_avx2; JNE {0}",
	"limitLanes":   "LEAQ lanes<>+32(SB), {r}; IMUL3Q $-4, {1}, {s}; VMOVUPS ({r})({s}*1), {0}",
	"loadPartial":  "VMASKMOVPS {1}, {m}, {0}",
	"storePartial": "VMASKMOVPS {1}, {m}, {0}",
	"copyPartial":  "VBLENDVPS {m}, {1}, {0}, {0}",
	"zeroBelow":    "VCMPPS $5, {3}, {2}, {t}; VANDPS {t}, {1}, {0}",
	"fold":         "VMOVAPS {1}, {t}; " + foldHalves,
	"storeBytes":   "VEXTRACTI128 $1, {1}, {tx}; VPACKSSDW {tx}, {1x}, {tx}; VPACKUSWB {tx}, {tx}, {tx}; VMOVQ {tx}, {0}",

	"pairs":     "VPMADDUBSW {2}, {1}, {0}",
	"addShorts": "VPADDW {2}, {1}, {0}",
	"widen":     "VPMADDWD {2}, {1}, {0}",
	"scratch":   "LEAQ 63(SP), {0}; ANDQ $-64, {0}",
}})

var avx512 = x86(instructionSet{name: "avx512", lanes: 16, prefix: "Z", vectors: 32, tileVectors: 4, ops: map[string]string{
	"enter":        "",
	"limitLanes":   "MOVL $0xffff, {r}; BZHIL {1}, {r}, {r}; KMOVW {r}, K1",
	"loadPartial":  "VMOVUPS.Z {1}, K1, {0}",
	"storePartial": "VMOVUPS {1}, K1, {0}",
	"copyPartial":  "VMOVAPS {1}, K1, {0}",
	"zeroBelow":    "VCMPPS $5, {3}, {2}, K2; VMOVAPS.Z {1}, K2, {0}",
	// Some of foldHalves has only the short encoding, for registers below 16.
	// The assembler refuses the others.
	"fold":       "VEXTRACTF64X4 $1, {1}, {ty}; {2} {ty}, {1y}, {ty}; " + foldHalves,
	"storeBytes": "VPMOVUSDB {1}, {0}",

	"addDots": "VPDPBUSD {2}, {1}, {0}",
}})

// x86 adds what both widths share.
func x86(set instructionSet) *instructionSet {
	set.generals = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14"}
	set.indexed = func(_ *code, base, index general, scale, offset int) string {
		return fmt.Sprintf("%s(%s*%d)", at(base, offset), index, scale)
	}
	maps.Copy(set.ops, map[string]string{
		"return":    "VZEROUPPER; RET",
		"align":     "PCALIGN $32",
		"goto":      "JMP {0}",
		"ifLess":    "CMPQ {1}, ${2}; JLT {0}",
		"ifAtLeast": "CMPQ {1}, ${2}; JGE {0}",
		"countDown": "DECQ {1}; JNE {0}",

		"get":              "MOVQ {1}, {0}",
		"set":              "MOVQ ${1}, {0}",
		"put":              "MOVQ {1}, {0}",
		"addGeneral":       "ADDQ {1}, {0}",
		"addFrom":          "ADDQ {1}, {0}",
		"addConstant":      "ADDQ ${1}, {0}",
		"subtractConstant": "SUBQ ${1}, {0}",
		"addTwice":         "LEAQ ({1})({2}*2), {0}",
		"multiplyGeneral":  "IMULQ {1}, {0}",
		"shiftGeneral":     "SHLQ ${1}, {0}",
		"prefetch":         "PREFETCHT0 {0}",

		"load":       "VMOVUPS {1}, {0}",
		"store":      "VMOVUPS {1}, {0}",
		"loadHalves": "VCVTPH2PS {1}, {0}",
		"broadcast":  "VBROADCASTSS {1}, {0}",
		"setResult":  "VMOVSS {1x}, {0}",

		"loadFour":  "VMOVUPS {1}, {0x}",
		"storeFour": "VMOVUPS {1x}, {0}",
		"zipLow":    "VUNPCKLPS {2x}, {1x}, {0x}",
		"zipHigh":   "VUNPCKHPS {2x}, {1x}, {0x}",

		"copy":       "VMOVAPS {1}, {0}",
		"addProduct": "VFMADD231PS {2}, {1}, {0}",
		"sqrt":       "VSQRTPS {1}, {0}",
		"toInt":      "VCVTPS2DQ {1}, {0}",
		"toFloat":    "VCVTDQ2PS {1}, {0}",
		"toExponent": "VPSLLD $23, {1}, {0}",
	})
	// VMAXPS and VMINPS pass on a NaN in {2}.
	for op, mnemonic := range map[string]string{
		"add": "VADDPS", "subtract": "VSUBPS", "multiply": "VMULPS", "divide": "VDIVPS", "max": "VMAXPS", "min": "VMINPS",
		"and": "VANDPS", "xor": "VXORPS", "addInts": "VPADDD", "multiplyInts": "VPMULLD",
	} {
		set.ops[op] = mnemonic + " {2}, {1}, {0}"
	}
	return &set
}
