package store

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"modernc.org/sqlite"
)

// SQLite takes longer to parse most statements than to run them, and its driver, unlike PostgreSQL's, keeps none. So
// each connection keeps its own here.

// keptStatements is more than there are, less the lists, whose text varies.
const keptStatements = 300

func openKeeping(source string) *sql.DB { return sql.OpenDB(keepingConnector(source)) }

type keepingConnector string

func (keepingConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c keepingConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := c.Driver().Open(string(c))
	if err != nil {
		return nil, err
	}
	return &keepingConn{conn.(sqliteConn), map[string]keptStatement{}}, nil
}

// sqliteConn leaves out the ways of running a statement without preparing it.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

type keepingConn struct {
	sqliteConn
	kept map[string]keptStatement
}

type sqliteStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

type keptStatement struct{ sqliteStatement }

func (keptStatement) Close() error { return nil }

func (c *keepingConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	if statement, found := c.kept[query]; found {
		return statement, nil
	}
	statement, err := c.sqliteConn.PrepareContext(ctx, query)
	if err != nil || len(c.kept) == keptStatements {
		return statement, err
	}
	c.kept[query] = keptStatement{statement.(sqliteStatement)}
	return c.kept[query], nil
}

func (c *keepingConn) Close() error {
	for _, statement := range c.kept {
		_ = statement.sqliteStatement.Close() // It repeats the error of its last run.
	}
	return c.sqliteConn.Close()
}
