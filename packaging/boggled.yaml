# The configuration of boggled; see boggled.yaml(5).
# After a change: systemctl reload boggled

dictionaries:                  # the first is the default
  en:
    words: builtin:en          # to add to it: [builtin:en, more.txt]
#    ban: banned.txt
#  fr:
#    words: /usr/share/dict/french
#    fold_accents: true

#rules: classic

#limits:
#  request_seconds: 30
#  connections: 10000
