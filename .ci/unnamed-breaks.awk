# Reads the changelog and then apidiff's report, and fails on each break that the "Unreleased" section does not name.
# The line "- ./domain/nonogram.(*Board).Undo: removed" needs `nonogram.Board.Undo` or, for the whole type, `nonogram.Board`.

FNR == NR {
	if (/^## /) unreleased = /Unreleased/
	if (unreleased) changelog = changelog $0
	next
}

/^- / {
	name = ($2 == "package") ? $3 : $2
	gsub(/.*\/|[(*),:]|\[[^]]*\]/, "", name)
	split(name, parts, ".")
	if (index(changelog, "`" name "`") || index(changelog, "`" parts[1] "." parts[2] "`")) next
	print "CHANGELOG.md has no upgrade step that names `" name "`: " substr($0, 3)
	failed = 1
}

END { exit failed }
