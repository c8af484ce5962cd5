# The configuration of boggled; see boggled.yaml(5).
# After a change: systemctl reload boggled

dictionaries:                  # the first is the default
  en:
    words: /usr/share/dict/words
    skip_capitalized: true     # leaves out names such as Paris
#  fr:
#    words: /usr/share/dict/french
#    fold_accents: true

#rules: classic

#limits:
#  request_seconds: 30
#  connections: 10000
