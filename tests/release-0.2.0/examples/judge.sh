pyramid-judge package --format kattis --out magicpyramid --count 8 --max-depth 5
cc -O2 -o mine magicpyramid/submissions/accepted/reference.c
pyramid-judge stress magicpyramid -- ./mine
pyramid-judge hack --time-limit 1 --max-depth 5 -- ./mine
pyramid-judge package --format cms --out task --zip --count 12 --subtasks 2:40,5:60
