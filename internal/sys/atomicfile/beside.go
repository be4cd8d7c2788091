package atomicfile

// CommitBeside keeps an unfinished file under the final name with a suffix, and
// returns where it is. What has the final name stays as it was.
func (f *File) CommitBeside(suffix string) (string, error) {
	if !f.inPlace {
		f.name += suffix
		f.target = f.name
	}
	return f.name, f.Commit()
}
