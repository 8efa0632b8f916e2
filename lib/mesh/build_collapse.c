/* Which forks become wide nodes: the choice with the least summed area, by the dynamic programme of Ylitie,
 * Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs" (2017).
 *
 * A fork's plan says, for each number of lanes n from 2 that it might be given, how many of them its first
 * half gets. With one lane it is a node itself, and shares out a full width of new lanes. */
#include "mesh/build.h"

/* The cheapest way to fit a branch into 1, 2, ... `lanes` lanes. More lanes than that would not help. */
typedef struct costs {
    vrc_aabb box;
    unsigned lanes;
    double area[VRC_MAX_WIDTH + 1];
    uint32_t nodes[VRC_MAX_WIDTH + 1];
} costs;

static void plan(vrc_build *build, vrc_branch branch, uint32_t *next_plan, costs *out)
{
    out->lanes = 1, out->area[1] = 0, out->nodes[1] = 0;
    if (vrc_branch_is_leaf(build, branch)) {
        out->box = vrc_branch_box(build, branch);
        return;
    }

    costs first, second;
    plan(build, vrc_branch_half(build, branch, 0), next_plan, &first);
    plan(build, vrc_branch_half(build, branch, 1), next_plan, &second);

    out->box = aabb_union(first.box, second.box);
    vrc_fork *fork = &build->forks[branch.fork];
    fork->plan = (*next_plan)++;
    uint8_t *shares = build->plans + (size_t)fork->plan * build->width;
    out->lanes = first.lanes + second.lanes < build->width ? first.lanes + second.lanes : build->width;
    for (unsigned lanes = 2; lanes <= out->lanes; lanes++) {
        out->area[lanes] = INFINITY, out->nodes[lanes] = 0;
        for (unsigned n = lanes > second.lanes ? lanes - second.lanes : 1; n < lanes && n <= first.lanes;
             n++) {
            const double area = first.area[n] + second.area[lanes - n];
            if (area >= out->area[lanes]) continue;
            out->area[lanes] = area;
            out->nodes[lanes] = first.nodes[n] + second.nodes[lanes - n];
            shares[lanes - 1] = (uint8_t)n;
        }
    }
    shares[0] = (uint8_t)out->lanes;
    /* The tiny term makes a node without area cost something, so that fewer are preferred. */
    out->area[1] = out->area[out->lanes] + aabb_half_area(out->box) + 1e-100;
    out->nodes[1] = out->nodes[out->lanes] + 1;
}

uint32_t vrc_build_collapse(vrc_build *build)
{
    uint32_t next_plan = 0;
    costs root;
    plan(build, build->root, &next_plan, &root);
    return root.nodes[1] ? root.nodes[1] : 1;
}

static const uint8_t *shares_of(const vrc_build *build, vrc_branch branch)
{
    return build->plans + (size_t)build->forks[branch.fork].plan * build->width;
}

static void share_out(const vrc_build *build, vrc_branch branch, unsigned lanes, vrc_branch *children)
{
    if (lanes == 1) {
        *children = branch;
        return;
    }
    const unsigned first = shares_of(build, branch)[lanes - 1];
    share_out(build, vrc_branch_half(build, branch, 0), first, children);
    share_out(build, vrc_branch_half(build, branch, 1), lanes - first, children + first);
}

unsigned vrc_build_children(const vrc_build *build, vrc_branch branch, vrc_branch children[VRC_MAX_WIDTH])
{
    if (branch.begin == branch.end) return 0;
    const unsigned lanes = vrc_branch_is_leaf(build, branch) ? 1 : shares_of(build, branch)[0];
    share_out(build, branch, lanes, children);
    return lanes;
}
