package terminal

import "testing"

func TestLineEscapesOnlyWhatIsNotPrintable(t *testing.T) {
	for text, want := range map[string]string{
		`plain "é" \d 世界`:   `plain "é" \d 世界`,
		"\x1b[2Jgone":       `\x1b[2Jgone`,
		"one\r\ntwo\tthree": `one\r\ntwo\tthree`,
		"\u009b31m":         `\u009b31m`,
		"abc\u202edef":      `abc\u202edef`,
		"bad\xff":           `bad\xff`,
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLinesKeepsTheLayout(t *testing.T) {
	if got, want := Lines("a\n\tb\x07\r\n"), "a\n\tb\\a\\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONEscapesWhatTheEncoderLeaves(t *testing.T) {
	if got, want := string(JSON([]byte("[\n\"é\x7f\u009b\u202e\"]"))), "[\n"+`"é\u007f\u009b\u202e"]`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestYAMLHoldsNothingUnprintable(t *testing.T) {
	for encoded, want := range map[string]string{`{"a":"é\u001b"}`: `a: "é\e"`, "{\"a\":\"\u202e\"}": `{"a":"\u202e"}`} {
		if got, err := YAML([]byte(encoded)); err != nil || string(got) != want+"\n" {
			t.Errorf("YAML(%q) = %q, %v", encoded, got, err)
		}
	}
}
