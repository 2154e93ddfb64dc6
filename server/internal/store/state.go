package store

import "path"

// ReadState returns a file of the state folder, or "" if there is none.
func (s *Store) ReadState(name string) (string, error) {
	text, _, err := s.Read(path.Join(StateDir, name))
	if IsMissing(err) {
		return "", nil
	}
	return text, err
}

// WriteState replaces a file of the state folder.
func (w *Writer) WriteState(name, text string) error {
	return w.replace(path.Join(StateDir, name), text)
}

// MakeFolder makes an empty folder for content, unless it is there.
func (w *Writer) MakeFolder(name string) error {
	if err := checkTarget(name); err != nil {
		return err
	}
	_, err := w.makeFolder(name)
	return err
}
