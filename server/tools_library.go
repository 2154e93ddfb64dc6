package server

func (s *Server) addLibraryTools() {}
