% first_answer(+Module, +Goal, -Got): what the module's put/8 makes of a goal. It binds nothing in the goal.
first_answer(Module, Goal, Got) :-
    copy_term(Goal, Asked),
    Asked = put(_, _, Rows, Cols, After, Grid, RowSat, ColSat),
    arg(5, Goal, Before),
    length(Rows, Height),
    length(Cols, Width),
    Limit is 1000000 + 1000 * Height * Width,
    (   catch(call_with_inference_limit(Module:Asked, Limit, End), Error, true)
    ->  (   nonvar(Error)
        ->  Got = raised(Error)
        ;   End == inference_limit_exceeded
        ->  Got = endless
        ;   After \=@= Before
        ->  Got = bound(After)
        ;   Got = answer(Grid, RowSat, ColSat)
        )
    ;   Got = failed
    ).

% other_puts(-Text): every put that the student's files define, as in "put/7, put/9".
other_puts(Text) :-
    findall(Name, (own_put(_, Arity), format(atom(Name), 'put/~d', [Arity])), Found),
    sort(Found, Names),
    atomic_list_concat(Names, ', ', Text).

own_put(Module, Arity) :-
    current_module(Module),
    module_property(Module, class(user)),
    current_predicate(Module:put/Arity),
    functor(Head, put, Arity),
    \+ predicate_property(Module:Head, imported_from(_)),
    \+ predicate_property(Module:Head, built_in).

% detail(+Got, -Text): the terms of an outcome, as the top level would show them.
detail(answer(Grid, RowSat, ColSat), Text) :-
    !,
    spelled(Grid, G),
    spelled(RowSat, R),
    spelled(ColSat, C),
    format(atom(Text), 'G = ~w, R = ~w, C = ~w', [G, R, C]).
detail(bound(Grid), Text) :-
    !,
    spelled(Grid, Text).
detail(raised(error(existence_error(procedure, _:Name), _)), Text) :-
    !,
    spelled(existence_error(procedure, Name), Text).
detail(raised(Error), Text) :-
    !,
    (   Error = error(Kind, _) -> spelled(Kind, Text) ; spelled(Error, Text) ).
detail(_, '').

spelled(Term, Text) :-
    copy_term(Term, Copy, _),
    (   cyclic_term(Copy) -> true ; numbervars(Copy, 0, _, [singletons(true)]) ),
    format(atom(Text), '~W', [Copy, [quoted(true), numbervars(true), cycles(true), spacing(next_argument)]]).
