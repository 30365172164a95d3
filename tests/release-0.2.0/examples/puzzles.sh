printf 'ad?' | pyramid-play --puzzle quadrants
pyramid-macro show --puzzle quadrants '[a, d]'
pyramid-macro show --puzzle quadrants '[b: [a, d]]'
pyramid-macro find --puzzle quadrants --effect swap
sqlite3 pyramid.db "SELECT cycles, macro, sequence FROM macros WHERE effect = 'swap'"
pyramid-macro prove --puzzle quadrants
pyramid-macro explain --puzzle quadrants 213456798
pyramid-macro find --effect double-flip     # on the pyramid
pyramid-macro prove
pyramid-draw --repaint '(1,10)'                                   # a re-paint
pyramid-draw --scramble xu --format pdf > position.pdf            # a position
pyramid-draw --repaint shift --scramble "(u*W)'" --solution --format svg > solution.svg
pyramid-draw --puzzle quadrants --steps '[a, d]'                  # any moves, step by step
pyramid-enumerate --puzzle pancake:8
pyramid-solve --puzzle 2x2x2 --scramble "R U2 F'"
pyramid-group --puzzle skewb --export tws > skewb.tws
pyramid-enumerate --puzzle skewb.tws --name my-skewb
pyramid-solve --run my-skewb --scramble "R U L'"
cat > ring.txt <<'END'
colours red red green green blue blue   # or: stickers 6
goal any                                # any renaming of the colours; or fixed, the default
metric quarter                          # the default; or forward, or half
move S (1,2)(3,6)                       # cycles push
one-way T 2 3 4 5 6 1                   # a list pulls
END
pyramid-enumerate --puzzle ring.txt
# The cross: four edges, with everything else ignored. It takes at most 8 moves.
pyramid-enumerate --puzzle 3x3x3 --omit corner --name cross \
    --solved '1 1 1 1 5 6 7 8 1 1 1 1 / ? ? ? ? 0 0 0 0 ? ? ? ?'
pyramid-solve --run cross --scramble "D R' F2 U L B'"

# A subgroup, and a cube that is solved however it is held.
pyramid-enumerate --puzzle 3x3x3 --moves "(RL'),D" --max-depth 8
pyramid-enumerate --puzzle 2x2x2 --goal rotations --max-depth 5
cat > toy.g <<'END'
a := (1,2,3,4);;  b := PermList([1,2,4,5,6,3]);;
whole := Group(a, b);
small := Group(Comm(a, b), a^2);
Print(Size(whole), "\n");
END
pyramid-group --puzzle toy.g:small
pyramid-solve --puzzle toy.g:whole --scramble 'a b a'
