extends: big
min_length: 2
max_length: 12
q: q
reuse: revisit
adjacency: rook
wrap: true
swaps: 1
points: {2: 1, 6: 4+2}
letter_values: {ae: 1, ñ: 8}
length_factor: {5: 1.5}
length_bonus: "7:10"
dice: [abcdef, H I M N Qu U, aeiouy, rstlnd]
