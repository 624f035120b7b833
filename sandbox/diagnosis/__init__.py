"""Why a logged flight differs from its line, and the same flight in another engine."""
