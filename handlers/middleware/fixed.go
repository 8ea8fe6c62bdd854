package middleware

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"
)

// Fixed returns a handler for a body that never changes. Text is compressed once, at the best level,
// where other answers get the quickest.
func Fixed(mediaType string, body []byte) echo.HandlerFunc {
	packed := sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		compressor, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
		_, _ = compressor.Write(body)                                       // writing to memory never fails
		_ = compressor.Close()
		return packed.Bytes()
	})
	return func(c echo.Context) error {
		if len(body) < minGzipPage || !isText(mediaType) || !acceptsGzip(c.Request()) {
			return c.Blob(http.StatusOK, mediaType, body)
		}
		c.Response().Header().Set(echo.HeaderContentEncoding, "gzip")
		c.Response().Header().Add(echo.HeaderVary, echo.HeaderAcceptEncoding)
		return c.Blob(http.StatusOK, mediaType, packed())
	}
}
