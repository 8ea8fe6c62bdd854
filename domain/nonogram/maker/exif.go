package maker

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
)

// exifOf returns the Exif data of a file that has been decoded, if it has any.
func exifOf(kind string, file []byte) (tiff []byte) {
	const prefix = "Exif\x00\x00"
	switch kind {
	case "jpeg":
		_, tiff, _ = bytes.Cut(file[:min(len(file), 1<<16)], []byte(prefix))
	case "png":
		tiff = pngChunk(file, "eXIf")
	case "webp":
		tiff = webPChunk(file, "EXIF")
	}
	return bytes.TrimPrefix(tiff, []byte(prefix))
}

// pngChunk returns a file from the data of a chunk on. A chunk has its size, its name, its data and a checksum.
func pngChunk(file []byte, name string) []byte {
	for at := int64(8); at+8 <= int64(len(file)); at += 12 + int64(binary.BigEndian.Uint32(file[at:])) {
		if string(file[at+4:at+8]) == name {
			return file[at+8:]
		}
	}
	return nil
}

// webPChunk is [pngChunk] for a WebP, whose chunks have their name, their size and their data, padded to an even length.
func webPChunk(file []byte, name string) []byte {
	for at := int64(12); at+8 <= int64(len(file)); at += 8 + (int64(binary.LittleEndian.Uint32(file[at+4:]))+1)&^1 {
		if string(file[at:at+4]) == name {
			return file[at+8:]
		}
	}
	return nil
}

// orientation returns the orientation in Exif data, 1 to 8. Phones store a
// portrait photo on its side and say so there. Anything unclear counts as 1, upright.
func orientation(tiff []byte) int {
	const tag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		if value := int(order.Uint16(entries[8:])); order.Uint16(entries) == tag && value >= 1 && value <= 8 {
			return value
		}
		entries = entries[entrySize:]
	}
	return 1
}

// upright undoes an Exif orientation.
func upright[I draw.RGBA64Image](img I, orientation int, blank func(image.Rectangle) I) I {
	if orientation == 1 {
		return img
	}
	turn := [...]struct{ mirrorX, mirrorY, transpose bool }{
		2: {true, false, false}, 3: {true, true, false}, 4: {false, true, false},
		5: {false, false, true}, 6: {false, true, true}, 7: {true, true, true}, 8: {true, false, true},
	}[orientation]
	width, height := img.Bounds().Dx(), img.Bounds().Dy()
	out := blank(img.Bounds())
	if turn.transpose {
		out = blank(image.Rect(0, 0, height, width))
	}
	for y := range height {
		for x := range width {
			u, v := x, y
			if turn.mirrorX {
				u = width - 1 - x
			}
			if turn.mirrorY {
				v = height - 1 - y
			}
			if turn.transpose {
				u, v = v, u
			}
			out.SetRGBA64(u, v, img.RGBA64At(x, y))
		}
	}
	return out
}
