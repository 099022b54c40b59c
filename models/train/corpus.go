package train

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/sketch"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// Streams of the recipe's seed, so that no two uses draw the same numbers.
const (
	holdOutStream = (iota + 1) << 48
	sampleStream
	orderStream
	dropoutStream
	teacherStream
	layoutStream
)

// A corpus is a recipe's data, read.
type corpus struct {
	seed     uint64
	passages bool // whether the model reads them
	sets     []trainingSet
	dev      []devSet
	sources  []models.Source
	// gold has the examples of each of the recipe's sets, and held the dev sets' texts.
	gold [][]network.Example
	held []string
	// seen has every sentence that can reach the model, also by way of another model.
	seen sketch.Sketch
}

type trainingSet struct {
	examples []network.Example
	perEpoch int
}

func readCorpus(r Recipe, config models.Config, notify func(string)) (*corpus, error) {
	c := &corpus{seed: r.Seed, passages: config.Passages}
	holdOut := !slices.ContainsFunc(r.Sets, func(s Set) bool { return len(s.Dev) > 0 })
	for _, set := range r.Sets {
		train, err := c.read(set.Train, "train", set.Language, notify)
		if err != nil {
			return nil, err
		}
		dev, err := c.read(set.Dev, "dev", set.Language, notify)
		if err != nil {
			return nil, err
		}
		if holdOut && len(train) > 0 {
			train, dev = split(train, r.Seed)
			notify(fmt.Sprintf("no dev file: %d of %d records are held out to choose the best epoch", len(dev), len(train)+len(dev)))
		}
		if len(dev) > 0 {
			c.dev = append(c.dev, newDevSet(set.title(), set.Style, dev, r.DevRecords))
		}
		var examples []network.Example
		for _, doc := range train {
			examples = append(examples, network.Examples(config, doc)...)
		}
		for _, doc := range dev {
			c.held = append(c.held, doc.Text)
		}
		c.gold = append(c.gold, examples)
		c.add(examples, set.Style, set.Sample)
	}
	if len(c.dev) == 0 {
		return nil, errors.New("the best epoch is chosen on labelled texts: give some too, as a train or a dev file")
	}
	hasUnlabelled := slices.ContainsFunc(r.Sets, func(s Set) bool { return len(s.Unlabelled) > 0 })
	if !hasUnlabelled && !slices.ContainsFunc(c.sets, marking(func(graph.Opinion) bool { return true })) {
		return nil, errors.New("there are too few records with opinions to train on and to score")
	}
	c.maskUnmarked(hasHolder, r.Teacher != "", func(e *network.Example) { e.HoldersUnknown = true })
	c.maskUnmarked(hasIntensity, r.Teacher != "", func(e *network.Example) { e.IntensitiesUnknown = true })
	return c, nil
}

func (c *corpus) add(examples []network.Example, style string, sample float64) {
	for i := range examples {
		examples[i].Style = style
	}
	if len(examples) > 0 {
		c.sets = append(c.sets, trainingSet{examples, int(math.Ceil(cmp.Or(sample, 1) * float64(len(examples))))})
	}
}

func (c *corpus) read(paths []string, use, language string, notify func(string)) (all []graph.Document, err error) {
	for _, path := range paths {
		docs, source, err := ReadSource(path, use, language, notify)
		if err != nil {
			return nil, err
		}
		for _, doc := range docs {
			c.seen.Add(doc.Text)
		}
		all, c.sources = append(all, docs...), append(c.sources, source)
	}
	return all, nil
}

// inherit counts as seen what a teacher, or the starting model, saw.
func (c *corpus) inherit(m *network.Model) error {
	seen, err := sketch.Parse(m.Seen)
	if err != nil {
		return fmt.Errorf("model %s: %w", m.Path, err)
	}
	c.seen.Merge(seen)
	return nil
}

