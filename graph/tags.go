package graph

// A Tag marks a word as Outside every span of a role, or as the word that
// Begins one or continues Inside it.
type Tag uint8

// The tags.
const (
	Outside Tag = iota
	Begin
	Inside
)

// EncodeTags returns the BIO tags of one role over a sentence of n words. The
// opinions' fragments count words, not bytes. Tags cannot nest, so fragments
// that overlap become one.
func EncodeTags(opinions []Opinion, role Role, n int) []Tag {
	tags := make([]Tag, n)
	for i := range opinions {
		for _, f := range opinions[i].Span(role) {
			if tags[f.Start] == Outside {
				tags[f.Start] = Begin
			}
			for word := f.Start + 1; word < f.End; word++ {
				tags[word] = Inside
			}
		}
	}
	return tags
}

// DecodeTags returns the word ranges that tags mark. Every sequence decodes:
// an Inside that follows no span begins one.
func DecodeTags(tags []Tag) []Fragment {
	var fragments []Fragment
	for i, tag := range tags {
		switch {
		case tag == Outside:
		case tag == Inside && i > 0 && tags[i-1] != Outside:
			fragments[len(fragments)-1].End++
		default:
			fragments = append(fragments, Fragment{i, i + 1})
		}
	}
	return fragments
}
