package play

import (
	"context"
	"fmt"

	"github.com/grilla/grilla/internal/game"
)

// ClassState is the state.json of a class. By the watch link, a student is only a name.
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
	Number int    `json:"number"`
	Name   string `json:"name"`
}

type studentState struct {
	ID    int64       `json:"id"`
	Name  string      `json:"name"`
	URL   string      `json:"url,omitempty"`
	Tasks []workState `json:"tasks,omitempty"`
}

type workState struct {
	WatchURL string `json:"watch_url,omitempty"`
	game.Result
}

func (c Class) fetchState(ctx context.Context, head StateHead) (any, error) {
	list := c.Results
	if c.watching {
		list = c.Roster
	}
	results, err := list(ctx)
	if err != nil {
		return nil, err
	}
	tell := c.visitor.Lang.Tell
	state := ClassState{head, tell(results.Title), results.Code, !results.Closed, results.Help, results.Ranking, []taskState{}, []studentState{}}
	for _, task := range results.Tasks {
		state.Tasks = append(state.Tasks, taskState{task.Number, tell(task.Title)})
	}
	for _, row := range results.Rows {
		student := studentState{ID: row.ID, Name: row.Name, URL: head.urlOf(row.Ref)}
		for _, work := range row.Work {
			student.Tasks = append(student.Tasks, workState{head.urlOf(work.WatchRef), work.Result})
		}
		state.Students = append(state.Students, student)
	}
	return state, nil
}

func (c Class) export(ctx context.Context, format string) (File, error) {
	if format != "csv" {
		return File{}, unknownFormat(format)
	}
	results, err := c.Results(ctx)
	if err != nil {
		return File{}, err
	}
	results.SortByName(c.visitor)
	records := [][]string{{"student", "task", "done", "progress", "seconds", "helps", "ticks", "steps"}}
	for _, row := range results.Rows {
		for i, work := range row.Work {
			r, task := work.Result, fmt.Sprint(i+1, ". ", c.visitor.Lang.Tell(results.Tasks[i].Title))
			records = append(records, []string{
				row.Name, task, cell(r.Done), cell(r.Progress), cell(r.Seconds), cell(r.Helps), cell(r.Ticks), cell(r.Steps),
			})
		}
	}
	table, err := csvFile("class-"+results.Code+".csv", records)
	table.Data = append([]byte("\ufeff"), table.Data...) // by which a spreadsheet knows UTF-8
	return table, err
}

func cell[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}
