% grilla robots run -- swipl agent.pl
:- use_module(library(http/json)).
:- initialization(main, main).

% decide(+Dirt, +Robot, -Word). A random step gets round walls and robots.
decide(Dirt, [X, Y], Word) :-
    maybe(0.8),
    aggregate_all(min(Distance, DX-DY),
                  ( member(I-J, Dirt), DX is I - X, DY is J - Y, Distance is abs(DX) + abs(DY) ),
                  min(_, DX-DY)),
    !,
    towards(DX, DY, Word).
decide(_, _, Word) :-
    random_member(Word, [up, down, left, right]).

towards(DX, DY, right) :- DX >= abs(DY), !.
towards(DX, DY, left) :- -DX >= abs(DY), !.
towards(_, DY, down) :- DY > 0, !.
towards(_, _, up).

answer(Seen) :-
    findall(X-Y, ( nth0(Y, Seen.board, Row), sub_string(Row, X, 1, _, "*") ), Dirt),
    maplist(decide(Dirt), Seen.robots, Words),
    atomic_list_concat(Words, ' ', Line),
    writeln(Line),
    flush_output.

main :-
    set_random(seed(1)),
    repeat,
    read_line_to_string(user_input, Line),
    (   Line == end_of_file
    ->  !
    ;   atom_json_dict(Line, Seen, []), answer(Seen), fail
    ).
