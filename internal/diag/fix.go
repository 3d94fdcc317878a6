package diag

// Edit replaces a range of a source with some text.
type Edit struct {
	At   Range
	Text string
}

// Fix is one way to be rid of a diagnostic, such as "Write width for widht".
type Fix struct {
	Title string
	Edits []Edit
	// Mends is false for a fix that only silences the diagnostic.
	Mends bool
}
