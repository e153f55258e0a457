package cli

import "os"

// color is an ANSI colour code.
type color string

const (
	red   color = "31"
	green color = "32"
)

// paint colours text for standard output, if that is a terminal and NO_COLOR is not set.
func paint(c color, text string) string {
	info, err := os.Stdout.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}
