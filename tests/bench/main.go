// Bench runs the scenes in this folder beside their baselines, and prints the
// ratios, allocations and memory. Run it through "make bench".
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
)

var (
	binary  = flag.String("runtime", "bin/runtime", "the binary to measure")
	scenes  = flag.String("scenes", "tests/bench", "the folder of the scenes")
	only    = flag.String("only", "", "measure only the rows whose name contains this")
	repeats = flag.Int("repeats", 3, "how often to run each side; the best run counts")
	startup = flag.String("startup", "samples/platformer", "the project whose start is timed")
)

// row is one line of the table.
type row struct {
	name string
	ours measure
	// baseline is nil for a scene that has none.
	baseline measure
	// target is the most that ours may take, as a part of the baseline.
	target float64
}

func rows() []row {
	windowed := []string{"--fps", "60", "--frames", "100", "--config", "display.vsync=0"}
	all := []row{
		{"movers, LuaJIT", headless("movers", "luajit"), moversBaseline, 0.33},
		{"movers, gopher-lua", headless("movers", "gopher"), moversBaseline, 2.5},
		{"sprites, whole frame", play("sprites", windowed...), love("sprites", 0), 0.95},
		{"sprites, without the driver", withoutDriver(play("sprites", windowed...)), love("sprites", 1), 0.5},
		{"pyramid", headless("pyramid", "gopher"), love("pyramid", 0), 2},
		{"start to first frame", startUp, emptyLove, 1.5},
		{"300,000 sprites beside 30,000", headless("sprites", "gopher", "--config", "bench.count=300000"), headless("sprites", "gopher"), 13},
		{"100,000 movers beside 10,000", headless("movers", "luajit", "--config", "bench.count=100000"), headless("movers", "luajit"), 13},
	}
	for _, vm := range [][2]string{{"luajit", "LuaJIT"}, {"gopher", "gopher-lua"}} {
		all = append(all,
			// Long enough to take in several collections.
			row{name: "movers for 1,000 frames, " + vm[1], ours: play("movers", "--headless", "--frames", "1000", "--vm", vm[0])},
			row{name: "1,000 kinematic bodies, " + vm[1], ours: headless("kinematic", vm[0]), baseline: love("kinematic", 0)},
			row{name: "10,000 messages, " + vm[1], ours: headless("messages", vm[0])},
			row{name: "1,000 spawns and deletes, " + vm[1], ours: headless("spawns", vm[0])})
	}
	return append(all,
		row{name: "20,000 particles, without the driver", ours: withoutDriver(play("particles", windowed...))},
		row{name: "2,000 GUI nodes, without the driver", ours: withoutDriver(play("gui", windowed...))},
		row{name: "30,000 still sprites, headless", ours: headless("still", "gopher")})
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() (err error) {
	if scratch, err = os.MkdirTemp("", "runtime-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "scene\tours ms\tbaseline ms\tratio\ttarget\tp99/median\tallocations/frame\theap MB\tbytes/object")
	for _, r := range rows() {
		if strings.Contains(r.name, *only) {
			fmt.Fprintln(os.Stderr, "measuring", r.name)
			line, err := r.run()
			if err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
			fmt.Fprintln(table, line)
		}
	}
	return table.Flush()
}

// run alternates the two sides, so that a busy spell of the machine hits both.
func (r row) run() (line string, err error) {
	var ours, baseline sample
	for range *repeats {
		if err = ours.keepBest(r.ours); err == nil && r.baseline != nil {
			err = baseline.keepBest(r.baseline)
		}
		if err != nil {
			return "", err
		}
	}
	cell := func(format string, n float64, known bool) string {
		if !known {
			return "\t-"
		}
		return "\t" + fmt.Sprintf(format, n)
	}
	const manyObjects = 10000 // with fewer, the engine's fixed memory would swamp the figure
	compared, reported := r.baseline != nil, ours.Frames > 0
	return r.name + cell("%.3f", ours.ms, true) + cell("%.3f", baseline.ms, compared) + cell("%.2f", ours.ms/baseline.ms, compared) +
		cell("%g", r.target, r.target > 0) + cell("%.2f", ours.FrameMS.P99/ours.FrameMS.P50, reported) +
		cell("%.1f", ours.Allocations, reported) + cell("%.1f", ours.HeapBytes/1e6, reported) +
		cell("%.0f", ours.HeapBytes/ours.Objects, ours.Objects >= manyObjects), nil
}
