//go:build bench

// Command floor prints what the planks workload expands to, and does nothing
// else. No compiler can be faster.
package main

import (
	"bufio"
	"log"
	"os"
	"strconv"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: floor PLANKS")
	}
	planks, err := strconv.Atoi(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	separator := "["
	for i := 1; i <= planks; i++ {
		b := append(out.AvailableBuffer(), separator...)
		b = append(b, `
  {
    "tool": "modeling_create_primitive",
    "params": {
      "primitive_type": "CUBE",
      "name": "Plank_`...)
		b = append(strconv.AppendInt(b, int64(i), 10), `"
    }
  },
  {
    "tool": "modeling_transform_object",
    "params": {
      "name": "Plank_`...)
		b = append(strconv.AppendInt(b, int64(i), 10), `",
      "scale": [0.05, 0.6, 0.0114],
      "location": [`...)
		b = append(strconv.AppendFloat(b, -0.4+0.1*(float64(i)-0.5), 'f', -1, 64), `, 0, 0.7614]
    }
  }`...)
		_, _ = out.Write(b) // Flush reports any error
		separator = ","
	}
	_, _ = out.WriteString("\n]\n")
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
