package store

import (
	"context"
	"crypto/subtle"
	"time"

	"github.com/grilla/grilla/internal/class"
)

// studentColumns are those of the table students, called s, that [studentFields] scans.
const studentColumns = `s.id, s.name, s.key, s.link, s.removed`

func studentFields(s *class.Student) []any { return []any{&s.ID, &s.Name, &s.Key, &s.Link, &s.Removed} }

// Join implements [class.Store].
func (db *DB) Join(ctx context.Context, id int64, name class.Name, browser string) (class.Student, error) {
	student := class.NewStudent(name)
	err := db.changeClass(ctx, id, func(tx session, c class.Class) error {
		var students, namesakes int
		err := tx.row(`SELECT count(*), count(CASE WHEN compared = $2 THEN 1 END) FROM students WHERE class = $1 AND NOT removed`,
			[]any{id, name.Compared}, &students, &namesakes)
		switch {
		case err != nil:
			return err
		case namesakes > 0:
			return class.ErrNameTaken
		case c.MayJoin(students) != nil:
			return c.MayJoin(students)
		}
		err = tx.row(`INSERT INTO students (class, name, compared, key, link) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
			[]any{id, name.Shown, name.Compared, student.Key, student.Link}, &student.ID)
		if err == nil {
			err = signIn(tx, student.ID, browser, db.Now())
		}
		if err != nil {
			return err
		}
		return handOut(tx, id, `s.id = $2`, student.ID, db.Now())
	})
	return student, err
}

// endStudents takes away the names and the browsers of the students who meet a condition. [DB.Erase] does the rest.
func endStudents(tx session, condition string, args ...any) error {
	chosen := `student IN (SELECT id FROM students WHERE ` + condition + `)`
	if err := releaseForks(tx, chosen, args...); err != nil {
		return err
	}
	return tx.execAll([]string{
		`DELETE FROM sign_ins WHERE ` + chosen,
		`UPDATE students SET removed = true, name = '', compared = NULL, key = '' WHERE ` + condition,
	}, args...)
}

// releaseForks takes the forks of the copies that meet a condition from each browser that their students have left.
// A fork outlives its copy as an ordinary room, which a shared tablet would otherwise list for whoever comes next.
func releaseForks(tx session, condition string, args ...any) error {
	const signedIn = `SELECT i.browser FROM task_forks f JOIN copies c ON c.room = f.copy JOIN sign_ins i ON i.student = c.student WHERE f.room = `
	forks := `(SELECT room FROM task_forks WHERE copy IN (SELECT room FROM copies WHERE ` + condition + `))`
	return tx.execAll([]string{
		`DELETE FROM visits WHERE room IN ` + forks + ` AND visitor NOT IN (` + signedIn + `visits.room)`,
		`UPDATE rooms SET creator = '' WHERE id IN ` + forks + ` AND creator NOT IN (` + signedIn + `rooms.id)`,
	}, args...)
}

// Students implements [class.Store].
func (db *DB) Students(ctx context.Context, id int64) ([]class.Student, error) {
	var s class.Student
	return list(ctx, db, `SELECT `+studentColumns+` FROM students s WHERE class = $1 AND NOT removed ORDER BY id`,
		[]any{id}, &s, studentFields(&s)...)
}

// StudentNamed implements [class.Store].
func (db *DB) StudentNamed(ctx context.Context, id int64, name class.Name) (s class.Student, err error) {
	err = db.row(ctx, `SELECT `+studentColumns+` FROM students s WHERE class = $1 AND compared = $2`, []any{id, name.Compared}, studentFields(&s)...)
	return s, notFound(err)
}

// FindStudent implements [class.Store].
func (db *DB) FindStudent(ctx context.Context, link string) (s class.Student, c class.Class, err error) {
	err = db.row(ctx, `SELECT `+studentColumns+`, `+classColumns+` FROM students s JOIN classes k ON k.id = s.class WHERE s.link = $1`,
		[]any{link}, append(studentFields(&s), classFields(&c)...)...)
	return s, c, notFound(err)
}

// SignedIn implements [class.Store].
func (db *DB) SignedIn(ctx context.Context, id int64, browser string) (s class.Student, err error) {
	_, err = db.found(ctx, `SELECT `+studentColumns+` FROM sign_ins i JOIN students s ON s.id = i.student WHERE i.browser = $1 AND i.class = $2`,
		[]any{browser, id}, studentFields(&s)...)
	return s, err
}

// SignIn implements [class.Store]. A guess is counted in the transaction that judges it, so guesses sent together gain nothing.
func (db *DB) SignIn(ctx context.Context, id, student int64, key, browser string, now time.Time) (right bool, err error) {
	err = db.changeClass(ctx, id, func(tx session, _ class.Class) error {
		var own string
		var guessed time.Time
		if err := tx.row(`SELECT key, guessed FROM students WHERE id = $1 AND NOT removed`, []any{student}, &own, instant{&guessed}); err != nil {
			return notFound(err)
		}
		guessed = now.Add(max(guessed.Sub(now), 0) + class.GuessPeriod)
		if guessed.Sub(now) > class.GuessBurst*class.GuessPeriod {
			return class.ErrTooManyGuesses
		}
		if right = subtle.ConstantTimeCompare([]byte(key), []byte(own)) == 1; right {
			return signIn(tx, student, browser, now)
		}
		return tx.exec(`UPDATE students SET guessed = $2 WHERE id = $1`, student, guessed.UnixMilli())
	})
	return right, err
}

func signIn(tx session, student int64, browser string, now time.Time) error {
	return tx.exec(`INSERT INTO sign_ins (browser, class, student, at) SELECT CAST($1 AS TEXT), class, id, CAST($3 AS BIGINT) FROM students WHERE id = $2
		ON CONFLICT (browser, class) DO UPDATE SET student = excluded.student, at = excluded.at`, browser, student, now.UnixMilli())
}

// SignOutStudent implements [class.Store].
func (db *DB) SignOutStudent(ctx context.Context, student int64, browser string) error {
	return db.writeOne(ctx, `DELETE FROM sign_ins WHERE browser = $1 AND student = $2`, browser, student)
}

// ListStudent implements [class.Store].
func (db *DB) ListStudent(ctx context.Context, student int64, browser string, listed bool) error {
	var at int64
	if listed {
		at = db.Now().UnixMilli()
	}
	return db.writeOne(ctx, `UPDATE sign_ins SET at = $3 WHERE browser = $1 AND student = $2`, browser, student, orNull(at))
}

// EndingOf implements [class.Store].
func (db *DB) EndingOf(ctx context.Context, link string) (ending class.Ending, id int64, err error) {
	err = db.row(ctx, `SELECT ending, class FROM ended_links WHERE link = $1`, []any{link}, &ending, &id)
	return ending, id, notFound(err)
}
