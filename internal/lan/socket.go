package lan

import (
	"context"
	"net"
)

// socket cuts every connection that it accepted when its context ends. An HTTP server would leave those that a stream has taken over.
type socket struct {
	*net.TCPListener
	ctx context.Context
}

func (s socket) Accept() (net.Conn, error) {
	accepted, err := s.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return &connection{accepted, context.AfterFunc(s.ctx, func() { _ = accepted.Close() })}, nil
}

type connection struct {
	*net.TCPConn
	forget func() bool
}

func (c *connection) Close() error {
	c.forget()
	return c.TCPConn.Close()
}
