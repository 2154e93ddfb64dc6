package server

func (s *Server) addTeachTools() {}
