package sheet

import (
	"bytes"
	"math"
	"testing"

	"github.com/xuri/excelize/v2"
)

var marks = Table{
	Name:   "Marks",
	Header: []string{"student", "=mark", "seed"},
	Rows: [][]Cell{
		{Text("Núñez, Ana"), Float(87.25, 2), Int(uint64(math.MaxUint64))},
		{Text("=1+1"), Int(-3), {}},
		{Text("007"), Float(math.NaN(), 1)},
		{Text("a;@b")},
	},
}

func TestCSVGuardsTextAndLeavesNumbers(t *testing.T) {
	want := "student,'=mark,seed\n\"Núñez, Ana\",87.25,18446744073709551615\n'=1+1,-3,\n007,,\na;'@b,,\n"
	if got := string(marks.CSV()); got != want {
		t.Errorf("got %q", got)
	}
	if got := string(marks.CSVWithBOM()); got != "\ufeff"+want {
		t.Errorf("got %q", got)
	}
}

func TestWorkbookKeepsEachCellsType(t *testing.T) {
	file, err := XLSX(marks, Table{Header: []string{"other"}})
	if err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		tab, cell, want string
		text            bool
	}{
		{"Marks", "B1", "=mark", true},
		{"Marks", "A2", "Núñez, Ana", true},
		{"Marks", "B2", "87.25", false},
		{"Marks", "C2", "18446744073709551615", true},
		{"Marks", "A3", "=1+1", true},
		{"Marks", "B3", "-3", false},
		{"Marks", "C3", "", false},
		{"Marks", "A4", "007", true},
		{"Sheet2", "A1", "other", true},
	} {
		got, _ := book.GetCellValue(c.tab, c.cell)
		kind, _ := book.GetCellType(c.tab, c.cell)
		formula, _ := book.GetCellFormula(c.tab, c.cell)
		if got != c.want || (kind == excelize.CellTypeInlineString) != c.text || formula != "" {
			t.Errorf("%s is %q, of type %d, with the formula %q", c.cell, got, kind, formula)
		}
	}
}
