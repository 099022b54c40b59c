package data

import (
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/graph"
)

// A ScoredFile is gold or predictions.
type ScoredFile struct {
	Docs []graph.Document
	// Added counts the documents at the end of Docs that the file had no row for.
	Added int
	// Problems are those of its opinions. One that is not Kept changes the score.
	Problems []Problem
}

// ReadForScoring reads files that are to be scored against each other. A table of
// opinions may lack the records that have none, so it gets those of the other files.
func ReadForScoring(paths []string, o ReadOptions) (files []ScoredFile, err error) {
	files = make([]ScoredFile, len(paths))
	isTable := make([]bool, len(paths))
	for i, path := range paths {
		o.OnOpinionTable = func() { isTable[i] = true }
		o.OnProblem = func(p Problem) { files[i].Problems = append(files[i].Problems, p) }
		if files[i].Docs, err = ReadAll(path, o); err != nil {
			return nil, err
		}
	}
	for i := range files {
		if !isTable[i] {
			continue
		}
		listed := len(files[i].Docs)
		for _, other := range files {
			files[i].Docs = eval.Complete(files[i].Docs, other.Docs)
		}
		files[i].Added = len(files[i].Docs) - listed
	}
	return files, nil
}
