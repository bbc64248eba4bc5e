"""Names as people write them, with characters that ``str.isprintable`` rejects."""

NAMES = ["Ada\u00a0King", "山田\u3000太郎", "Ali\u200cReza", "👩\u200d👩\u200d👧"]
