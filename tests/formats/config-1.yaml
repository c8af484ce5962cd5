socket: games.sock
socket_mode: "0640"
socket_group: games
cache_dir: cache
workers: 3
kernel: portable
limits:
  request_seconds: 2.5
  grace_seconds: 4
  line_bytes: 64K
  board_cells: 900
  request_bytes: 8M
  output_bytes: 1 MiB
  upload_words: 7000
  extra_words: 70
  connections: 12
  total_request_bytes: 1G
  total_buffer_bytes: 16M
dictionaries:
  compiled:
    words: dictionary-1.trie
  listed:
    words: [one.txt, two.txt]
    ban: banned.txt
    skip_capitalized: true
    fold_accents: true
    turkish_case: true
    keep_letters: [ç, ş]
rule_sets:
  house: rules-1.yaml
  short: {extends: classic, max_length: 5}
rules: house
