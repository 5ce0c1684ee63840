# The most Xs on L columns by H rows, with no K in a row, a column or a diagonal. In GMPL:
#
#     glpsol --math maxx.mod [--data board.dat]
#
# A data file sets the board. Rows and columns count from 0:
#
#     data;
#     param L := 5; param H := 4; param K := 3;
#     set HOLES := (0,0) (2,3);
#     set REQUIRED := (1,1);
#     end;

param L integer, >= 1, default 7;
param H integer, >= 1, default 7;
param K integer, >= 2, default 3;

set BOX := 0..H-1 cross 0..L-1;
set NONE := BOX diff BOX;
set HOLES within BOX, default NONE;
set CELLS := BOX diff HOLES;
set REQUIRED within CELLS, default NONE;
set DIRECTIONS := {(0,1), (1,0), (1,1), (1,-1)};

var x{CELLS} binary;

maximize count: sum{(r,c) in CELLS} x[r,c];

s.t. line{(r,c) in CELLS, (down,right) in DIRECTIONS:
          forall{k in 1..K-1} (r + k*down, c + k*right) in CELLS}:
    sum{k in 0..K-1} x[r + k*down, c + k*right] <= K - 1;

s.t. required{(r,c) in REQUIRED}: x[r,c] = 1;

solve;

for {r in 0..H-1} {
    printf{c in 0..L-1} "%s", if (r,c) in HOLES then "#" else if x[r,c] > 0.5 then "X" else ".";
    printf "\n";
}
printf "count %d\n", count;

end;
