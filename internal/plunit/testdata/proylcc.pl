% A right put/8. The tests make wrong ones by changing one line of it.
:- module(proylcc, [put/8]).

put(Content, [Y, X], Rows, Cols, Grid, NewGrid, RowSat, ColSat) :-
    nth0(Y, Grid, Row, OtherRows),
    nth0(X, Row, Old, OtherCells),
    mark(Old, Content, New),
    nth0(X, NewRow, New, OtherCells),
    nth0(Y, NewGrid, NewRow, OtherRows),
    maplist(nth0(X), NewGrid, NewCol),
    nth0(Y, Rows, RowClue),
    nth0(X, Cols, ColClue),
    judge(RowClue, NewRow, RowSat),
    judge(ColClue, NewCol, ColSat).

mark(Old, Content, _) :- Old == Content.
mark(_, Content, Content).

judge(Clue, Line, 1) :- runs(Line, 0, Runs), Runs == Clue.
judge(_, _, 0).

runs([], 0, []) :- !.
runs([], N, [N]).
runs([Cell|Cells], N, Runs) :- painted(Cell), !, M is N + 1, runs(Cells, M, Runs).
runs([_|Cells], 0, Runs) :- !, runs(Cells, 0, Runs).
runs([_|Cells], N, [N|Runs]) :- runs(Cells, 0, Runs).

painted(Cell) :- Cell == "#".
