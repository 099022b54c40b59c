package semeval

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

var submissionFolders = strings.Fields(`
	monolingual/norec monolingual/multibooked_ca monolingual/multibooked_eu monolingual/opener_en monolingual/opener_es
	monolingual/mpqa monolingual/darmstadt_unis crosslingual/opener_es crosslingual/multibooked_ca crosslingual/multibooked_eu`)

const (
	firstPrediction = `{"sent_id":"1","text":"Fine bed.","email":"private","opinions":[{"Polar_expression":[["Fine"],["0:4"]],"Polarity":"pos"}]}` + "\n"
	lastPrediction  = `{"sent_id":"b","text":"Hm"}` + "\n"
)

func submissionFiles() fstest.MapFS {
	files := fstest.MapFS{}
	for _, folder := range submissionFolders {
		files["gold/"+filepath.Base(folder)+"/test.json"] = &fstest.MapFile{
			Data: []byte(`[{"sent_id":1,"text":"Fine bed.","opinions":[{"Polarity":"both"}]},{"sent_id":"b","text":"Hm","opinions":[]}]`),
		}
		files[folder+".jsonl"] = &fstest.MapFile{Data: []byte(lastPrediction + firstPrediction)}
	}
	return files
}

func TestSubmission(t *testing.T) {
	files := submissionFiles()
	delete(files, "monolingual/norec.jsonl")
	files["monolingual/norec/predictions.json"] = &fstest.MapFile{Data: []byte("[" + firstPrediction + "," + lastPrediction + "]")}
	files["monolingual/mpqa.jsonl"].Data = []byte(strings.Replace(firstPrediction, `["Fine"],["0:4"]`, `["bed"],["5:8"]`, 1) + lastPrediction)
	dir := folderOf(t, files)
	s, err := ReadSubmission(dir, filepath.Join(dir, "gold"), "test")
	if err != nil {
		t.Fatal(err)
	}
	if len(s.Warnings) != 1 || !strings.HasPrefix(s.Warnings[0], "monolingual/mpqa: ") {
		t.Errorf("warnings: %q", s.Warnings)
	}
	if err := s.WriteFile(filepath.Join(dir, "monolingual", "mpqa.jsonl")); err == nil {
		t.Error("an input was overwritten")
	}
	path := filepath.Join(dir, "out.zip")
	if err := s.WriteFile(path); err != nil {
		t.Fatal(err)
	}

	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	if len(archive.File) != len(submissionFolders) {
		t.Errorf("the zip has %d files", len(archive.File))
	}
	for _, folder := range submissionFolders {
		content, err := fs.ReadFile(archive, folder+"/predictions.json")
		var records []struct {
			ID       any `json:"sent_id"`
			Opinions []struct{ Polarity string }
		}
		if err == nil {
			err = json.Unmarshal(content, &records)
		}
		if err != nil || len(records) != 2 || records[0].ID != 1.0 || records[0].Opinions[0].Polarity != "Positive" ||
			records[1].Opinions == nil || strings.Contains(string(content), "private") {
			t.Errorf("%s: %s, %v", folder, content, err)
		}
	}
}

func TestSubmissionCompletesATable(t *testing.T) {
	files := submissionFiles()
	delete(files, "monolingual/norec.jsonl")
	files["monolingual/norec.csv"] = &fstest.MapFile{Data: []byte("sent_id,text,polarity,expression_offsets\n1,Fine bed.,pos,[0:4]\n")}
	dir := folderOf(t, files)
	s, err := ReadSubmission(dir, filepath.Join(dir, "gold"), "test")
	if err != nil {
		t.Fatal(err)
	}
	if docs := s.entries[0].docs; len(docs) != 2 || len(docs[0].Opinions) != 1 || len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "no row (1)") {
		t.Errorf("got %v and the warnings %q", docs, s.Warnings)
	}
}

func TestSubmissionNamesEveryFault(t *testing.T) {
	files := submissionFiles()
	delete(files, "crosslingual/opener_es.jsonl")
	delete(files, "gold/mpqa/test.json")
	files["monolingual/norec.jsonl"].Data = []byte(firstPrediction)
	files["monolingual/opener_en/predictions.json"] = &fstest.MapFile{Data: []byte("[]")}
	dir := folderOf(t, files)
	_, err := ReadSubmission(dir, filepath.Join(dir, "gold"), "test")
	for _, want := range []string{
		"\ncrosslingual/opener_es: there is no ",
		"\nmpqa: there is no gold file ",
		"\nmonolingual/norec: the predictions do not match the gold: 1 missing (b)",
		"\nmonolingual/opener_en: keep only one of ",
	} {
		if err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), "\n") != 4 {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}
