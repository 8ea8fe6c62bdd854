package handlers

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"path"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/static"
)

// assetTypes does not ask the system: Windows may call a script plain text, which browsers then refuse.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// compressedAssets holds each file that was asked for, by name, compressed once and well.
var compressedAssets sync.Map

// asset serves an embedded file, for keeps if it was asked for by its current fingerprint.
func asset(c echo.Context) error {
	name := c.Param("*")
	data, ok := static.File(name)
	mediaType := assetTypes[path.Ext(name)]
	if !ok || mediaType == "" {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	if c.Request().URL.Path == static.URL(name) {
		header.Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	}
	if acceptsGzip(c.Request()) {
		header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
		header.Set(echo.HeaderContentEncoding, "gzip")
		data = compressedAsset(name, data)
	}
	return c.Blob(http.StatusOK, mediaType, data)
}

func compressedAsset(name string, data []byte) []byte {
	if kept, ok := compressedAssets.Load(name); ok {
		return kept.([]byte)
	}
	var compressed bytes.Buffer
	// The level is valid, and writes to memory do not fail.
	compressor, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	_, _ = compressor.Write(data)
	_ = compressor.Close()
	compressedAssets.Store(name, compressed.Bytes())
	return compressed.Bytes()
}
