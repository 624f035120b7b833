"""Why a logged flight differs from its line, and the same flight in another engine.

A diagnosis reads the text (`logs`), prepares its rows (`tracks`), tries each of `changes` on them
(`trial`) from the smallest up (`search`), and puts the result into words (`wording`, `pattern`).
"""
