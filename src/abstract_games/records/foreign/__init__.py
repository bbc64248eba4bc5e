"""Other people's formats: SGF, PGN and PDN."""
