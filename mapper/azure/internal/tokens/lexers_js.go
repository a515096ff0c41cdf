package tokens

// lex reads nothing in the browser, where the lexers would add megabytes to the page.
func (r *reader) lex(start, _ int) { r.fail(start, "source code is not read in the browser") }
