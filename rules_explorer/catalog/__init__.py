"""What a game is, and which games and house rules are in force. Only this loads a game."""
