package extract

import "github.com/sentigraph/sentigraph/models"

// OnUnlearnedLanguage sets a function to call if much of the text is in a script or a
// language that the model has not learned. Each Text, Stream or Run calls it once at most,
// on the caller's goroutine: at its end, or sooner if it is long. Only a model on character
// n-grams can tell; see [models.Model.WatchLanguage].
func OnUnlearnedLanguage(notify func()) Option { return func(e *Extractor) { e.onUnlearned = notify } }

// A languageNotice tells of an unlearned language once. Its watch is nil after that,
// and where there is nobody to tell or no way to know.
type languageNotice struct {
	watch  *models.LanguageWatch
	notify func()
}

func (e *Extractor) watchLanguage() *languageNotice {
	n := &languageNotice{notify: e.onUnlearned}
	model, ok := e.model.(interface{ WatchLanguage() *models.LanguageWatch })
	if ok && n.notify != nil {
		n.watch = model.WatchLanguage()
	}
	return n
}

func (n *languageNotice) add(s string) {
	if n.watch == nil {
		return
	}
	n.watch.Add(s)
	if n.watch.Settled() {
		n.finish()
	}
}

// finish tells of what is known so far.
func (n *languageNotice) finish() {
	if n.watch != nil && n.watch.Foreign() {
		n.watch = nil
		n.notify()
	}
}
