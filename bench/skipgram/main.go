// Command skipgram trains word vectors on lines of space-separated words, with the
// default settings, and prints them as word2vec text. peer.py times it.
//
// Usage: skipgram EPOCHS < corpus.txt > vectors.txt
package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/extract/summary/wordvec"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: skipgram EPOCHS < corpus.txt > vectors.txt")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(epochs string) (err error) {
	s := wordvec.DefaultSkipGram()
	if s.Epochs, err = strconv.Atoi(epochs); err != nil {
		return err
	}
	content, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	var words []string
	var sentences [][]int32
	numbers := map[string]int32{}
	for line := range strings.Lines(string(content)) {
		var sentence []int32
		for word := range strings.FieldsSeq(line) {
			if _, ok := numbers[word]; !ok {
				numbers[word], words = int32(len(words)), append(words, word)
			}
			sentence = append(sentence, numbers[word])
		}
		sentences = append(sentences, sentence)
	}
	vectors, err := s.Train(context.Background(), sentences, len(words))
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	_, _ = fmt.Fprintln(out, len(words), s.Width) // Flush returns any error
	for i, word := range words {
		line := []byte(word)
		for _, x := range vectors[i] {
			line = strconv.AppendFloat(append(line, ' '), float64(x), 'g', -1, 32)
		}
		_, _ = out.Write(append(line, '\n'))
	}
	return out.Flush()
}
