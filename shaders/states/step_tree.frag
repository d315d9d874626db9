// One generation under a rule tree: rules/rule_tree.h has the layout of its list.
// Macros: SEES_CORNERS, 0 or 1; those of the two files below.
#include "across_edges.glsl"
#include "list.glsl"

uniform uint root;

out uint next;

uint follow(uint node, int right, int down) { return listed(node + stateBeside(right, down)).r; }

void main() {
    uint node = root;
    if (SEES_CORNERS == 1) {
        node = follow(node, -1, -1);
        node = follow(node, 1, -1);
        node = follow(node, -1, 1);
        node = follow(node, 1, 1);
    }
    node = follow(node, 0, -1);
    node = follow(node, -1, 0);
    node = follow(node, 1, 0);
    node = follow(node, 0, 1);
    next = follow(node, 0, 0);
}
