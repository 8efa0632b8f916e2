/* The regions are the strongly connected components of the sets and their one-way links, by Kosaraju's
 * algorithm. */
#include "core/top_k.h"
#include "math/aabb.h"
#include "motion/floor_map/floor_map_internal.h"

/* How much a cell counts in the order of the regions. A room that is wound inside out must still come before
 * its roof, which is the larger by the walls and the furniture. */
static const double ROOF_WEIGHT = 1.0 / 256, BACK_FACES_WEIGHT = 1.0 / 16, RAISED_WEIGHT = 0.5;

/* A region with this share of roof, and less covered floor than that, is a roof as a whole. */
static const double MIN_ROOF_SHARE = 0.25;

/* The vertices are the sets, numbered in the order of their roots. */
typedef struct set_graph {
    const vrc_floor_link *links;
    uint32_t count, link_count;
    uint32_t *first_link, *next_link; /* Each vertex's list of the links that have yet to be followed. */
    uint32_t *stack, *finished, *component;
    uint32_t finished_count;
} set_graph;

static void list_links(set_graph *g, bool is_reversed)
{
    for (uint32_t i = 0; i < g->count; i++) g->first_link[i] = g->component[i] = VRC_NO_ITEM;
    for (uint32_t i = 0; i < g->link_count; i++) {
        uint32_t *first = &g->first_link[is_reversed ? g->links[i].to : g->links[i].from];
        g->next_link[i] = *first;
        *first = i;
    }
}

/* A depth-first search that marks vertices with `component`. Forwards, it lists them as it finishes them. */
static void search(set_graph *g, uint32_t start, uint32_t component, bool is_reversed)
{
    uint32_t depth = 0;
    g->component[g->stack[depth++] = start] = component;
    while (depth > 0) {
        const uint32_t vertex = g->stack[depth - 1], link = g->first_link[vertex];
        if (link == VRC_NO_ITEM) {
            if (!is_reversed) g->finished[g->finished_count++] = vertex;
            depth--;
            continue;
        }
        g->first_link[vertex] = g->next_link[link];
        const uint32_t next = is_reversed ? g->links[link].from : g->links[link].to;
        if (g->component[next] == VRC_NO_ITEM) g->component[g->stack[depth++] = next] = component;
    }
}

/* Numbers the components so that every link leads to the same or a later one. Returns their count. */
static uint32_t find_components(set_graph *g)
{
    list_links(g, false);
    for (uint32_t i = 0; i < g->count; i++)
        if (g->component[i] == VRC_NO_ITEM) search(g, i, 0, false);
    list_links(g, true);
    uint32_t count = 0;
    for (uint32_t i = g->finished_count; i-- > 0;)
        if (g->component[g->finished[i]] == VRC_NO_ITEM) search(g, g->finished[i], count++, true);
    return count;
}

/* Sets each node's region to the number of its component, and the map's region count. */
static bool number_components(vrc_floor_build *build)
{
    vrc_floor_node *nodes = build->nodes.items;
    vrc_floor_link *links = build->links.items;
    set_graph g = {links, .link_count = (uint32_t)build->links.count};
    for (uint32_t i = 0; i < build->nodes.count; i++) {
        const uint32_t root = vrc_floor_find_set(build, i);
        nodes[i].cell.region = root == i ? g.count++ : nodes[root].cell.region;
    }
    for (uint32_t i = 0; i < g.link_count; i++)
        links[i] = (vrc_floor_link){nodes[links[i].from].cell.region, nodes[links[i].to].cell.region};

    g.first_link = vrc_allocate(&build->map->allocator, 4 * (size_t)g.count + g.link_count, sizeof(uint32_t));
    if (!g.first_link) return false;
    g.stack = g.first_link + g.count;
    g.finished = g.stack + g.count;
    g.component = g.finished + g.count;
    g.next_link = g.component + g.count;
    build->map->region_count = find_components(&g);
    for (uint32_t i = 0; i < build->nodes.count; i++)
        nodes[i].cell.region = g.component[nodes[i].cell.region];
    for (uint32_t i = 0; i < g.link_count; i++)
        links[i] = (vrc_floor_link){g.component[links[i].from], g.component[links[i].to]};
    vrc_release(&build->map->allocator, g.first_link);
    return true;
}

static bool link_comes_before(const void *a, const void *b, const void *context)
{
    (void)context;
    const vrc_floor_link *p = a, *q = b;
    return p->from != q->from ? p->from < q->from : p->to < q->to;
}

