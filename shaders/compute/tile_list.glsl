// The tiles of a bank that a dispatch works on: all of them, or those of a TileList.
layout(std430, binding = 0) restrict readonly buffer Listed { uint listed[]; };

uniform bool isListed;
uniform uint firstListed;

// Tiles are numbered as text is read.
uint tileAt(uint place) { return isListed ? listed[firstListed + place] : place; }
