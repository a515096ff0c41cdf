package enable

// Preview returns the name and description that [Apply] would give to each operation of the listener, by its label.
// Each is described as if it were the only one to be opted in, but no two get the same name.
func Preview(request Request) map[string]Operation {
	a := newAnnotator(request)
	previews := map[string]Operation{}
	for _, op := range request.listener.Declared {
		done := a.chooseTexts(op)
		previews[done.Label] = done
		delete(a.takenDescriptions, done.Description)
	}
	return previews
}
