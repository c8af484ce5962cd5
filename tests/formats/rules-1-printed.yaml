# Rules for boggled. Edit them, and give this file to --rules.
# The daemon's own: classic,big,super-big,boj9202,algospot,ruzzle,spellcast,wordament,wordhunt,wordblitz,boggle-party,squaredle,leetcode

# the fewest letters in a word
min_length: 2

# the most letters in a word
max_length: 127

# what a q tile spells: qu or q
q: q

# using a tile again: never, revisit (not twice running) or repeat
reuse: never

# king (8 neighbours) or rook (4)
adjacency: king

# true joins opposite edges
wrap: false

# how many tiles of a word may stand for another letter
swaps: 0

# points from each length on, as 3:1,5:2,9:18+2, or none
points: none

# what letters add to the points, as aeio:1,dg:2, or none
letter_values: 'aeio:1,nrst:2,dgl:3,bhmpuy:4,cfvw:5,k:6,jx:7,qz:8'

# a factor from each length on, as 5:1.5,6:2, or none
length_factor: none

# points added last, by length, as 5:5+5, or none
length_bonus: '6:10'

# a word that several players found: cancel, keep or unique-double
shared_words: cancel

# a set of dice by name, or their faces, as aaeegn,himn(qu)u
dice: none
