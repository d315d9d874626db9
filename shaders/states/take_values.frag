// The first of the three stages of Larger than Life: the value of each cell in and around a part of the board.
// The list has each state's value.
// Macros: those of the two files below.
#include "across_edges.glsl"
#include "list.glsl"

uniform ivec2 corner;  // the cell at the picture's

out uint value;

void main() { value = listed(stateBeside(corner.x, corner.y)).r; }
