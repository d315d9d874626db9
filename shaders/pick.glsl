// The texel at a place that is measured in texels. With the filter GL_NEAREST this is what
// texelFetch() does, but llvmpipe (Mesa 22.3) does that more slowly, looking up a mip level for each pixel.
#define PICK(sampler, place) texture(sampler, (place) / vec2(textureSize(sampler, 0)))
