% Asks a student's put/8 the goals on standard input, which come after the name of the file to load.
% It never learns the right answers, so nothing that the file does can make a wrong one count.
% Each line that it writes is "grilla: KIND DETAIL". What the file itself writes is dropped.
:- module(grilla_driver, []).
:- set_module(base(system)).

main :-
    read(File),
    read(Goals),
    stream_property(Out, alias(user_output)),
    set_stream(Out, encoding(utf8)),
    open_null_stream(Null),
    set_stream(Null, alias(user_output)),
    set_stream(Null, alias(user_error)),
    set_output(Null),
    asserta((user:message_hook(Term, error, Lines) :- grilla_driver:load_error(Out, Term, Lines)), Hook),
    catch(load_files(user:File, []), Error, print_message(error, Error)),
    erase(Hook),
    (   ( current_predicate(user:put/8) -> Module = user ; own_put(Module, 8) )
    ->  say(Out, ready, ''),
        forall(member(Goal, Goals), ask(Out, Module, Goal))
    ;   other_puts(Others),
        say(Out, missing, Others)
    ).

ask(Out, Module, Goal) :-
    first_answer(Module, Goal, Got),
    functor(Got, Kind, _),
    detail(Got, Text),
    say(Out, Kind, Text).

load_error(Out, Term, Lines) :-
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
    (   Term \= error(syntax_error(_), _), source_location(File, Line)
    ->  format(string(Placed), '~w:~d: ~w', [File, Line, Text])
    ;   Placed = Text
    ),
    say(Out, error, Placed).

say(Out, Kind, Detail) :-
    normalize_space(string(Line), Detail),
    (   sub_string(Line, 0, 2000, _, Short) -> true ; Short = Line ),
    format(Out, '~ngrilla: ~w ~w~n', [Kind, Short]),
    flush_output(Out).

