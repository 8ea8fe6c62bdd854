package domain_test

import (
	"fmt"

	"github.com/grilla/grilla/domain"
)

func ExampleReason() {
	cause := domain.Say("retroscreen.no_figure", "Symbol", "x")
	err := fmt.Errorf("drawing: %w", domain.Refuse("script.line", "Line", 3, "Cause", cause))

	reason, refused := domain.Reason(err)
	fmt.Println(refused, reason.Key, reason.Args["Line"])
	fmt.Println(reason.Cause)
	// Output:
	// true script.line 3
	// retroscreen.no_figure Symbol="x"
}

func ExampleHistory() {
	var history domain.History[string]
	history.Push("paint")
	history.Push("cross")
	fmt.Println(history.Undo())
	history.Push("reset")
	fmt.Println(history.CanRedo())
	// Output:
	// cross true
	// false
}
