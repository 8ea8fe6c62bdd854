package play

import (
	"context"
	"runtime"

	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/internal/pool"
)

const (
	// imageMemory is for all the images that are being decoded. It is what the largest may take.
	imageMemory = 400 << 20
	// An image counts as at least half of that, so two at most are decoded at once.
	leastImageCharge = imageMemory / 2
	// collectedFrom is the size of an image whose memory is freed before another may have it.
	collectedFrom = 64 << 20
)

func newImageBudget() *pool.Budget { return pool.NewBudget(imageMemory, imageMemory) }

// decodeImage runs decode once there is memory for the image in data.
func (s *Service) decodeImage(ctx context.Context, data []byte, decode func() error) error {
	needed := maker.ImageMemory(data)
	release, err := s.images.Take(ctx, max(needed, leastImageCharge))
	if err != nil {
		return err
	}
	defer release()
	if needed > collectedFrom {
		defer runtime.GC()
	}
	return decode()
}
