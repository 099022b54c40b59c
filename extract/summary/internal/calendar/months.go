package calendar

import (
	"slices"
	"strings"
)

// monthNames are in English, German, Dutch, French, Spanish, Portuguese and Italian.
var monthNames = [12]string{
	"jan|january|januar|jänner|januari|janvier|janv|enero|ene|janeiro|gennaio|gen",
	"feb|february|februar|februari|février|févr|febrero|fevereiro|fev|febbraio",
	"mar|march|märz|mär|mrz|maart|mrt|mars|marzo|março",
	"apr|april|avril|avr|abril|abr|aprile",
	"may|mai|mei|mayo|maio|maggio|mag",
	"jun|june|juni|juin|junio|junho|giugno|giu",
	"jul|july|juli|juillet|juil|julio|julho|luglio|lug",
	"aug|august|augustus|août|agosto|ago",
	"sep|sept|september|septembre|septiembre|setembro|set|settembre",
	"oct|october|oktober|okt|octobre|octubre|outubro|out|ottobre|ott",
	"nov|november|novembre|noviembre|novembro",
	"dec|december|dezember|dez|décembre|déc|diciembre|dic|dezembro|dicembre",
}

// monthNumber is 0 for no month's name.
func monthNumber(name string) int {
	return 1 + slices.IndexFunc(monthNames[:], func(names string) bool { return slices.Contains(strings.Split(names, "|"), name) })
}
