package play

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/sheet"
)

// ClassState is the state.json of a class. By the projector's link, a student is only a name.
type ClassState struct {
	StateHead
	Title    string         `json:"title"`
	Code     string         `json:"code"`
	Open     bool           `json:"open"`
	Help     bool           `json:"help"`
	Ranking  bool           `json:"ranking"`
	Tasks    []taskState    `json:"tasks"`
	Students []studentState `json:"students"`
}

type taskState struct {
	Number       int    `json:"number"`
	Name         string `json:"name"`
	Instructions string `json:"instructions,omitempty"`
}

type studentState struct {
	ID    int64       `json:"id"`
	Name  string      `json:"name"`
	Key   string      `json:"key,omitempty"`
	URL   string      `json:"url,omitempty"`
	Tasks []workState `json:"tasks,omitempty"`
}

type workState struct {
	WatchURL string `json:"watch_url,omitempty"`
	game.Result
}

// State is [Room.State] for a class.
func (c Class) State(ctx context.Context, urlOf func(Ref) string) ([]byte, error) {
	list := c.Roster
	if c.IsTeacher() {
		list = c.Results
	}
	roster, err := list(ctx)
	if err != nil {
		return nil, err
	}
	tell := c.visitor.Lang.Tell
	head := StateHead{Version: c.class.Version, WatchURL: urlOf(roster.Projector)}
	state := ClassState{head, tell(roster.Title), roster.Code, !roster.Closed, roster.Help, roster.Ranking, []taskState{}, []studentState{}}
	for _, task := range roster.Tasks {
		state.Tasks = append(state.Tasks, taskState{task.Number, tell(task.Title), task.Instructions})
	}
	for _, row := range roster.Rows {
		student := studentState{ID: row.ID, Name: row.Name, Key: row.Key, URL: urlOf(row.Ref)}
		for _, work := range row.Work {
			student.Tasks = append(student.Tasks, workState{urlOf(work.Watch), work.Result})
		}
		state.Students = append(state.Students, student)
	}
	return json.Marshal(state)
}

// Export returns the results as "csv", for scripts, or as "xlsx", for people.
func (c Class) Export(ctx context.Context, format string) (File, error) {
	if format != "csv" && format != "xlsx" {
		return File{}, unknownFormat(format)
	}
	roster, err := c.Results(ctx)
	if err != nil {
		return File{}, err
	}
	roster.SortByName(c.visitor)
	table := sheet.Table{Name: c.visitor.Lang.T("class.results"), Header: []string{"student", "task", "done", "progress", "seconds", "helps", "ticks", "steps"}}
	for _, row := range roster.Rows {
		for i, work := range row.Work {
			r, task := work.Result, fmt.Sprint(i+1, ". ", c.visitor.Lang.Tell(roster.Tasks[i].Title))
			table.Rows = append(table.Rows, []sheet.Cell{
				sheet.Text(row.Name), sheet.Text(task), cell(r.Done, func(done bool) sheet.Cell { return sheet.Text(strconv.FormatBool(done)) }), cell(r.Progress, func(x float64) sheet.Cell { return sheet.Float(x, -1) }),
				cell(r.Seconds, sheet.Int), cell(r.Helps, sheet.Int), cell(r.Ticks, sheet.Int), cell(r.Steps, sheet.Int),
			})
		}
	}
	name := "class-" + roster.Code + "." + format
	if format == "csv" {
		return File{name, sheet.CSVType, table.CSVWithBOM()}, nil
	}
	var data []byte
	err = c.service.wholeClasses.Do(ctx, func() (err error) {
		data, err = sheet.XLSX(table)
		return err
	})
	return File{name, sheet.XLSXType, data}, err
}

// cell is empty for a figure that does not apply.
func cell[T any](figure *T, write func(T) sheet.Cell) sheet.Cell {
	if figure == nil {
		return sheet.Cell{}
	}
	return write(*figure)
}