/* Keeps one link for each pair of components. */
static bool sort_links(vrc_floor_build *build)
{
    vrc_floor_map *map = build->map;
    const vrc_floor_link *links = build->links.items;
    map->links = vrc_allocate(&map->allocator, build->links.count, sizeof *links);
    if (!map->links) return false;
    vrc_top_k sorted = vrc_top_k_begin(map->links, sizeof *links, build->links.count, link_comes_before);
    for (size_t i = 0; i < build->links.count; i++)
        if (links[i].from != links[i].to) vrc_top_k_push(&sorted, &links[i]);
    const size_t count = vrc_top_k_finish(&sorted, NULL);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || link_comes_before(&map->links[map->link_count - 1], &map->links[i], NULL))
            map->links[map->link_count++] = map->links[i];
    return true;
}

typedef struct component_sums {
    double area, covered_area, roof_area, weighted_area;
    vrc_aabb bounds;
    uint32_t rank;
} component_sums;

static double weight_of(uint32_t flags)
{
    if (flags & VRC_FLOOR_ROOF) return ROOF_WEIGHT;
    if (flags & VRC_FLOOR_BACK_FACES) return BACK_FACES_WEIGHT;
    return flags & VRC_FLOOR_RAISED ? RAISED_WEIGHT : 1;
}

static void add_cell(component_sums *sums, const vrc_floor_cell *cell)
{
    sums->area += cell->area;
    sums->covered_area += cell->flags & VRC_FLOOR_COVERED ? cell->area : 0;
    sums->roof_area += cell->flags & VRC_FLOOR_ROOF ? cell->area : 0;
    sums->weighted_area += weight_of(cell->flags) * cell->area;
    sums->bounds = aabb_union(sums->bounds, (vrc_aabb){cell->position, cell->position});
}

/* Eaves and canopies have no space below them, but belong to their roof. */
static double score_of(const component_sums *sums)
{
    const bool is_roof = sums->roof_area > double_max(sums->covered_area, MIN_ROOF_SHARE * sums->area);
    return is_roof ? ROOF_WEIGHT * sums->area : sums->weighted_area;
}

static bool region_comes_before(const void *a, const void *b, const void *context)
{
    const component_sums *sums = context;
    const uint32_t p = ((const vrc_floor_region *)a)->index, q = ((const vrc_floor_region *)b)->index;
    return score_of(&sums[p]) != score_of(&sums[q]) ? score_of(&sums[p]) > score_of(&sums[q]) : p < q;
}

/* Makes the regions in their public order, and renumbers the nodes and links to match. */
static bool rank_regions(vrc_floor_build *build)
{
    vrc_floor_map *map = build->map;
    vrc_floor_node *nodes = build->nodes.items;
    const uint32_t count = (uint32_t)map->region_count;
    map->regions = vrc_allocate(&map->allocator, count, sizeof *map->regions);
    component_sums *sums = map->regions ? vrc_allocate(&map->allocator, count, sizeof *sums) : NULL;
    if (!sums) return false;
    for (uint32_t i = 0; i < count; i++) sums[i] = (component_sums){.bounds = aabb_empty()};
    for (size_t i = 0; i < build->nodes.count; i++) add_cell(&sums[nodes[i].cell.region], &nodes[i].cell);

    vrc_top_k sorted = vrc_top_k_begin(map->regions, sizeof *map->regions, count, region_comes_before);
    sorted.context = sums;
    for (uint32_t i = 0; i < count; i++)
        vrc_top_k_push(&sorted, &(vrc_floor_region){.area = (float)sums[i].area,
                                                    .covered_area = (float)sums[i].covered_area,
                                                    .bounds = sums[i].bounds,
                                                    .index = i});
    vrc_top_k_finish(&sorted, NULL);

    for (uint32_t i = 0; i < count; i++) {
        sums[map->regions[i].index].rank = i;
        map->regions[i].index = i;
    }
    for (size_t i = 0; i < build->nodes.count; i++) nodes[i].cell.region = sums[nodes[i].cell.region].rank;
    for (size_t i = 0; i < map->link_count; i++)
        map->links[i] = (vrc_floor_link){sums[map->links[i].from].rank, sums[map->links[i].to].rank};
    vrc_release(&map->allocator, sums);
    return true;
}

bool vrc_floor_find_regions(vrc_floor_build *build)
{
    return number_components(build) && sort_links(build) && rank_regions(build);
}
