"""Pictures, text boards and click targets, from plain data. It knows no rules and no game."""
