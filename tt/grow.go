package tt

func (t *Table) bucketsInUse() uint64 { return (t.splitMask.Load() + 1) * t.segmentSize }

// Capacity returns the number of entries that the part in use can hold.
func (t *Table) Capacity() uint64 { return t.bucketsInUse() * uint64(len(bucket{})) }

// Grow doubles the part in use until it can hold so many entries or has reached
// the table's size, and reports whether it grew. Other threads may carry on: at
// worst they miss an entry that is on the move.
func (t *Table) Grow(entries uint64) bool {
	tooSmall := func() bool { return t.Capacity() < entries && t.bucketsInUse() < uint64(len(t.block.Items)) }
	if !tooSmall() || !t.growing.TryLock() {
		return false
	}
	defer t.growing.Unlock()
	for tooSmall() {
		t.double()
	}
	return true
}

// double brings one more bit of Key.Slot into use. Each entry keeps the low bits
// of its Slot for this.
func (t *Table) double() {
	half, newBit := t.bucketsInUse(), t.splitMask.Load()+1
	lower, upper := t.block.Items[:half], t.block.Items[half:2*half]
	commit(upper)
	t.splitMask.Store(2*newBit - 1)
	for i := range lower {
		lower[i].split(&upper[i], newBit<<splitShift)
	}
}

// commit takes the page faults before any other thread can be held up by them.
func commit(buckets []bucket) {
	const bucketsPerPage = 4096 / int(bucketBytes)
	for i := 0; i < len(buckets); i += bucketsPerPage {
		buckets[i][0].data.Store(0)
	}
}

// split moves the entries that have the bit to another bucket, and closes the
// gaps, since Save takes the first empty entry for the end of the bucket.
func (b *bucket) split(other *bucket, bit uint64) {
	kept, moved := 0, 0
	for i := range b {
		data := b[i].data.Load()
		if data == 0 {
			return
		}
		check := b[i].check.Load() ^ data
		switch {
		case data&bit != 0:
			other[moved].write(check, data)
			moved++
			b[i].write(0, 0)
		case kept < i:
			b[kept].write(check, data)
			kept++
			b[i].write(0, 0)
		default:
			kept++
		}
	}
}
