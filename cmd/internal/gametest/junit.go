package gametest

import (
	"encoding/xml"
	"fmt"
	"os"
)

type junitCounts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Time     float64 `xml:"time,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    float64       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (c *junitCounts) add(result Result) {
	c.Tests++
	c.Time += result.Took.Seconds()
	if result.Failure != nil {
		c.Failures++
	}
}

// WriteJUnit saves results in the XML that CI services read, a suite for each file.
func WriteJUnit(path string, results []Result) error {
	var report junitReport
	for i, result := range results {
		if i == 0 || results[i-1].File != result.File {
			report.Suites = append(report.Suites, junitSuite{Name: result.File})
		}
		test := junitCase{Name: result.Name, Class: result.File, Time: result.Took.Seconds()}
		if result.Failure != nil {
			test.Failure = &junitFailure{result.Failure.Error(), result.Failure.Error()}
		}
		suite := &report.Suites[len(report.Suites)-1]
		suite.Cases = append(suite.Cases, test)
		suite.add(result)
		report.add(result)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		err = os.WriteFile(path, fmt.Appendf(nil, "%s%s\n", xml.Header, text), 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write the JUnit report: %w", err)
	}
	return nil
}
