package format

import (
	"os"
	"regexp"
	"testing"
)

func TestTheManualsExamplesDecode(t *testing.T) {
	page, err := os.ReadFile("../../../docs/project-files.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```yaml\n# (\\S+)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		decode(t, "/"+example[1], example[2])
	}
}
