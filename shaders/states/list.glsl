// A long list of numbers, or of fours of them, folded into the rows of a texture.
// Macros: LIST_FOLD, of which a row's length is 2 to the power.
uniform usampler2D list;

uvec4 listed(uint index) {
    return texelFetch(list, ivec2(index & ((1u << LIST_FOLD) - 1u), index >> LIST_FOLD), 0);
}