// ReadSource returns a file's documents, without the opinions that have a bad
// span or label, and what a model that learns from them records of it.
func ReadSource(path, use, language string, notify func(string)) ([]graph.Document, models.Source, error) {
	var problems []data.Problem
	docs, err := data.ReadAll(path, data.ReadOptions{Strict: true, OnProblem: func(p data.Problem) { problems = append(problems, p) }})
	if err != nil {
		return nil, models.Source{}, err
	}
	if len(problems) > 0 {
		notify(fmt.Sprintf("skipped bad spans or labels: %d (sentigraph data check lists them), such as %v", len(problems), problems[0]))
	}
	if !slices.ContainsFunc(docs, func(d graph.Document) bool { return len(d.Opinions) > 0 }) {
		return nil, models.Source{}, fmt.Errorf("%s has no opinions, so it cannot be a %s file", path, use)
	}

	// Only the name: a model that is shared should not show its maker's folders.
	source := models.Source{Name: filepath.Base(path), Use: use, Language: language, Records: len(docs)}
	hash := sha256.New()
	for _, doc := range docs {
		line := fmt.Appendf(nil, "%q", doc.Text)
		for _, o := range doc.Opinions {
			line = fmt.Append(line, o.Holder, o.Target, o.Expression, o.Polarity, o.Intensity)
			source.ModelLabelled = source.ModelLabelled || o.Confidence > 0
		}
		hash.Write(line)
	}
	source.Digest = fmt.Sprintf("%x", hash.Sum(nil))
	return docs, source, nil
}

// split holds out a sixth of the documents, and no more than a thousand.
func split(docs []graph.Document, seed uint64) (train, dev []graph.Document) {
	rand.New(rand.NewPCG(seed, holdOutStream)).Shuffle(len(docs), func(i, j int) { docs[i], docs[j] = docs[j], docs[i] })
	n := min((len(docs)+5)/6, 1000)
	return docs[n:], docs[:n]
}

func hasHolder(o graph.Opinion) bool    { return len(o.Holder) > 0 }
func hasIntensity(o graph.Opinion) bool { return o.Intensity != graph.Standard }

// marking returns a test of whether some opinion of a set has a feature.
func marking(feature func(graph.Opinion) bool) func(trainingSet) bool {
	return func(s trainingSet) bool {
		return slices.ContainsFunc(s.examples, func(e network.Example) bool { return slices.ContainsFunc(e.Opinions, feature) })
	}
}

// maskUnmarked keeps a set that never marks a feature from contradicting those
// that do, or a teacher. With neither, the model learns that there is no such thing.
func (c *corpus) maskUnmarked(feature func(graph.Opinion) bool, taught bool, mask func(*network.Example)) {
	marks := marking(feature)
	if !taught && !slices.ContainsFunc(c.sets, marks) {
		return
	}
	for _, set := range c.sets {
		if !marks(set) {
			for i := range set.examples {
				mask(&set.examples[i])
			}
		}
	}
}

// epoch returns the shuffled examples of an epoch, counted from 0. They depend
// only on the seed, so a resumed run sees what an unbroken one would.
func (c *corpus) epoch(epoch int) (examples []*network.Example) {
	for s, set := range c.sets {
		var order []int
		var sample []*network.Example
		for i := epoch * set.perEpoch; i < (epoch+1)*set.perEpoch; i++ {
			round, place := i/len(set.examples), i%len(set.examples)
			if order == nil || place == 0 {
				order = rand.New(rand.NewPCG(c.seed, sampleStream+uint64(s)<<32+uint64(round))).Perm(len(set.examples))
			}
			sample = append(sample, &set.examples[order[place]])
		}
		if c.passages {
			sample = varyLayout(sample, rand.New(rand.NewPCG(c.seed, layoutStream+uint64(s)<<32+uint64(epoch))))
		}
		examples = append(examples, sample...)
	}
	rand.New(rand.NewPCG(c.seed, orderStream+uint64(epoch))).Shuffle(len(examples), func(i, j int) {
		examples[i], examples[j] = examples[j], examples[i]
	})
	return examples
}
