package delimited

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/source"
)

func readCSV(file *source.File) error { return Read(file, ',') }

func read(content string, texts ...string) *datatest.Result {
	return datatest.Read(readCSV, content, source.Options{TextFields: texts})
}

func TestFirstRowIsTheHeaderUnlessATitle(t *testing.T) {
	read("id\treply\n1\tToo dark\n2\tFine stay, nice feedback\n3\tCalm, cosy\n").
		Want(t, "1|Too dark\n2|Fine stay, nice feedback\n3|Calm, cosy", `split at "\t", texts from "reply", ids from "id"`)
	read(",said,stars\n0,No comment,3\n1,The sofa was hard.,2\n").
		Want(t, `1|No comment|column_1="0"|stars="3"`+"\n"+`2|The sofa was hard.|column_1="1"|stars="2"`)
	read("Spring survey\nExported:,2024-03-01\nid,said,stars\na,Nice bed,5\n").Want(t, `a|Nice bed|stars="5"`, "skipped 2 title rows")
	read("Reviews\ninn,said\nSol,The bed was hard\nMar,We liked the view\n").Want(t, `1|The bed was hard|inn="Sol"`+"\n"+`2|We liked the view|inn="Mar"`)
	read("Spring survey\ntext\nNice\n").Want(t, "1|Nice", "skipped 1 title row")
	read("How was it?\nNice stay, good feedback\nWarm, clean\n").Want(t, "1|Nice stay, good feedback\n2|Warm, clean")
	read("said\nNice\nfeedback\n").Want(t, "1|Nice\n2|feedback")
	read("id,said\n1,Nice, comment\n2,Bad\n").Want(t, "2|Bad", "line 2: the row's width is 3")
	read("1,No comment\n2,Bad bed\n").Want(t, "", "whether this row is a header")
}

func TestTextIsChosenByItsValues(t *testing.T) {
	read("id,Review,Summary\n1,5,The maid was kind.\n2,1,The bed was hard.\n").Want(t, `1|The maid was kind.|Review="5"`+"\n"+`2|The bed was hard.|Review="1"`)
	read("id,Review,inn\n1,5,Sol\n2,1,Mar\n").Want(t, "", `the fields are "Review", "inn"`)
	read("When,How was the trip?,Comments\n2026/01/01 9:00 AM,The guide was great.,\n2026/01/02 9:00 AM,The bus was late.,no\n").
		Want(t, "", `the fields are "How was the trip?", "Comments"`)
	read("Review Title,Review Text,Developer Reply Text\n,Sync is broken.,We are so sorry.\n").
		Want(t, `1|Sync is broken.|Review Title=""|Developer Reply Text="We are so sorry."`)
	read("kind,said\nweb form,Too dark\nweb form,Too cold\n").Want(t, `1|Too dark|kind="web form"`+"\n"+`2|Too cold|kind="web form"`)
	read("id,text\n1,Nice\nTotal,\n").Want(t, "1|Nice\nTotal|", "rows with an empty text (1)")
	read("id,said\n").Want(t, "")
	read("id,note\n1,Late\n"+strings.Repeat("2,\n", 30)).Want(t, "", "no field seems to hold texts")
}

func TestSurveys(t *testing.T) {
	const qualtrics = "StartDate,Q2\nStart Date,How was the trip?\n" + `"{""ImportId"":""startDate""}","{""ImportId"":""QID2""}"` + "\n2026,Too long\n"
	for _, name := range []string{"Q2", "How was the trip?"} {
		read(qualtrics, name).Want(t, `1|Too long|StartDate="2026"`, "skipped 2 further header rows")
	}
	read("Respondent ID,Anything else?\n,Open-Ended Response\n7,Too long\n", "Anything else?").Want(t, `1|Too long|Respondent ID="7"`)
	read("n,Guide?,Bus?\n3,Kind,Late\n4,Rude,\n", "Guide?", "Bus?").Want(t,
		`1-q1|Kind|question="Guide?"|n="3"`+"\n"+`1-q2|Late|question="Bus?"|n="3"`+"\n"+`2-q1|Rude|question="Guide?"|n="4"`, "blank answers left out (1)")
}

func TestBackslashQuotingIsNamed(t *testing.T) {
	read("id,text\n"+`1,"A \"spa\", sadly"`+"\n2,Fine\n").Want(t, "2|Fine", "line 2: a quote has a backslash before it")
}

func TestLimitOnColumns(t *testing.T) {
	commas := strings.Repeat(",", source.MaxColumns)
	for _, content := range []string{"text" + commas + "\n", "id,text\n" + `5" tv` + commas + "\n"} {
		read(content).Want(t, "", "16,384 columns")
	}
	read("id,text\n1,\"a\"\""+commas+"\"\n").Want(t, `1|a"`+commas)
}

// The row reader exists because of this.
func TestEncodingCSVAloneLosesRowsAfterAStrayQuote(t *testing.T) {
	const content = "id,text\n1,\"Nice\n2,Warm\n3,Cold\n"
	alone := csv.NewReader(strings.NewReader(content))
	alone.LazyQuotes = true
	if rows, err := alone.ReadAll(); err != nil || len(rows) != 2 {
		t.Errorf("encoding/csv gives %q, %v", rows, err)
	}
	read(content).Want(t, "2|Warm\n3|Cold", "line 2: a quoted cell is not closed")
}

func FuzzRead(f *testing.F) {
	datatest.Fuzz(f, readCSV, "Title\nid;text;\n1;\"a\n\"\"b\";c\n", "text,target,expression,polarity\né b,b,é,neg\n", "StartDate,Q\nStart Date,x\n1,a b\n")
}
